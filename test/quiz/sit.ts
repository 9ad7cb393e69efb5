import { deck, keyOf, node, type TestVault, vault } from '../vault.ts';

/** A vault of nodes that are due, by id, each with so many cards from `deck` or with this text under Cards. */
export function vaultOf(cards: Record<string, number | string>, fields: Record<string, unknown> = {}) {
  const files = Object.entries(cards).map(([id, own]) => [
    `kb/${id}.md`,
    node(id, fields, typeof own === 'number' ? deck(id, own) : own),
  ]);
  return vault(Object.fromEntries(files));
}

/** A question for a slot, whose answer `keyOf` can tell from the prompt. */
export function freshQuestion(slot: number, name = `fresh-${slot}`) {
  return { slot, type: 'subjective', question: `Question ${name}`, answer: `key-${name}` };
}

/** The proctor of a vault, driven through the command line. Every method returns the JSON reply. */
export function sit(v: TestVault) {
  let written = 0;
  const q = {
    step: (...args: string[]) => v.json(['proctor', ...args]),
    refuses: (...args: string[]) => v.refuses(['proctor', ...args]),
    /** Stored questions only. The seed is 1 unless `args` has another. */
    start: (...args: string[]) => q.startFresh('--no-fresh', ...args),
    startFresh: (...args: string[]) => q.step('start', '--seed', '1', ...args),
    add: (...questions: object[]) => v.json(['proctor', 'add', '-'], { input: JSON.stringify(questions) }),
    /** Fills the slots of a reply with questions that this sitter has not written before. */
    fill: ({ slots }: { slots: { slot: number }[] }) =>
      q.add(...slots.map(({ slot }) => freshQuestion(slot, `fresh-${++written}`))),
    next: () => q.step('next'),
    /** Answers the open question, and gives a confidence if one is asked for. */
    async answer(text: string, confidence = '3') {
      const reply = await v.json(['proctor', 'answer', '-'], { input: text });
      return reply.phase === 'confidence' ? q.step('confidence', confidence) : reply;
    },
    /**
     * Asks and settles a question for each mark: + right, - wrong, ~ partial, s skipped, h right after a hint.
     * It knows the keys of `deck` and `freshQuestion`, and returns the questions.
     */
    async play(marks: string) {
      const asked = [];
      for (const mark of marks) {
        const question = await q.next();
        if (question.done) throw new Error(`The quiz ended after ${asked.length} of "${marks}"`);
        asked.push(question);
        if (mark === 'h') await q.step('hint');
        if (mark === 's') await q.step('skip');
        else if (mark === '+' || mark === 'h') await q.answer(keyOf(question.prompt));
        else {
          await q.answer('something else');
          await q.step('grade', mark === '~' ? 'partial' : 'incorrect');
        }
      }
      return asked;
    },
    finish: (...args: string[]) => q.step('finish', ...args),
    /** A whole quiz of stored questions, finished and not applied. `asked` has its questions. */
    async whole(args: string[], marks: string) {
      await q.start(...args);
      const asked = await q.play(marks);
      return { ...(await q.finish()), asked };
    },
    /** The evidence file of the latest quiz. */
    file: () => `log/evidence/${v.read('.lstack/state/quiz').trim()}.jsonl`,
  };
  return q;
}

/** The node that a question from `deck` belongs to. */
export function nodeAsked({ prompt }: { prompt: string }) {
  return /Question (\S+)-\d+/.exec(prompt)?.[1];
}
