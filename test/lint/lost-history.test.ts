import { describe, expect, it } from 'vitest';
import { suspendedIn } from '../progress/standing.ts';
import { node, type TestVault, vault } from '../vault.ts';

/** A vault whose node `a` has these cards, each answered: siblings on days of their own. */
async function studied(cards: string, files = {}) {
  const v = vault({ 'kb/a.md': node('a', {}, cards), ...files });
  for (let day = 10; (await remembered(v)).includes(false); day++) {
    v.setDay(`2026-03-${day}`);
    await v.ok(['proctor', 'start', 'a', '--style', 'review']);
    while (!(await v.json(['proctor', 'next'])).done) {
      await v.ok(['proctor', 'reveal']);
      await v.ok(['proctor', 'grade', 'correct', '--by', 'learner']);
    }
    await v.ok(['proctor', 'finish']);
  }
  return v;
}

async function remembered(v: TestVault, id = 'a'): Promise<boolean[]> {
  return (await v.json(['show', id])).cards.map(({ due }) => due !== null);
}

async function afterEditing(before: string, after: string) {
  const v = await studied(before);
  v.write('kb/a.md', node('a', {}, after));
  return remembered(v);
}

describe('a card that was corrected in an editor keeps its history', () => {
  it.each([
    ['Which tisue carries sugar?::phloem', 'Which tissue carries sugar?::phloem'],
    ['Name teh gas::O2', 'Name the gas::O2'],
    ['Sun::planet', 'Sun::a star'],
    ['What carries sugar?::phloem', 'What carries sugar in a plant?::phloem'],
    ['Osmosis::Water passing a membrane toward more solute', 'Define it::Water passing a membrane toward more solute'],
    ['Which tisue carries sugar down a stem?::the floem', 'Which tissue carries sugar down a stem?::the floems'],
    ['hoja:::laef', 'hoja:::leaf'],
    ['hoja:::sheet', 'hoja:::leaf'],
    ['光合作用在那里进行？::叶绿体', '光合作用在哪里进行？::叶绿体'],
    ['==Xylem== caries water, and ==floem== sugar.', '==Xylem== carries water, and ==floem== sugar.'],
    ['==Xylem== carries water, and ==floem== sugar.', '==Xylem== carries water, and ==phloem== sugar.'],
    ['Pick one\nA. red\nB. blue\n?\nA', 'Pick one\nA. red\nB. green\n?\nB'],
    ['Q::A', 'Q::A ^linked'],
    ['Q::A ^linked', 'Q::A'],
  ])('%j', async (before, after) => {
    expect(await afterEditing(before, after)).not.toContain(false);
  });

  it('also in a list that gained an item with the same answer', async () => {
    const list = '- ==der== Hund\n- ==der== Mann';
    expect(await afterEditing(list, `- ==der== Tisch\n${list}`)).toEqual([false, true, true]);
  });
});

it.each([
  ['Ask a0::secret-a0', 'Ask a1::secret-a1'],
  ['Capital of Austria?::Vienna', 'Capital of Australia?::Canberra'],
  ['Largest planet::Jupiter', 'King of the Roman gods::Jupiter'],
  ['What is the gender of the noun Hund?::der', 'What is the gender of the noun Mann?::der'],
  ['Is 7 a prime number?::yes', 'Is 11 a prime number?::yes'],
  ['Who wrote Hamlet?::Shakespeare', 'Who wrote Macbeth?::Shakespeare'],
  ['2 + 2::4', '2 * 2::4'],
  ['nation::Nation', 'notion::Notion'],
  ['Sun::star', 'Sun::stab\n\nSun::stay'],
])('the history of %j does not go to %j', async (before, after) => {
  expect(await afterEditing(before, after)).not.toContain(true);
});

it('nor does that of a card which was deleted with edit', async () => {
  const v = await studied('bank::shore ^b');
  await v.ok(['edit', 'a', 'b', '--delete', '--yes']);
  await v.ok(['add', 'a', '--cards', 'bank::lender', '--yes']);
  expect(await remembered(v)).toEqual([false]);
});

it('a card that was pasted into another node takes its history and suspension along, and back again', async () => {
  const v = await studied('Q::A\n\nR::B ^r\n\nS::C ^s');
  await v.ok(['edit', 'a', 'r', '--suspend', '--yes']);
  const before = v.read('kb/a.md');
  v.write('kb/a.md', node('a', {}, 'T::D'));
  v.write('kb/b.md', node('b', {}, 'Q::A\n\nR::B ^r\n\nOther::thing ^s'));
  expect(await remembered(v, 'b')).toEqual([true, true, false]);
  expect(suspendedIn(v)).toEqual(['b#r']);
  expect((await v.json(['lint', '--fix'])).proposal).toBeNull();
  // Starting a quiz logs the links that were worked out.
  await v.ok(['proctor', 'start', 'b', '--practice']);
  v.write('kb/a.md', before);
  v.write('kb/b.md', node('b', {}, 'T::D'));
  expect([await remembered(v), await remembered(v, 'b')]).toEqual([[true, true, true], [false]]);
  expect(suspendedIn(v)).toEqual(['a#r']);
});

it('mending the layout of a note leaves a corrected card its history', async () => {
  const v = await studied('Sun::planet');
  v.write('kb/a.md', node('a', {}, 'Sun::star\nMoon::satellite'));
  await v.ok(['lint', '--fix', '--yes']);
  expect(v.read('kb/a.md')).toContain('Sun::star\n\nMoon');
  expect(await remembered(v)).toEqual([true, false]);
});

describe('where two cards fit a history equally', () => {
  /** The arguments of the command that each of lint's questions names. */
  async function questions(v: TestVault): Promise<string[][]> {
    const { findings } = await v.json(['lint']);
    return findings
      .filter(({ rule }) => rule === 'lost-history')
      .map(({ message }) => /`lstack (edit [^`]+)`/.exec(message)?.[1].replace(/['"]/g, '').split(' '));
  }

  async function inDoubt() {
    const v = await studied('Sun::star');
    v.write('kb/a.md', node('a', {}, 'Sun::stab\n\nSun::stay'));
    return { v, asked: await questions(v) };
  }

  it('lint asks of each, and its command gives the history, until an undo', async () => {
    const { v, asked } = await inDoubt();
    expect(asked).toHaveLength(2);
    expect(await v.ok(asked[1])).toContain('gets the history of "Sun"');
    expect(await remembered(v)).toEqual([false, false]);
    await v.ok(['apply']);
    expect([await remembered(v), await questions(v)]).toEqual([[false, true], []]);
    expect(await v.ok(['undo'])).toContain('Took back your answer about the history of "Sun"');
    expect([await remembered(v), await questions(v)]).toEqual([[false, false], asked]);
  });

  it('ruling one out with --not leaves it to the other', async () => {
    const { v, asked } = await inDoubt();
    await v.ok([...asked[1], '--not', '--yes']);
    expect([await remembered(v), await questions(v)]).toEqual([[true, false], []]);
    expect(await v.refuses(asked[1])).toMatchObject({ code: 'not_found' });
  });
});
