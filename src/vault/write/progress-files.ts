import type { Day } from '../../core/model/day.ts';
import { generatedOn, isGenerated } from '../../core/model/file-names.ts';
import type { Layout } from '../../core/model/layout.ts';
import { once } from '../../core/once.ts';
import { quizScores } from '../../progress/quizzes.ts';
import { reportOf } from '../../progress/report.ts';
import { reviewsOf } from '../../quiz/questions/review-statistics.ts';
import { notebookFolder, notebookPath } from '../../views/notebook.ts';
import { type ProgressSource, progressPage, progressViews } from '../../views/progress/pages.ts';
import { builtFromLine, missingEvidence, progressIndex, withoutBuiltFrom } from '../evidence/missing.ts';
import { namesIn, readText } from '../read/files.ts';
import type { Vault } from '../read/open.ts';
import { openQuestions } from '../read/questions.ts';
import { isSame, type ViewFile } from './view-files.ts';

/** The progress views, from one reading of the evidence. */
export class ProgressFiles {
  /** Set if the views were built from evidence that has not reached this device. They are then neither written nor checked. */
  readonly whyKept: string | null;
  readonly #vault: Vault;
  readonly #layout: Layout;
  readonly #quizzes: ProgressSource['quizzes'];
  readonly #sourceOn: (today: Day) => ProgressSource;

  constructor(vault: Vault) {
    const { tree, settings } = vault;
    const totals = vault.evidence().totals;
    const bank = vault.banks().questions;
    const quizzes = quizScores(totals);
    this.whyKept = missingEvidence(vault);
    this.#vault = vault;
    this.#layout = settings.layout;
    this.#quizzes = quizzes;
    const reviews = once(() => reviewsOf(openQuestions(vault)));
    this.#sourceOn = (today) => ({
      report: reportOf({ totals, tree, bank, reviews: reviews(), settings, today }),
      quizzes,
      tree,
    });
  }

  views(): ViewFile[] {
    if (this.whyKept !== null) return [];
    const source = this.#sourceOn(this.#vault.today);
    return progressViews(this.#layout).map((view) => ({
      path: view.path,
      text: progressPage(view, source) + (view.path === progressIndex(this.#vault) ? builtFromLine(this.#vault) : ''),
    }));
  }

  /** The quizzes that have no notebook page. One that exists is never written again, whoever wrote it. */
  withoutPage(): string[] {
    const { store } = this.#vault;
    const folder = notebookFolder(this.#layout);
    const names = namesIn(store, folder);
    const present = new Set(names.map((name) => `${folder}/${name}`));
    return this.#quizzes.map(({ quiz }) => quiz).filter((id) => !present.has(notebookPath(id, this.#layout)));
  }

  /** Views that are missing, or unlike what a build on the day that they carry would write. */
  stale(): string[] {
    if (this.whyKept !== null) return [];
    return progressViews(this.#layout)
      .filter((view) => {
        const current = readText(this.#vault.store, view.path);
        if (current === null) return true;
        const day = generatedOn(current) ?? this.#vault.today;
        return isGenerated(current) && !isSame(withoutBuiltFrom(current), progressPage(view, this.#sourceOn(day)));
      })
      .map(({ path }) => path);
  }
}
