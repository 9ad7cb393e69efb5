import { join } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import type { Day } from '../../core/model/day.ts';
import { generatedOn, isGenerated } from '../../core/model/file-names.ts';
import { quizScores } from '../../progress/quizzes.ts';
import { reportOf } from '../../progress/report.ts';
import { NOTEBOOK_FOLDER, notebookPath } from '../../views/notebook.ts';
import { PROGRESS_VIEWS, type ProgressSource, progressPage } from '../../views/progress/pages.ts';
import { namesIn } from '../disk.ts';
import { readQuiz } from '../evidence/quiz-file.ts';
import { openBanks } from '../read/banks.ts';
import { reading, readText } from '../read/files.ts';
import type { Vault } from '../read/open.ts';
import { liveTotals } from '../read/questions.ts';
import { notebookPage } from './notebook-file.ts';
import { isSame, type ViewFile } from './view-files.ts';

/** The files under `progress/`, from one reading of the evidence. */
export class ProgressFiles {
  readonly #vault: Vault;
  readonly #quizzes: ProgressSource['quizzes'];
  readonly #sourceOn: (today: Day) => ProgressSource;

  constructor(vault: Vault) {
    const { root, tree, settings } = vault;
    const totals = liveTotals(vault);
    const bank = openBanks(root, tree).questions;
    const quizzes = quizScores(totals);
    this.#vault = vault;
    this.#quizzes = quizzes;
    this.#sourceOn = (today) => ({ report: reportOf({ totals, tree, bank, settings, today }), quizzes, tree });
  }

  views(): ViewFile[] {
    const source = this.#sourceOn(this.#vault.today);
    return PROGRESS_VIEWS.map((view) => ({ path: view.path, text: progressPage(view, source) }));
  }

  /** A page that exists is never written again here, whoever wrote it. */
  missingPages(): ViewFile[] {
    const { root } = this.#vault;
    const names = reading(`${NOTEBOOK_FOLDER}/`, () => namesIn(join(root, NOTEBOOK_FOLDER)));
    const present = new Set(names.map((name) => `${NOTEBOOK_FOLDER}/${name}`));
    return this.#quizzes.flatMap(({ quiz: id }) => {
      try {
        const quiz = present.has(notebookPath(id)) ? null : readQuiz(root, id);
        return quiz === null ? [] : [notebookPage(quiz)];
      } catch (error) {
        if (error instanceof LstackError) return [];
        throw error;
      }
    });
  }

  /** Views that are missing, or unlike what a build on the day that they carry would write. */
  stale(): string[] {
    return PROGRESS_VIEWS.filter((view) => {
      const onDisk = readText(this.#vault.root, view.path);
      if (onDisk === null) return true;
      const day = generatedOn(onDisk) ?? this.#vault.today;
      return isGenerated(onDisk) && !isSame(onDisk, progressPage(view, this.#sourceOn(day)));
    }).map(({ path }) => path);
  }
}
