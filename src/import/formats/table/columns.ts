import { someOf } from '../../../core/counted.ts';
import { LstackError } from '../../../core/errors.ts';
import { letterOf } from '../../../quiz/marking/choice.ts';
import { isLikelyHeader } from './likely-header.ts';
import type { Row } from './rows.ts';

/** Column indexes, from 0; -1 for a column that the table lacks. */
export interface Columns {
  front: number;
  back: number;
  type: number;
  guid: number;
  decks: number[];
  tags: number[];
  options: number[];
  /** Shown after the answer. */
  extras: number[];
}

export interface Table {
  titles: Row[];
  header: Row | null;
  /** The header has only one known heading, and might be a card. */
  isHeaderGuessed: boolean;
  body: Row[];
  /** The places of the columns that hold anything below the header. */
  filled: number[];
  columns: Columns;
}

/** Rows of several cells that may stand above a header, such as "Exported on" and a date. */
const MOST_WIDE_TITLES = 5;

/** `chosen` is the value of `--columns`. */
export function tableOf(rows: readonly Row[], chosen?: string, guessesHeader = true): Table {
  const wide = rows.filter(({ cells }) => cells.filter(isFilled).length > 1);
  const named = wide.slice(0, MOST_WIDE_TITLES + 1).find(({ cells }) => namesBothSides(cells));
  const first = wide[0] ?? rows[0];
  const names = chosen?.split(',').map((name) => name.trim()) ?? [];
  const headings = names.filter((name) => !NUMBER.test(name)).map(plainName);
  const asked =
    headings.length > 0
      ? wide
          .slice(0, MOST_WIDE_TITLES + 1)
          .find(({ cells }) => cells.some((cell) => headings.includes(plainName(cell))))
      : undefined;
  const certain = asked ?? named ?? (first && isHeader(first.cells) ? first : null);
  const isHeaderGuessed =
    guessesHeader && !certain && first !== undefined && isLikelyHeader(first, first.cells.map(roleOf), wide.slice(1));
  const header = isHeaderGuessed ? first : certain;
  const start = header ? rows.indexOf(header) : 0;
  const body = rows.slice(header ? start + 1 : 0);
  const places = new Set(body.flatMap(({ cells }) => cells.flatMap((cell, place) => (isFilled(cell) ? place : []))));
  const filled = [...places].sort((a, b) => a - b);
  const found = columnsOf(header, body, filled);
  const columns = chosen === undefined ? found : chosenColumns(names, header, filled, found);
  return { titles: rows.slice(0, start), header, isHeaderGuessed, body, filled, columns };
}

/** With a dash, the rest of the line from that column on. */
const NUMBER = /^(\d+)-?$/;

function chosenColumns(
  names: readonly string[],
  header: Row | null,
  filled: readonly number[],
  found: Columns,
): Columns {
  const headings = header?.cells.map(plainName) ?? [];
  const places = names.map((name) => {
    const place = NUMBER.test(name) ? Number.parseInt(name, 10) - 1 : headings.indexOf(plainName(name));
    if (filled.includes(place)) return place;
    const there = filled.map((one) => `${one + 1}${header?.cells[one] ? ` (${header.cells[one].trim()})` : ''}`);
    throw new LstackError('usage', `--columns: no column "${name}" holds anything. There are ${someOf(there, 12)}.`);
  });
  const [front, back, ...extras] = places;
  if (front === undefined || back === undefined || new Set(places).size < places.length) {
    throw new LstackError('usage', '--columns names the question, the answer and any extras, each once, as in 1,3,2.');
  }
  const others = (some: number[]): number[] => some.filter((place) => !places.includes(place));
  return {
    ...found,
    front,
    back,
    extras,
    decks: others(found.decks),
    tags: others(found.tags),
    options: others(found.options),
  };
}

/** Whether the cells are a header by their words alone. One known word is not enough: a vocabulary list may well begin with "question" or "back". */
export function isHeader(cells: readonly string[]): boolean {
  const headings = cells.filter(isFilled);
  const roles = headings.map(roleOf).filter((role) => role !== undefined && role !== 'option');
  if (headings.length === 1) return /^(?:front|text|cloze)$/i.test(headings.join('').trim());
  return new Set(roles).size > 1 || roles.filter((role) => role === 'side').length > 1;
}

