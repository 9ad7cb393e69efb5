import type { Part } from '../../changes/proposal.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import type { Quiz } from '../../quiz/state.ts';
import type { Remarks } from '../../quiz/style.ts';
import { styleNamed } from '../../quiz/styles.ts';
import { tallyNodes } from '../../quiz/tally.ts';
import { CoverageReader } from '../../vault/coverage.ts';
import { historySince, readHistory } from '../../vault/history.ts';
import { openVault } from '../../vault/open.ts';
import type { SettingsAt } from '../../vault/open-settings.ts';
import { type NodeResult, resultFor } from './node-result.ts';

export interface Outcome {
  nodes: NodeResult[];
  /** What is left to write. */
  parts: Part[];
  /** The ids of the nodes that have the result already. */
  written: ReadonlySet<string>;
  debrief: Remarks | undefined;
}

/** What a finished quiz means for the nodes as they are now. It writes nothing. */
export function outcomeOf(at: SettingsAt, quiz: Quiz): Outcome {
  const { day } = quiz;
  const id = quiz.started.quiz;
  const style = styleNamed(quiz.started.style);
  const tallies = tallyNodes(quiz, at.settings.scheduling.pass_threshold);
  const written = new Set(readHistory(at.root, `${id}.`).applied.map(({ node }) => node));
  const cards = style?.cards?.(quiz) ?? [];
  const since = historySince(at.root, id);
  const results =
    day === null
      ? []
      : tallies.map((tally) => resultFor(at, { ...quiz, day }, tally, written.has(tally.node.id), cards, since));
  const vault = results.some(({ part }) => part !== null) ? openVault(at) : null;
  const reader = vault && new CoverageReader(vault);
  const say = speaker(QUIZ_WORDS, quiz.started.language);
  const withCoverage = (shown: NodeResult, nowCalled: string): NodeResult => {
    const node = vault?.tree.get(nowCalled);
    const coverage = node && reader?.of(node);
    if (!coverage?.total) return shown;
    return {
      ...shown,
      coverage,
      line: `${shown.line}${quiz.started.language === 'bilingual' ? '\n' : ' '}${say((w) => w.coverage(coverage))}`,
    };
  };
  return {
    nodes: results.map(({ shown, part }) => (part === null ? shown : withCoverage(shown, part.key))),
    parts: results.flatMap(({ part }) => part ?? []),
    written,
    debrief: style?.debrief?.(quiz, tallies),
  };
}
