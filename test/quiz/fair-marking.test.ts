import { describe, expect, it } from 'vitest';
import type { Question } from '../../src/core/model/question.ts';
import { seeded } from '../../src/core/random.ts';
import { clearLetterOf } from '../../src/quiz/marking/choice.ts';
import { markByRule } from '../../src/quiz/marking/mark.ts';
import { plainForm } from '../../src/quiz/marking/plain-form.ts';
import { shuffleOptions } from '../../src/quiz/questions/shuffle-options.ts';
import { node, vault } from '../vault.ts';
import { sit, vaultOf } from './sit.ts';

const base: Question = { id: 'a#1', node: 'a', origin: 'card', type: 'subjective', prompt: 'Q', answer: null };
const mark = (answer: string, typed: string, prompt = 'Which?') => markByRule({ ...base, prompt, answer }, typed);
const choice = (options: string[], right: number): Question => ({ ...base, type: 'choice', options, right: [right] });

/** Skips to the question with this prompt in a practice on `a`, and answers it. */
async function answerTo(v, prompt: string, typed: string, seed = '1') {
  const q = sit(v);
  await q.start('a', '--practice', '--replace', '--count', '10', '--seed', seed);
  const before = [];
  for (let asked = await q.next(); asked.prompt !== prompt; asked = await q.next()) {
    before.push(asked.prompt);
    await q.step('skip');
  }
  return { ...(await q.answer(typed)), before };
}

describe('a typed answer', () => {
  it.each([
    ['Lima', 'lima'],
    ['Lima', 'LIMA'],
    ['La Paz', 'la paz'],
    ['Москва', 'москва'],
    ["Ohm's law", 'ohm’s law'],
    ['Jean-Paul Sartre', 'jean-paul sartre'],
    ['A stack', 'a stack'],
    ['DNA polymerase', 'DNA Polymerase'],
    ['14 July', '14 july'],
    ['5 kg', '5kg'],
    ['red, green', 'Red,green'],
    ['光合 作用', '光合作用'],
    ['`ls -a`', 'ls  -a'],
    ['```sh\nls -a\n```', 'ls -a'],
    ['*Felis catus*', 'felis catus'],
    ['the **left** _atrium_', 'the left atrium'],
    ['***very*** ==hot==', 'very hot'],
    ['[[cities/Lima]]', 'Lima'],
    ['[[peru-capital|Lima]]', 'lima'],
    ['[Lima](lima.md)', 'Lima'],
    ['gato [gato.mp3](../assets/gato.mp3)', 'gato'],
    ['gato ![[gato.mp3]]', 'gato'],
    ['\u200fשלום\u200f', 'שלום'],
    ['photo\u00adsyn\u200bthesis', 'photosynthesis'],
    ['`__init__`', '__init__'],
    ['four', '4'],
  ])('for %j is right as %j', (key, typed) => expect(mark(key, typed)).toBe('correct'));

  it.each([
    ['Co', 'CO'],
    ['CO', 'co'],
    ['5 mW', '5 MW'],
    ['5 m', '5 M'],
    ['8 Mbit', '8 mbit'],
    ['NaCl', 'nacl'],
    ['Shh', 'SHH'],
    ['Brca1', 'BRCA1'],
    ['git branch -d', 'git branch -D'],
    ['`True`', 'true'],
    ['use `None` here', 'use none here'],
    ['$\\Delta$', '\\delta'],
    ['F = ma', 'f = ma'],
    ['ls -a', 'ls-a'],
    ['ls -a', 'ls - a'],
    ['`x=1`', 'x = 1'],
    ['git add .', 'git add'],
    ['cd ..', 'cd..'],
    ['a part', 'apart'],
    ['__init__', 'init'],
    ['2*3*4', '234'],
    ['2**3**2', '232'],
    ['[[1, 2]]', '1, 2'],
    ['~~cold~~', 'cold'],
    ['ℝ', 'R'],
    ['3.10', '3.1'],
    ['十四', 'fourteen'],
  ])('for %j goes to the judge as %j', (key, typed) => expect(mark(key, typed)).toBeNull());

  it.each([
    ['Write 14 as an English word', 'fourteen', '14'],
    ['fourteen', '十四', '14'],
    ['十四', 'fourteen', '14'],
    ['Correct this: paris', 'Paris', 'paris'],
    ['The mouse gene for it?', 'Kras', 'KRAS'],
    ['Make it bold in Markdown', '**hot**', 'hot'],
  ])('to %j must have the form of %j', (prompt, key, typed) => {
    expect([mark(key, typed, prompt), mark(key, key, prompt)]).toEqual([null, 'correct']);
  });

  it('may repeat one of the alternatives that the prompt offers', () => {
    expect(mark('Stack', 'stack', 'A stack or a queue?')).toBe('correct');
  });
});

it('keeps the form that stored fingerprints were hashed from', () => {
  expect(['`LS -a`.', 'Fourteen', '*Co* x²', '1 2'].map(plainForm)).toEqual(['ls-a', '14', '*co*x^2', '1 2']);
});

