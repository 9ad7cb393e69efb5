import { answer, type Status, status } from '../../actions/proctor/steps.ts';
import { type ErrorCode, LstackError } from '../../core/errors.ts';
import type { Asking, Marking } from '../../quiz/proctor/replies.ts';
import type { Screen } from './screen.ts';
import { showGiven, showKey, showQuestion, showSource, showVerdict } from './show.ts';
import * as turns from './turns.ts';

export type QuizState = Exclude<Status, { phase: 'none' }>;
export type Ending = Extract<turns.Move, string>;

/** The proctor turned down one input, and the quiz stands as it did. */
const ASK_AGAIN: readonly ErrorCode[] = ['usage', 'refused', 'out_of_order'];

/** Asks for whatever the proctor's phase is waiting for. All it remembers is what is already on the screen. */
export class Sitting {
  private readonly screen: Screen;
  private readonly quiz: string;
  private shown = { question: '', key: false, explained: false, verdict: '' };
  /** The remarks that came with the key, while the verdict was awaited. */
  private remarked: readonly string[] = [];
  /** Where the last step saved its feedback; null if it could not. */
  private notebook: string | null | undefined;

  constructor(screen: Screen, quiz: string) {
    this.screen = screen;
    this.quiz = quiz;
  }

  async run(): Promise<Ending> {
    const { screen } = this;
    for (;;) {
      const state = this.state();
      if (state === null) {
        screen.say((w) => w.endedElsewhere);
        return 'leave';
      }
      const move = await this.turn(state);
      if (move === null || (move === 'score' && !(await this.confirmStop(state)))) continue;
      // An agent or the page may have gone on meanwhile, and this answer must not land on another question.
      if (placeOf(this.state()) !== placeOf(state)) screen.say((w) => w.movedOn, screen.paint.yellow);
      else if (typeof move === 'string') return move;
      else await this.take(move);
    }
  }

  private async confirmStop({ if_stopped, phase, answered }: QuizState): Promise<boolean> {
    if (if_stopped === null || phase === 'expired' || answered === 0) return true;
    this.screen.plain(if_stopped, this.screen.paint.yellow);
    return this.screen.confirm((w) => w.stopNow);
  }

  private state(): QuizState | null {
    const state = status(this.screen.shell.context(), {});
    return isOpen(state) && state.quiz === this.quiz ? state : null;
  }

  private async take(step: Exclude<turns.Move, Ending | null>): Promise<void> {
    try {
      const context = this.screen.shell.context();
      this.notebook = notebookIn(await (typeof step === 'function' ? step(context) : answer(context, step)));
    } catch (error) {
      if (!(error instanceof LstackError && ASK_AGAIN.includes(error.code))) throw error;
      this.screen.plain(error.message, this.screen.paint.red);
    }
  }

  private turn(state: QuizState): turns.Move | Promise<turns.Move> {
    const { screen } = this;
    const { phase, question, marking, total } = state;
    if (phase === 'slots') return turns.askAboutSlots(screen, state.answered);
    if (phase === 'prediction') return turns.askPrediction(screen, total);
    if (phase === 'expired') {
      screen.say((w) => w.expired, screen.paint.yellow);
      return 'score';
    }
    if (question === null) return phase === 'done' ? 'score' : turns.nextQuestion;
    this.showOnce(question, marking, total);
    if (marking === null) return turns.askAnswer(screen, question);
    if (phase === 'reason') return turns.askReason(screen);
    if (phase === 'confidence') return turns.askConfidence(screen, question);
    if (phase === 'probe') return turns.askProbe(screen);
    this.showMarking(question, marking, phase === 'retry');
    if (phase === 'judging') return turns.askGrade(screen, marking, question.type);
    if (phase === 'retry') return turns.askRetry(screen, question, marking, marking.attempt);
    return turns.askToGoOn(screen, marking, phase !== 'done' ? 'next' : state.repeats ? 'again' : 'results');
  }

  private showOnce(question: Asking, marking: Marking | null, total: number): void {
    if (this.shown.question === question.id) return;
    this.shown = { question: question.id, key: false, explained: false, verdict: '' };
    this.remarked = [];
    showQuestion(this.screen, question, total);
    if (marking !== null) showGiven(this.screen, marking);
  }

  private showMarking(question: Asking, marking: Marking, staysOpen: boolean): void {
    const { screen, shown } = this;
    const { verdict, remarks } = marking;
    const news = `${marking.attempt} ${verdict}`;
    if (shown.verdict === news) return;
    const needsKey = !staysOpen && (!shown.key || verdict === null);
    if (verdict === null || !shown.key) screen.print();
    if (verdict !== null) showVerdict(screen, verdict);
    if (needsKey)
      showKey(screen, shown.explained ? { ...marking, explanation: null, explanation_title: null } : marking);
    if (needsKey && question.node_title === null && marking.node_title !== null) {
      screen.plain(`(${marking.node_title})`, screen.paint.dim);
    }
    const isSaid = (one: string): boolean =>
      this.remarked.includes(one) || (shown.explained && onlyExplains(one, marking));
    for (const remark of remarks.filter((one) => !isSaid(one))) screen.markdown(remark);
    if (verdict !== null) showSource(screen, marking, this.notebook);
    screen.print();
    this.shown = { ...shown, key: shown.key || needsKey, explained: true, verdict: news };
    this.remarked = verdict === null ? remarks : [];
  }
}

/** Whether a style's remark is the stored explanation, or its title, and no more than a label beside it. */
function onlyExplains(remark: string, { explanation, explanation_title }: Marking): boolean {
  return remark === explanation_title || (!!explanation && remark.endsWith(explanation));
}

export function isOpen(state: Status): state is QuizState {
  return !['none', 'finished', 'abandoned'].includes(state.phase);
}

function notebookIn(reply: unknown): string | null | undefined {
  if (typeof reply !== 'object' || reply === null || !('notebook' in reply)) return undefined;
  return typeof reply.notebook === 'string' ? reply.notebook : null;
}

function placeOf(state: QuizState | null): string {
  return JSON.stringify([state?.phase, state?.question?.id, state?.marking?.given]);
}