function namesBothSides(cells: readonly string[]): boolean {
  const roles = cells.map(roleOf);
  const isAllKnown = cells.every((cell, place) => !isFilled(cell) || roles[place] !== undefined);
  return (roles.includes('front') && roles.includes('back')) || (isAllKnown && isHeader(cells));
}

function columnsOf(header: Row | null, body: readonly Row[], filled: readonly number[]): Columns {
  const headings = header?.cells ?? [];
  const hasOptions = headings.filter((heading) => roleOf(heading) === 'option').length > 0;
  const roles = headings.map((heading) => (hasOptions && plainName(heading) === 'a' ? 'option' : roleOf(heading)));
  const all = (role: Role | undefined): number[] => filled.filter((place) => roles[place] === role);
  const cards = body.filter(({ cells }) => cells.filter(isFilled).length > 1);
  const free = [...all('side'), ...all(undefined)].sort((a, b) => a - b);
  if (free.length > 2 && isCounter(cards, free[0] ?? 0)) free.shift();
  if (free.length > 2 && isGrouping(cards, free[0] ?? 0)) free.shift();
  // With no header, a title can stand in a column that no card uses.
  if (header === null && cards.length > 0 && !cards.some(({ cells }) => isFilled(cells[free[0] ?? 0]))) free.shift();
  const [asked = -1, ...between] = free.slice(0, -1);
  const key = free.at(-1) ?? -1;
  if (header === null && namesAnOption(cards, key, between)) {
    return { front: asked, back: key, type: -1, guid: -1, decks: [], tags: [], options: between, extras: [] };
  }
  const named = (role: Role): number | undefined =>
    all(role)[0] ?? (roles.includes(role) ? roles.indexOf(role) : undefined);
  const front = named('front') ?? free.shift() ?? all('deck').findLast((place) => place < roles.indexOf('back')) ?? -1;
  const back =
    named('back') ??
    free.find((place) => place > front && !MEDIA.test(headings[place] ?? '')) ??
    free.find((place) => !MEDIA.test(headings[place] ?? '')) ??
    free[0] ??
    all('front')[1] ??
    all('other').find((place) => place > front) ??
    -1;
  const options = all('option').length > 1 ? all('option') : all('options').slice(0, 1);
  const isExtra = (place: number): boolean =>
    ![front, back, ...options].includes(place) && !NOT_SHOWN.has(roles[place]) && !isCounter(cards, place);
  return {
    front,
    back,
    type: all('type')[0] ?? -1,
    guid: all('guid')[0] ?? -1,
    decks: all('deck').filter((place) => place !== front),
    tags: all('tags'),
    options,
    extras: filled.filter(isExtra),
  };
}

/** A column of file names is the answer only if no other can be. */
const MEDIA = /^\s*(?:sound|audio|image|picture)\s*$/i;
const NOT_SHOWN = new Set<Role | undefined>(['deck', 'tags', 'type', 'guid', 'filing']);

/** A column that only numbers the rows. */
function isCounter(rows: readonly Row[], place: number): boolean {
  const numbers = rows.map(({ cells }) => Number(cells[place] || Number.NaN));
  return numbers.length > 1 && numbers.every((number, row) => number === (numbers[0] === 0 ? row : row + 1));
}

/** A column of a few values that recur, such as a level. */
function isGrouping(rows: readonly Row[], place: number): boolean {
  return rows.length > 0 && new Set(rows.map(({ cells }) => cells[place])).size * 3 <= rows.length;
}

/** Whether in every row that cell is the letter, the number or the text of one of these columns. */
function namesAnOption(rows: readonly Row[], key: number, options: readonly number[]): boolean {
  const names = ({ cells }: Row): string[] =>
    options.flatMap((place, at) => [
      letterOf(at),
      cells[place]?.trim().toUpperCase() ?? '',
      ...(options.length > 3 ? [`${at + 1}`] : []),
    ]);
  return (
    options.length > 2 &&
    rows.length > 1 &&
    rows.every((row) => isFilled(row.cells[key]) && names(row).includes(row.cells[key]?.trim().toUpperCase() ?? ''))
  );
}

