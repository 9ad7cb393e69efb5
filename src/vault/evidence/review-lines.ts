import * as z from 'zod/mini';
import type { Stamp } from '../../core/model/event.ts';
import type { Question } from '../../core/model/question.ts';
import type { QuizEvent } from '../../core/model/quiz-event.ts';
import { fingerprintOf, promptKept } from '../../quiz/questions/identity.ts';
import { parseJson } from '../disk.ts';

// A review has hundreds of cards a day, so its lines leave out all that its first line tells. This halves its file.

type Line = Record<string, unknown>;

const ABOUT_A_CARD: readonly unknown[] = ['asked', 'revealed', 'verdict'];
const TOLD_BY_THE_START = ['quiz', 'question', 'node', 'fingerprint', 'style', 'prompt', 'plugin_review'];
const USUAL_CARD = { origin: 'card', type: 'subjective' };
const UNSCORED_NODE = {
  last_studied: null,
  last_tested: null,
  keys_shown: [],
  stored: 0,
  spare_brief: null,
  sources: [],
};

/** The lines to write for a review's events. A grade that leads straight to the next card names that in `next`. */
export function shortLines(events: readonly (QuizEvent & Stamp)[]): Stamp[] {
  return events.flatMap((event, place): (Stamp & Line)[] => {
    if (event.type === 'started') {
      const nodes = event.nodes.map(({ id, title, path, status }) => ({ id, title, path, status }));
      return [
        { ...event, nodes, items: event.items.map(({ question }) => ({ question: question && shortCard(question) })) },
      ];
    }
    if (!ABOUT_A_CARD.includes(event.type)) return [{ ...event }];
    if (event.type === 'asked' && events[place - 1]?.type === 'verdict') return [];
    const following = events[place + 1];
    const line: Stamp & Line = { ...event };
    for (const key of TOLD_BY_THE_START) delete line[key];
    if (event.type === 'verdict' && following?.type === 'asked') line.next = following.item;
    return [line];
  });
}

function shortCard(question: Question): Partial<Question> {
  const { origin, type, node, ...rest } = question;
  const isUsual = origin === USUAL_CARD.origin && type === USUAL_CARD.type && node === nodeIn(rest.id);
  return isUsual ? rest : question;
}

function nodeIn(id: string): string {
  return id.slice(0, id.lastIndexOf('#'));
}

const startSchema = z.looseObject({
  quiz: z.string(),
  conduct: z.looseObject({ review: z.literal(true) }),
  nodes: z.array(z.looseObject({})),
  items: z.array(
    z.object({
      question: z.looseObject({
        id: z.string(),
        prompt: z.string(),
        context: z.optional(z.string()),
        options: z.optional(z.array(z.string())),
      }),
    }),
  ),
});

/** Reads the lines of one evidence file as they would be in full. Those of any other quiz pass unchanged. */
export class FullLines {
  /** Whether a short line was met that no start of a review explains. */
  lacksStart = false;
  readonly #text: string;
  #start: z.infer<typeof startSchema> | null | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** In place. */
  readonly complete = (line: Line): void => {
    if (line.quiz !== undefined || !ABOUT_A_CARD.includes(line.type)) return;
    const start = this.#reviewStart();
    this.lacksStart ||= start === null && line.question === undefined && line.item !== undefined;
    const question = start?.items[Number(line.item) - 1]?.question;
    if (!start || question === undefined) return;
    const { id, node = nodeIn(id) } = question;
    Object.assign(line, { quiz: start.quiz, question: id, node, fingerprint: fingerprintOf(question) });
    if (line.type !== 'verdict') return;
    Object.assign(line, { style: start.style, prompt: promptKept(question, line.verdict) });
    if (question.plugin_review !== undefined) line.plugin_review = question.plugin_review;
  };

  /** The events that a line stands for. */
  eventsOf(line: Line): Line[] {
    const start = line.type === 'started' && isReview(line) ? this.#reviewStart() : null;
    if (start) {
      const nodes = start.nodes.map((node) => ({ ...UNSCORED_NODE, ...node }));
      const items = start.items.map(({ question }) => ({
        question: { ...USUAL_CARD, node: nodeIn(question.id), ...question },
      }));
      return [{ ...start, nodes, items }];
    }
    const { v, id, at, day, next } = line;
    const events = next === undefined ? [line] : [line, { v, type: 'asked', id: `${id}+`, at, day, item: next }];
    for (const event of events) this.complete(event);
    return events;
  }

  #reviewStart(): z.infer<typeof startSchema> | null {
    if (this.#start !== undefined) return this.#start;
    // A merge can put lines before it.
    const at = this.#text.indexOf('"started"');
    const line = this.#text.slice(this.#text.lastIndexOf('\n', at) + 1, this.#text.indexOf('\n', at));
    this.#start = startSchema.safeParse(parseJson(line.trim())).data ?? null;
    return this.#start;
  }
}

function isReview({ conduct }: Line): boolean {
  return typeof conduct === 'object' && conduct !== null && 'review' in conduct;
}
