import type { Rule } from './rule.ts';
import { agentProposed } from './rules/agent-proposed.ts';
import { bankAsset } from './rules/bank-asset.ts';
import { bankItem } from './rules/bank-item.ts';
import { brokenCard } from './rules/broken-card.ts';
import { brokenLink } from './rules/broken-link.ts';
import { calibrationGap } from './rules/calibration-gap.ts';
import { cardSettings } from './rules/card-settings.ts';
import { citedPage } from './rules/cited-page.ts';
import { conflictCopy } from './rules/conflict-copy.ts';
import { duplicateCard } from './rules/duplicate-card.ts';
import { duplicateId } from './rules/duplicate-id.ts';
import { encoding } from './rules/encoding.ts';
import { evidence } from './rules/evidence.ts';
import { field } from './rules/field.ts';
import { frontmatter } from './rules/frontmatter.ts';
import { futureDate } from './rules/future-date.ts';
import { generatedName } from './rules/generated-name.ts';
import { idMismatch } from './rules/id-mismatch.ts';
import { limit } from './rules/limit.ts';
import { longKey } from './rules/long-key.ts';
import { lostCharacters } from './rules/lost-characters.ts';
import { lostHistory } from './rules/lost-history.ts';
import { mergeConflict } from './rules/merge-conflict.ts';
import { misspeltField } from './rules/misspelt-field.ts';
import { noCards } from './rules/no-cards.ts';
import { noFrontmatter } from './rules/no-frontmatter.ts';
import { noParent } from './rules/no-parent.ts';
import { noSummary } from './rules/no-summary.ts';
import { orphan } from './rules/orphan.ts';
import { overdue } from './rules/overdue.ts';
import { packedCards } from './rules/packed-cards.ts';
import { prerequisiteCycle } from './rules/prerequisite-cycle.ts';
import { renamedNote } from './rules/renamed-note.ts';
import { scheduleDrift } from './rules/schedule-drift.ts';
import { settings } from './rules/settings.ts';
import { strayCards } from './rules/stray-cards.ts';
import { uncitedSource } from './rules/uncited-source.ts';
import { unclearKey } from './rules/unclear-key.ts';
import { unknownPrerequisite } from './rules/unknown-prerequisite.ts';
import { unknownSetting } from './rules/unknown-setting.ts';
import { version } from './rules/version.ts';
import { withheld } from './rules/withheld.ts';

/** In the order of docs/reference/lint-rules.md, which `npx vitest run test/lint -u` writes from them. */
export const RULES: readonly Rule[] = [
  frontmatter,
  field,
  mergeConflict,
  limit,
  encoding,
  duplicateId,
  idMismatch,
  unknownPrerequisite,
  prerequisiteCycle,
  noParent,
  generatedName,
  settings,
  bankItem,
  unknownSetting,
  noFrontmatter,
  misspeltField,
  lostCharacters,
  noSummary,
  noCards,
  overdue,
  calibrationGap,
  futureDate,
  scheduleDrift,
  uncitedSource,
  citedPage,
  orphan,
  brokenCard,
  duplicateCard,
  packedCards,
  strayCards,
  cardSettings,
  longKey,
  unclearKey,
  withheld,
  renamedNote,
  lostHistory,
  bankAsset,
  brokenLink,
  conflictCopy,
  evidence,
  version,
  agentProposed,
];