describe('a letter that is also an option', () => {
  it('goes to the judge when typed, unless it has a bracket or its text', () => {
    const question = choice(['D', 'C', 'A', 'K'], 1);
    const typed = ['C', 'c', 'C, because of scurvy', 'B', 'K', 'C)', 'option c', 'B. C'];
    const verdicts = [null, null, null, 'correct', 'incorrect', 'incorrect', 'incorrect', 'correct'];
    expect(typed.map((text) => markByRule(question, text))).toEqual(verdicts);
    expect(markByRule({ ...question, right: [0, 2] }, 'A), C)')).toBe('correct');
  });

  it('gets a bracket where lstack itself writes the letter', () => {
    const options = ['D', 'C', 'A', 'K'];
    expect(options.map((_, place) => clearLetterOf(place, options))).toEqual(['A)', 'B', 'C)', 'D)']);
  });

  it('as a key is shown both ways, and no answer is marked by rule', async () => {
    for (const typed of ['A)', 'Python', 'Java']) {
      const reply = await answerTo(vaultOf({ a: 'By Ritchie?\nA. C\nB. Java\nC. Python\n?\nC' }), 'By Ritchie?', typed);
      expect(reply).toMatchObject({ phase: 'judging', key: 'A. C / C. Python' });
      expect(reply.remarks.join()).toContain('both readings');
    }
  });
});

describe('options', () => {
  const gas = choice(['Iron', 'Neon', 'Salt', 'Wood'], 1);
  const orders = (more: Partial<Question>) =>
    new Set([1, 2, 3, 4].map((seed) => shuffleOptions({ ...gas, ...more }, seeded(seed)).options?.join())).size;

  it.each([
    { explanation: 'B is right: it is a noble gas.' },
    { explanation: 'A confuses a metal with a gas.' },
    { explanation: 'The answer is b.' },
    { explanation: 'Only (b) boils so low.' },
    { explanation: 'The second option boils lowest.' },
    { explanation: '故选Ｂ。' },
    { explanation: '第二项是气体。' },
    { hint: 'Rule out D.' },
    { prompt: 'Which is a gas? Ignore option A.' },
  ])('keep their order with %j', (more) => expect(orders(more)).toBe(1));

  it.each([{ explanation: 'A noble one, and a light one.' }, { prompt: 'Which one of these has no vitamin C?' }])(
    'are shuffled with %j',
    (more) => expect(orders(more)).toBeGreaterThan(1),
  );
});

describe('the rest of the vault', () => {
  it('makes either answer right where two cards of a node have one prompt', async () => {
    const v = vaultOf({ a: 'grande::big\n\ngrande::large', b: 'grande::tall' });
    for (const typed of ['big', 'large']) expect((await answerTo(v, 'grande', typed)).verdict).toBe('correct');
    expect((await answerTo(v, 'grande', 'tall')).verdict).toBeNull();
  });

  it.each([
    '[@.mp3](../assets/@.mp3)',
    'Which word? [listen](<../assets/my @.aac>)',
    '[[@.ogg|listen]]',
    '[listen](https://example.org/@.mp3?v=2)',
    '![[@.png]]',
    '<audio src="@.mp3"></audio> Which word?',
  ])('takes prompts that differ only in the file of %s for two', async (written) => {
    const [cat, dog] = ['cat', 'dog'].map((name) => written.replaceAll('@', name));
    const v = vaultOf({ a: `${cat}::neko\n\n${dog}::inu` });
    expect((await answerTo(v, cat, 'inu')).verdict).toBeNull();
    expect((await answerTo(v, cat, 'neko')).verdict).toBe('correct');
  });

  it('keeps letter case where it tells two answers of a node apart', async () => {
    const v = vaultOf({ a: 'food::Essen\n\nto eat::essen' });
    expect(await answerTo(v, 'food', 'essen')).toMatchObject({ verdict: null, near_miss: 'form' });
    expect((await answerTo(v, 'food', 'Essen')).verdict).toBe('correct');
  });

  it('gives the judge the text of an embed, also of one that embeds itself', async () => {
    const v = vault({
      'kb/a.md': node('a', {}, 'Glacier?::![[b#^def]]\n\nAll of it?::![[b]]'),
      'kb/b.md': '# B\n\nA slow river of ice. ^def\n\n![[b]]\n\n## Cards\nHidden?::secret\n',
    });
    const block = await answerTo(v, 'Glacier?', 'a slow river of ice');
    expect(block).toMatchObject({ key: 'A slow river of ice.', verdict: 'correct' });
    const { key } = await answerTo(v, 'All of it?', 'ice');
    expect(key).toContain('river of ice');
    expect(key).not.toContain('secret');
  });

  it.each([
    ['gaot', 'typo', 'one typo away'],
    ['ga to', 'form', 'case or spacing'],
    ['Perro', 'other_card', "another card's answer"],
  ])('says how "%s" comes close', async (typed, near_miss, words) => {
    const v = vaultOf({ a: 'cat::gato\n\ndog::perro' });
    expect(await answerTo(v, 'cat', typed)).toMatchObject({ near_miss, remarks: [expect.stringContaining(words)] });
    expect((await sit(v).step('grade', 'incorrect')).near_miss).toBe(near_miss);
  });

  it('calls no other number a typo', async () => {
    expect(await answerTo(vaultOf({ a: 'Year?::1945' }), 'Year?', '1946')).toMatchObject({ near_miss: null });
  });

  it('names the other card only once it has been asked', async () => {
    const named = new Set();
    for (const seed of '123456') {
      const { remarks, before } = await answerTo(vaultOf({ a: 'cat::gato\n\ndog::perro' }), 'cat', 'perro', seed);
      expect(remarks.join().includes('dog')).toBe(before.includes('dog'));
      named.add(before.length);
    }
    expect(named.size).toBe(2);
  });

  it('adds little to the evidence of a quiz on thousands of cards', async () => {
    const v = vaultOf({ a: 3000 });
    const q = sit(v);
    await q.start('a');
    expect(v.read(q.file()).length).toBeLessThan(70_000);
    await q.next();
    expect((await q.answer('key-a-2999')).near_miss).toBe('other_card');
  });
});
