import { addDays } from '../../src/core/model/day.ts';
import { NEW, node, TODAY, vault } from '../vault.ts';

const STATUSES = ['mastered', 'reviewing', 'learning', 'reviewing', 'new'];
const SURENESS = [1, 2, 3, 4, 'sure', 'unsure', 'high', 'medium', 'low', 'guess'];

/** Four branches of twelve nodes, studied on most days of a year, with a unit quiz now and then. */
export function studyYear() {
  const v = vault();
  for (let n = 0; n < 48; n += 1) {
    const branch = `unit-${n % 4}`;
    const status = STATUSES[n % 5];
    const fields = status === 'new' ? NEW : { status, next_review: addDays(TODAY, ((n * n) % 41) - 5) };
    v.write(`kb/${branch}.md`, node(branch, NEW));
    v.write(`kb/${branch}/n${n}.md`, node(`n${n}`, fields));
  }
  const events: object[] = [];
  for (let ago = 365; ago >= 0; ago -= 1) {
    const day = addDays(TODAY, -ago);
    const add = (event: object) => {
      const at = new Date(Date.parse(day) + events.length).toISOString();
      events.push({ v: 1, id: `e${events.length}`, at, day, quiz: `z${ago}`, ...event });
    };
    for (let item = 1; ago % 9 !== 8 && item <= 1 + ((ago * ago) % 43); item += 1) {
      const n = (ago * 7 + item) % 48;
      const verdict = (ago * 3 + item * item) % 11 < 5 + (item % 5) ? 'correct' : 'incorrect';
      const about = {
        item,
        question: `q${n}`,
        node: `n${n}`,
        fingerprint: `f${n}`,
        prompt: `Why is $x^{${n}}$ *not* <b>linear</b>?`,
      };
      add({
        type: 'verdict',
        ...about,
        style: 'standard',
        attempt: 1,
        by: 'rule',
        verdict,
        confidence: SURENESS[item % 10],
      });
    }
    const score =
      ago === 0 ? { correct: 0, total: 2, complete: false } : { correct: 4 + (ago % 4), total: 8, complete: true };
    if (ago % 45 === 0)
      add({
        type: 'finished',
        style: 'unit',
        scope: `unit-${ago % 4}`,
        title: `Unit ${ago % 4}`,
        prediction: 0.8,
        ...score,
      });
  }
  v.write('log/evidence/year.jsonl', events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  return v;
}
