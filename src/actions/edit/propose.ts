import { previewOf } from '../../changes/preview.ts';
import type { Draft, Part, Proposal } from '../../changes/proposal.ts';
import type { Context, Moment } from '../../vault/context.ts';
import { openVaultAfresh, type Vault } from '../../vault/read/open.ts';
import { applyProposal } from '../../vault/write/apply.ts';
import { withNamesFreed, withSketches } from '../../vault/write/namesake-events.ts';
import { discardProposal, pendingProposals, saveProposal } from '../../vault/write/proposals.ts';
import { rebuild } from './rebuild.ts';

export interface Proposing {
  /** The id to apply; null when nothing would change. */
  proposal: string | null;
  preview: string;
  parts: { key: string; preview: string; changes: Part['changes'] }[];
  applied: boolean;
  warnings: string[];
}

/**
 * Keeps what `compute` drafts as a proposal, and changes none of the learner's files. It may add to `warnings`.
 * With `yes` it reads, drafts and applies under one lock, so that writers side by side lose nothing.
 */
export function propose(
  context: Context,
  yes: boolean | undefined,
  compute: (vault: Vault, warnings: string[]) => Draft,
): Proposing {
  const draft = (): Proposing => {
    const vault = openVaultAfresh(context);
    const warnings: string[] = [];
    const proposing = keepDraft(vault, withNamesFreed(vault, compute(vault, warnings)), yes === true);
    return { ...proposing, warnings: [...warnings, ...proposing.warnings] };
  };
  // The views are rebuilt after `draft` has returned, so that a large draft is no longer in memory.
  return yes ? context.store.exclusive(() => withViews(context, draft())) : draft();
}

/**
 * As `propose`, for a draft made without opening the whole vault. With `applied`, the caller must hold the lock from
 * before it read the files.
 */
export function proposeDraft(vault: Moment, draft: Draft, applied: boolean): Proposing {
  return withViews(vault, keepDraft(vault, draft, applied));
}

function withViews(context: Context, proposing: Proposing): Proposing {
  return proposing.applied ? { ...proposing, warnings: [...proposing.warnings, ...rebuild(context)] } : proposing;
}

function keepDraft(vault: Moment, draft: Draft, applied: boolean): Proposing {
  if (draft.parts.length === 0) {
    return { proposal: null, preview: draft.summary ?? 'Nothing to change.', parts: [], applied: false, warnings: [] };
  }
  const proposal = vault.store.exclusive(() => saveInPlaceOfStale(vault, withSketches(vault.store, draft)));
  try {
    if (applied) applyProposal(vault, proposal);
  } catch (error) {
    // The learner will run the failed command again, so its proposal is dropped. A quiz's stays, as it holds a result.
    if (draft.quiz === undefined) discardProposal(vault.store, proposal.id);
    throw error;
  }
  const parts = draft.parts.map((part) => ({
    key: part.key,
    preview: previewOf({ parts: [part] }),
    // A bulk change would give each new file twice over: its part's preview has the text.
    changes: draft.summary === undefined ? part.changes : part.changes.map(({ text: _, ...change }) => change),
  }));
  return { proposal: proposal.id, preview: previewOf(draft), parts, applied, warnings: [] };
}

/** Running the same command again is how a stale preview is refreshed, so the older one must not stay pending. */
function saveInPlaceOfStale(vault: Moment, draft: Draft): Proposal {
  const proposal = saveProposal(vault, draft);
  for (const { id, quiz, refresh } of pendingProposals(vault.store)) {
    if (id !== proposal.id && quiz === undefined && refresh === draft.refresh) discardProposal(vault.store, id);
  }
  return proposal;
}