function isFilled(cell = ''): boolean {
  return cell.trim() !== '';
}

/** A `side` is a front or a back, by its position. An `other` column is an extra, and a `filing` column is not read. */
type Role = keyof typeof NAMES | 'option';

const NAMES = {
  front:
    'front|question|q|term|word|prompt|side 1|side a|vocab|vocabulary|phrase|expression|concept|cue|keyword|cloze|' +
    'frage|vorderseite|begriff|wort|recto|mot|terme|pregunta|anverso|termino|palabra|pergunta|frente|domanda|vraag|' +
    'вопрос|слово|термин|正面|问题|問題|题目|題目|单词|单字|术语|表面|質問|単語|앞면|질문|단어',
  back:
    'back|answer|a|definition|meaning|translation|response|solution|side 2|side b|antwort|ruckseite|bedeutung|' +
    'ubersetzung|verso|reponse|traduction|respuesta|reverso|definicion|traduccion|significado|resposta|risposta|' +
    'antwoord|ответ|перевод|определение|背面|反面|答案|释义|定义|意思|翻译|裏面|答え|解答|意味|뒷면|답|정답|뜻',
  deck:
    'deck|subdeck|topic|subtopic|subject|category|chapter|unit|lesson|section|module|course|set|week|thema|kapitel|' +
    'stapel|tema|chapitre|theme|тема|牌组|主题|章节|分类|デッキ',
  tags: 'tag|label|schlagworter|etiqueta|etiquette|теги|标签|タグ|태그',
  type: 'type|card type|note type|notetype',
  guid: 'guid|uuid',
  side: 'text|sentence|name|description|explanation|kanji|hanzi|character|country|capital|deutsch|espanol|francais',
  other: 'number|note|comment|hint|example|extra|source|date|pinyin|reading|pronunciation',
  options: 'options|choices|选项',
  filing: 'id|no|nr|difficulty',
} as const;

const LANGUAGES = 'en es fr de it pt nl sv no da fi pl cs hu ro el tr ru uk ar he fa hi zh ja ko vi th id la'.split(
  ' ',
);
const OPTION = /^(?:(?:option|choice|answer|选项) ?[a-h1-8]|[b-h])$/;
const NOT_THE_KEY = /^(?:wrong|incorrect|false|my|your|given)$/;
const FILLER = /^(?:card|correct|the) | (?:text|side|name)$/g;

const english = new Intl.DisplayNames('en', { type: 'language' });
const ROLES = new Map<string, Role>(LANGUAGES.map((code) => [plainName(english.of(code) ?? code), 'side']));
for (const role of ['front', 'back', 'deck', 'tags', 'type', 'guid', 'side', 'other', 'options', 'filing'] as const) {
  for (const name of NAMES[role].split('|')) ROLES.set(plainName(name), role);
}

/** What a heading means, ignoring letter case, accents, punctuation, a plural and any remark in brackets. */
function roleOf(heading: string): Role | undefined {
  if (heading.trim() === '#') return 'filing';
  const name = plainName(heading);
  if (OPTION.test(name)) return 'option';
  const core = name.replace(FILLER, '');
  const whole = ROLES.get(name) ?? known(core);
  const [first = '', last = '', ...more] = core.split(' ');
  if (whole !== undefined || more.length > 0 || NOT_THE_KEY.test(first)) return whole;
  // "Spanish word", "Model answer", "Question number"
  if (!/^\p{L}+$/u.test(first) || last.length < 2 || known(last) === undefined) return undefined;
  return ROLES.get(first) === 'side' && known(last) === 'front' ? 'side' : known(last);
}

function known(word: string): Role | undefined {
  return ROLES.get(word) ?? (word.length > 3 ? ROLES.get(word.replace(/s$/, '')) : undefined);
}

export function plainName(heading: string): string {
  return heading
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/\([^()]*\)|\[[^[\]]*\]|[\u0300-\u036f]/g, '')
    .replace(/[\s_\-:.*]+/g, ' ')
    .trim();
}
