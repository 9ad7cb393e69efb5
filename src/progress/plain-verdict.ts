import { type Day, isDay } from '../core/day.ts';
import { EVIDENCE_VERSION } from '../core/event.ts';
import type { Answer } from './history.ts';

const PLAIN = String.raw`[^"\\\x00-\x1f]*`;
/** A JSON string with no escape in it, which is therefore its own value. */
const NAME = `"(${PLAIN})"`;
/** Any JSON string, with its quotes. */
const TEXT = String.raw`("${PLAIN}(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})${PLAIN})*")`;
const COUNT = String.raw`([1-9]\d{0,5})`;
const LINE = new RegExp(
  String.raw`\{"v":${EVIDENCE_VERSION},"type":"verdict","id":("${PLAIN}"),"at":("${PLAIN}"),"day":${NAME},"quiz":${NAME},` +
    `"item":${COUNT},"question":${NAME},"node":${NAME},"fingerprint":${NAME},"style":${NAME},"attempt":${COUNT},` +
    `(?:"confidence":([1-4]),)?(?:"prompt":${TEXT},)?"verdict":"(in)?correct","by":"(rule|agent|learner)"` +
    String.raw`(?:,"feedback":${TEXT})?\}(?=\r?\n|$)`,
  'y',
);
const SCALE = [1, 2, 3, 4] as const;

export interface Needs {
  /** Answers to the cards of other nodes are not needed. */
  nodeIds?: ReadonlySet<string> | undefined;
  /** The answers are let go soon, so they may hold on to their file. */
  fleeting?: boolean;
}

/**
 * Reads the commonest line, a verdict just as lstack writes it, in a fraction of the time of `JSON.parse`.
 * A capture of 13 characters or more is a slice, which keeps its whole file in memory and is slow as a key.
 * So those that can be so long are copied, and the answers share one copy of a name.
 */
export class PlainVerdicts {
  readonly #nodeIds: ReadonlySet<string> | undefined;
  readonly #fleeting: boolean;
  readonly #names = new Map<string, string>();
  #day: Day | undefined;
  #quiz = '';
  #node = '';

  constructor({ nodeIds, fleeting = false }: Needs = {}) {
    this.#fleeting = fleeting;
    this.#nodeIds = nodeIds;
  }

  /** Null for any other line. */
  at(text: string, start: number): Answer | 'unneeded' | null {
    LINE.lastIndex = start;
    const found = LINE.exec(text);
    if (found === null) return null;
    const day = found[3];
    if (day !== this.#day) this.#day = isDay(day) ? day : undefined;
    if (this.#day === undefined) return null;
    if (found[7] !== this.#node) this.#node = this.#named(found[7]);
    // A bank's items can move between nodes, so only a card is surely another node's.
    if (this.#nodeIds?.has(this.#node) === false && found[6]?.startsWith(`${this.#node}#`)) return 'unneeded';
    if (found[4] !== this.#quiz) this.#quiz = this.#named(found[4]);
    const by = found[14];
    return {
      v: EVIDENCE_VERSION,
      type: 'verdict',
      id: this.#stamp(found[1]),
      at: this.#stamp(found[2]),
      day: this.#day,
      quiz: this.#quiz,
      item: Number(found[5]),
      question: this.#named(found[6]),
      node: this.#node,
      fingerprint: found[8] ?? '',
      style: found[9] ?? '',
      attempt: Number(found[10]),
      confidence: found[11] === undefined ? undefined : SCALE[Number(found[11]) - 1],
      prompt: unquoted(found[12]),
      verdict: found[13] === undefined ? 'correct' : 'incorrect',
      by: by === 'rule' ? 'rule' : by === 'agent' ? 'agent' : 'learner',
      feedback: unquoted(found[15]),
    };
  }

  #stamp(quoted = ''): string {
    return this.#fleeting ? quoted.slice(1, -1) : String(JSON.parse(quoted));
  }

  /** The same string each time, so that it is hashed once. */
  #named(slice = ''): string {
    let name = this.#names.get(slice);
    if (name === undefined) {
      name = String(JSON.parse(`"${slice}"`));
      this.#names.set(name, name);
    }
    return name;
  }
}

function unquoted(json: string | undefined): string | undefined {
  return json === undefined ? undefined : String(JSON.parse(json));
}
