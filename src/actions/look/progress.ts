import * as z from 'zod/mini';
import { queueOf } from '../../core/schedule/queue.ts';
import { daysToTests, type Forecast, forecastOf } from '../../progress/forecast.ts';
import type { Mistake } from '../../progress/mistakes.ts';
import { type Report, reportOf } from '../../progress/report.ts';
import { withSessions } from '../../progress/study-days.ts';
import { dueDaysOf } from '../../quiz/questions/card-queue.ts';
import { reviewsOf } from '../../quiz/questions/review-statistics.ts';
import { missingEvidence } from '../../vault/evidence/missing.ts';
import { openVault, type Vault } from '../../vault/read/open.ts';
import { openQuestions } from '../../vault/read/questions.ts';
import { cachedSummary, listSources } from '../../vault/read/sources.ts';
import { notebookPath } from '../../views/notebook.ts';
import { action } from '../action.ts';

/** Re-exported so that every door words a report as the progress pages do. */
export {
  beltOf,
  factsOf,
  hasAnswered,
  leechTable,
  percent,
  retentionTable,
  scoreOf,
  share,
  tablesOf,
} from '../../views/progress/tables.ts';

export interface Progress extends Report {
  warnings: string[];
}

export const progress = action(z.strictObject({}), (context): Progress => progressOf(openVault(context)));

function progressOf(vault: Vault): Progress {
  const { store, tree, settings, today } = vault;
  const totals = vault.evidence().totals;
  const missing = missingEvidence(vault);
  const warnings = [...vault.evidence().warnings, ...(missing === null ? [] : [missing])];
  const bank = vault.banks().questions;
  const source_figures = listSources(store).flatMap((path) => {
    const { pages = null, pages_with_figures = null, problem } = cachedSummary(store, path) ?? {};
    return problem ? [] : { path, pages, pages_with_figures };
  });
  const reviews = reviewsOf(openQuestions(vault));
  return { ...reportOf({ totals, tree, bank, reviews, settings, today }), source_figures, warnings };
}

interface PlacedMistake extends Mistake {
  /** Null if the question belongs to no node, or its node is gone. */
  about: { id: string; title: string; path: string } | null;
  /** The page with the feedback on the latest miss, relative to the vault. Null for an imported miss. */
  notebook: string | null;
}

export interface Dashboard extends Progress {
  forecast: Forecast;
  card_forecast: Forecast;
  open_mistakes: PlacedMistake[];
}

/** The progress report, with the coming reviews and what its links need. */
export const dashboard = action(z.strictObject({}), (context): Dashboard => {
  const vault = openVault(context);
  const { tree, settings, today } = vault;
  const report = progressOf(vault);
  const open_mistakes = report.open_mistakes.map((mistake) => {
    const node = mistake.node === null ? undefined : tree.get(mistake.node);
    const about = node ? { id: node.id, title: node.title, path: node.path } : null;
    return {
      ...mistake,
      about,
      notebook: mistake.quiz === null ? null : notebookPath(mistake.quiz, settings.layout),
    };
  });
  const cardDays = dueDaysOf(openQuestions(vault)).map(({ days }) => days);
  const forecast = forecastOf(today, daysToTests(queueOf(tree, settings, today)));
  const study_days = withSessions(report.study_days, tree.nodes);
  return { ...report, study_days, open_mistakes, forecast, card_forecast: forecastOf(today, cardDays) };
});
