import { describe, expect, it } from 'vitest';
import { obsidian } from '../../src/import/formats/obsidian/obsidian.ts';
import { fileSource, folderSource, questionsIn } from './source.ts';

const note = (text: string, choices = {}) => questionsIn(obsidian, fileSource('Note.md', text), choices);
const folder = (files: Record<string, string>) => questionsIn(obsidian, folderSource('Notes', files));
const TWO = [
  ['Capital of Peru?', 'Lima'],
  ['Capital of Chile?', 'Santiago'],
];

describe('labelled pairs', () => {
  it.each([
    'Q: %\nA: %\n\n',
    'Q: %\nA: %\n',
    'Q: %\n\nA: %\n\n---\n\n',
    '**Q:** %\n**A:** %\n\n',
    '**Q: %**  \nA: %\n\n',
    '**Question**: %\n\n**Answer**:\n\n%\n\n',
    '- Q: %\n  - A: %\n',
    '1. Q: %\n   A: %\n',
    '### Q: %\nA: %\n\n',
    '> Q: %\n> A: %\n\n',
    'Q1. %\nA1. %\n\n',
    'Q: % A: %\n',
    '问：%\n答：%\n',
    'Q1) %\nAns. %\n\n',
    '**Q3) %**\nAns:- %\n\n',
    '1. %\nAnswer: %\n\n',
    '1. %\n\n    <details markdown=1><summary markdown="span">Answer</summary>\n      Correct answer: %\n    </details>\n\n',
    '### %\n<details><summary>Show answer</summary>\n\n%\n</details>\n\n',
    '<details>\n<summary>%</summary><br><b>\n\n%\n</b></details>\n\n',
  ])('are read when written as %j', async (form) => {
    const text = TWO.map(([front, back]) => form.replace('%', front).replace('%', back)).join('');
    const { asked, topics } = await note(text);
    expect(asked).toEqual(TWO);
    expect(topics[0]?.prose).toBe('');
  });

  it('keep code and lists in the answer, and a further paragraph for afterwards', async () => {
    const { asked } = await note(
      'Q: Loop?\nA: Use:\n\n```\nQ: no\n\na::b\n```\n\nRarely needed.\n\nQ: Colours?\nA:\n- red\n- blue\n\nMy own words.',
    );
    expect(asked).toEqual([
      ['Loop?', 'Use:\n```\nQ: no\n\na::b\n```', 'Rarely needed.'],
      ['Colours?', '- red\n- blue'],
    ]);
  });

  it('put the code of a question in front, when its answer is folded away', async () => {
    const fold = '<details><summary><b>Answer</b></summary>\n<p>\n\n#### Answer: A\n\nIt counts.\n\n</p>\n</details>';
    const { asked } = await note(
      `###### 1. What is printed?\n\n\`\`\`\nlog(1)\n\`\`\`\n\n- A: 1\n- B: 2\n\n${fold}\n\n---\n`,
    );
    expect(asked).toEqual([['What is printed?\n```\nlog(1)\n```\nA. 1\nB. 2', 'A', 'It counts.']]);
  });

  it("leave the plugin's own cards as it reads them", async () => {
    const { asked } = await note(
      'Why?\n?\nAnswer: So.\n\nQ: One?\nA: 1\n\nsun::star\n\nQ: Two?\n?\nA: 2\n\nQ: Three?::3',
    );
    expect(asked).toEqual([
      ['Why?', 'Answer: So.'],
      ['One?', '1'],
      ['sun', 'star'],
      ['Q: Two?', 'A: 2'],
      ['Q: Three?', '3'],
    ]);
  });

  it('tell an option from the answer, read clozes, and list a question with no answer', async () => {
    const { asked, said } = await note(
      'Q: Gas?\nA: Iron\nB: Neon\nC: Tin\nAnswer: B\n\nC: [Lima] is in [Peru].\n\nQ: Why?',
    );
    expect(asked).toEqual([['Gas?\nA: Iron\nB: Neon\nC: Tin', 'B'], ['[1 Lima] is in [2 Peru].']]);
    expect(said).toMatch(/line 9: the question has no line/);
  });

  it('are recognised in a text file, but not as the header of a table', () => {
    expect(obsidian.recognises(fileSource('a.txt', 'Q: One, two?\nA: Three'))).toBe(true);
    expect(obsidian.recognises(fileSource('a.txt', 'Question:\tAnswer:\none\ttwo'))).toBe(false);
  });
});

