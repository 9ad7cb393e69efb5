import { describe, expect, it } from 'vitest';
import { reviewsIn } from '../../src/markdown/cards/schedule-comment.ts';
import { adopted } from '../vault/layouts.ts';
import { folder, tempDir, vault } from '../vault.ts';
import { reviewer } from './reviewer.ts';

const note = (cards: string) => `#flashcards\n\n${cards}\n`;
const dueDays = async (v, id = 'Words') => (await v.json(['show', id])).cards.map(({ due }) => due);
const FSRS = 'fsrs,2026-03-20T12:00:00.000Z,15,14.6,4.7,2,5,2,0,2026-03-05T12:00:00.000Z';
const SIBLINGS = [
  'One::1 <!--SR:!2026-04-01,40,250-->',
  'Two:::2\n<!--SR:!2000-01-01,1,250!2026-04-02,40,250-->',
  `==a== and ==b== and ==c==\n<!--SR:!2026-04-03,40,250!fsrs,-,0,0,0,0,0,0,0,-!${FSRS}-->`,
  '==2;;x== after ==1;;y==\n<!--SR:!2026-04-04,40,250!2026-04-05,40,250-->',
  'Long\n?\nAnswer\n> [!sr|card-metadata]\n> <!--SR:2026-04-06,40,250-->',
].join('\n\n');
const DAYS = ['04-01', null, '04-02', '04-03', null, '03-20', '04-04', '04-05', '04-06'].map((d) => d && `2026-${d}`);

describe('a schedule comment', () => {
  it.each([
    ['!2026-03-20,10,250', { day: '2026-03-10', due: '2026-03-20', stability: 10 }],
    ['20-03-2026,2.5,250', { day: '2026-03-17', due: '2026-03-20', stability: 3 }],
    ['!2026-03-20,0,130', { day: '2026-03-20', due: '2026-03-20', stability: 1 }],
    [`!${FSRS}`, { day: '2026-03-05', due: '2026-03-20', stability: 14.6, difficulty: 4.7, lapses: 2 }],
  ])('%s is read', (text, review) => expect(reviewsIn(text)).toEqual([review]));

  it.each(['', '!2026-02-30,1,250', '!2026-03-20,NaN,250', '!2026-03-20,-4,250', '!2026-03-20,1e99,250', '!fsrs,x'])(
    '%j tells of no review',
    (text) => expect(reviewsIn(text)).toEqual([undefined]),
  );

  it('gives each sibling its own due day', async () => {
    expect(await dueDays(adopted({ 'Words.md': note(SIBLINGS) }))).toEqual(DAYS);
  });

  it('gives the same days on import', async () => {
    const source = folder(tempDir());
    source.write('Words.md', note(SIBLINGS));
    const v = vault();
    await v.ok(['import', `${source.root}/Words.md`, '--yes']);
    expect(await dueDays(v, 'words')).toEqual(DAYS);
    expect(v.read((await v.json(['show', 'words'])).path)).toContain('## Cards\n\nOne');
  });
});

describe('a review in the plugin', () => {
  it('decides what is asked, and the next answer goes on from its memory', async () => {
    const text = note('Resting::a\n<!--SR:!2026-04-01,40,250-->\n\nDue::b\n<!--SR:!2026-03-10,60,250-->');
    const v = adopted({ 'Words.md': text });
    const r = reviewer(v);
    expect(await r.counts()).toMatchObject({ due: 1, new: 0 });
    expect(await r.run()).toEqual(['Due']);
    expect(v.read('Words.md')).toBe(text);
    const [, next] = await dueDays(v);
    expect(next > '2026-06-01').toBe(true);
    expect((await v.json(['show', 'Words'])).status).toBe('new');
    v.write('Words.md', note('Resting::a\n\nDue::b'));
    expect(await dueDays(v)).toEqual([null, next]);
  });

  it.each([
    ['the day before', '2026-03-19,10', '2026-03-11'],
    ['the same day', '2026-03-20,10', '2026-03-11'],
    ['a day after', '2026-03-21,10', '2026-03-21'],
    ['a year after', '2027-03-21,10', '2026-03-11'],
  ])('on %s a miss here counts only if it is the later and has happened', async (_, schedule, due) => {
    const v = adopted({ 'Words.md': note('Q::A') });
    const r = reviewer(v);
    r.start();
    await r.card('again');
    r.finish();
    r.on(2);
    v.write('Words.md', note(`Q::A\n<!--SR:!${schedule},250-->`));
    expect(await dueDays(v)).toEqual([due]);
  });
});
