import { type Day, isDay } from '../core/day.ts';
import { EVIDENCE_VERSION } from '../core/event.ts';
import type { Answer } from './history.ts';

/** A JSON string with no escape in it, which is therefore its own value. */
const TEXT = String.raw`"([^"\\\x00-\x1f]*)"`;
const COUNT = String.raw`([1-9]\d{0,5})`;
const LINE = new RegExp(
  String.raw`\{"v":${EVIDENCE_VERSION},"type":"verdict","id":${TEXT},"at":${TEXT},"day":${TEXT},"quiz":${TEXT},` +
    `"item":${COUNT},"question":${TEXT},"node":${TEXT},"fingerprint":${TEXT},"style":${TEXT},"attempt":${COUNT},` +
    `(?:"confidence":([1-4]),)?(?:"prompt":${TEXT},)?"verdict":"(correct|incorrect)","by":"(rule|agent|learner)"` +
    String.raw`(?:,"feedback":${TEXT})?\}(?=\r?\n|$)`,
  'y',
);
const SCALE = [1, 2, 3, 4] as const;

/**
 * Reads the commonest line, a verdict just as lstack writes it, in a fraction of the time of `JSON.parse`.
 * A captured string is a slice, which keeps its whole file in memory and is slow as a key. So the names that
 * folds look up are copied, and the answers themselves are not for hoarding.
 */
export class PlainVerdicts {
  readonly #names = new Map<string, string>();
  #day: Day | undefined;
  #node = '';

  /** Null for any other line. */
  at(text: string, start: number): Answer | null {
    LINE.lastIndex = start;
    const found = LINE.exec(text);
    if (found === null) return null;
    const day = found[3];
    if (day !== this.#day) this.#day = isDay(day) ? day : undefined;
    if (this.#day === undefined) return null;
    if (found[7] !== this.#node) this.#node = this.#named(found[7]);
    const by = found[14];
    return {
      v: EVIDENCE_VERSION,
      type: 'verdict',
      id: found[1] ?? '',
      at: found[2] ?? '',
      day: this.#day,
      quiz: found[4] ?? '',
      item: Number(found[5]),
      question: this.#named(found[6]),
      node: this.#node,
      fingerprint: found[8] ?? '',
      style: found[9] ?? '',
      attempt: Number(found[10]),
      confidence: found[11] === undefined ? undefined : SCALE[Number(found[11]) - 1],
      prompt: found[12],
      verdict: found[13] === 'correct' ? 'correct' : 'incorrect',
      by: by === 'rule' ? 'rule' : by === 'agent' ? 'agent' : 'learner',
      feedback: found[15],
    };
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

/** Whether this is such a line, about a card of some other node. A bank's items can move between nodes. */
export function isAboutOthers(text: string, start: number, nodeIds: ReadonlySet<string>): boolean {
  LINE.lastIndex = start;
  const found = LINE.exec(text);
  if (found === null || !isDay(found[3])) return false;
  const node = found[7] ?? '';
  return !nodeIds.has(node) && found[6]?.startsWith(`${node}#`) === true;
}