describe('#card', () => {
  it("takes the items under a Logseq block, its parent and its schedule, and none of Logseq's properties", async () => {
    const { asked, cards, topics } = await note(
      'type:: planet\nmoons:: two\n\n- Mars\n\t- How many moons? #card\n\t  card-last-interval:: 4.2\n\t  card-next-schedule:: 2026-09-05T10:00:00.000Z\n\t\t- Two\n\t- Their names [[card]]\n\t\t- Phobos\n\t\t\t- the larger\n\t\t- Deimos\n- It is {{cloze red}} and {{cloze cold}} #card\n- Plain\n  collapsed:: true',
    );
    expect(asked).toEqual([
      ['Mars: How many moons?', 'Two'],
      ['Mars: Their names', '- Phobos\n  - the larger\n- Deimos'],
      ['It is [1 red] and [1 cold]'],
    ]);
    expect(cards[0]?.schedules).toMatchObject([{ due: '2026-09-05T10:00:00.000Z', interval: 4 }]);
    expect(topics[0]?.prose).toMatch(/^type:: planet\nmoons:: two\n\n- Mars\n+- Plain$/);
  });

  it('takes the lines under a line or a heading', async () => {
    expect((await note('Capital of Peru? #card\nLima\n\n## Capital of Chile? #card\n\nSantiago\n')).asked).toEqual(TWO);
  });

  it("leaves out a graph's backups, properties and highlights, and lists a card with no answer", async () => {
    const card = '- Capital of Peru? #card\n\t- Lima\n';
    const { asked, said } = await folder({
      'pages/a.md': `${card}- Lonely #card\n- Use \`#card\` for a card\n\t- like so`,
      'logseq/bak/pages/a/1.md': card,
      'journals/b.md': '- A ==long== walk\n  weather:: fine',
    });
    expect(asked).toEqual(TWO.slice(0, 1));
    expect(said).toMatch(/backup.*line 3: the card has no answer/s);
  });
});

describe('lists of boxes', () => {
  it('are multiple choice under a question, with its code and explanation', async () => {
    const { asked } = await note(
      '## Python\n\n#### Q1. What is printed?\n\n```py\nprint(1)\n```\n\n- [ ] 0\n- [x] 1\n\nIt counts.\n\n#### Q2. Pick the primes.\n\n- [x] 2\n- [X] 3\n- [ ] 4\n',
    );
    expect(asked).toEqual([
      ['Python:\nWhat is printed?\n```py\nprint(1)\n```\nA. 0\nB. 1', 'B. 1', 'It counts.'],
      ['Python:\nPick the primes.\nA. 2\nB. 3\nC. 4', 'A, B)'],
    ]);
  });

  it("keep an option's explanation for afterwards, and leave the next cards alone", async () => {
    const { asked } = await note(
      '## Which loops?\n- [x] for\n      Explanation: it repeats.\n- [ ] if\n\nQ: Capital of Peru?\nA: Lima',
    );
    expect(asked).toEqual([['Which loops?\nA. for\nB. if', 'A. for', 'Explanation: it repeats.'], TWO[0]]);
  });

  it('go to a bank when the options are code', async () => {
    const { items } = await note('Which runs?\n\n- [ ] A\n\n```\nx\n```\n\n- [x] B\n\n```\ny\n```\n');
    expect(items).toMatchObject([{ question: 'Which runs?', options: ['```\nx\n```', '```\ny\n```'], answer: ['B)'] }]);
  });

  it('stay a to-do list under other words', async () => {
    const { asked, topics } = await note('## Today\n- [x] Shop\n- [ ] Cook');
    expect(asked).toEqual([]);
    expect(topics[0]?.prose).toContain('- [ ] Cook');
  });
});

describe('headings', () => {
  const text =
    '# Quiz\n\n## Contents\nSome\n\n## Part 1\n\n### 1. Capital of Peru?\nLima\n\n**[Back to top](#contents)**\n\n### Name a lake\n<details><summary>Answer</summary>\n\nTiticaca\n\n#### Why\nIt is high.\n</details>';

  it('are questions on request', async () => {
    expect((await note(text, { headings: true })).asked).toEqual([
      TWO[0],
      ['Name a lake', 'Titicaca\n**Why**\nIt is high.'],
    ]);
  });

  it('are otherwise only mentioned, with the flag', async () => {
    expect(await note(text)).toMatchObject({ asked: [], said: expect.stringContaining('--headings') });
  });
});

describe('a card among prose', () => {
  it('keeps what it stands under, unless that is the title, a number, in the question or the answer', async () => {
    const { asked } = await note(
      '# Sky\n## Week 2\n### Mars\nMoons?::2\n\nSize of Mars?::small\n\nRed planet?::Mars\n\nIt has ==ice==.\n\nrojo:::red',
    );
    expect(asked.map(([front]) => front)).toEqual([
      'Mars: Moons?',
      'Size of Mars?',
      'Red planet?',
      'Mars: It has [1 ice].',
      'rojo',
    ]);
  });

  it('is no highlight of an unmarked note, once another is marked as a deck', async () => {
    const diary = { 'diary.md': 'A ==long== walk.' };
    expect((await folder(diary)).asked).toHaveLength(1);
    const { asked, said } = await folder({ ...diary, 'deck.md': '---\ntags: [flashcards/sky]\n---\nA ==star==.' });
    expect(asked).toEqual([['A [1 star].']]);
    expect(said).toContain('highlights in diary.md stay highlights');
  });
});
