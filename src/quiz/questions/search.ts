import { isKeptId, ownIdOf } from '../../core/model/card-id.ts';
import { daysBetween } from '../../core/model/day.ts';
import { IMPORT_MARK, type Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import { composed } from '../../core/natural-order.ts';
import { parseQuery, type Query, type Term } from '../../core/search/query.ts';
import { unescaped, wildcardTest } from '../../core/search/wildcards.ts';
import { runningText, splitWordPattern, withoutHyphens } from '../../markdown/body/phrases.ts';
import { asTyped } from '../../markdown/cards/escapes.ts';
import { rubySpellings } from '../../markdown/cards/ruby.ts';
import { withoutSpeech } from '../../markdown/cards/speech.ts';
import { type CardMemory, daysToDue, isLeech, recallOf, withPluginReview } from '../../progress/card-memory.ts';
import { sinceReset } from '../../progress/card-record.ts';
import { byNode } from '../bank/owners.ts';
import { type CardState, type SearchSources, stateReader } from './card-states.ts';
import { isWithheld } from './standing.ts';

export type { SearchSources };

interface Search extends SearchSources {
  stateOf(question: Question): CardState;
}

type Test = (question: Question) => boolean;

/**
 * The cards that match a query, in the order of the tree and of each note. Suspended and paused cards are among them,
 * and so are bank items, and the terms of a note that has no cards. A bad query is a `usage` error.
 */
export function findCards(sources: SearchSources, query: string): Question[] {
  const test = testOf(parseQuery(query), { ...sources, stateOf: stateReader(sources) });
  const { tree, catalog } = sources;
  const items = byNode(catalog.bankItems());
  const ofNodes = tree.nodes.flatMap((node) => {
    const { questions, terms } = catalog.index.questionsOf(node);
    const stored = questions.concat(items.get(node.id) ?? []);
    return (stored.some(({ id }) => !isKeptId(id)) ? stored : terms.concat(stored)).filter(test);
  });
  return ofNodes.concat(items.get(null)?.filter(test) ?? []);
}

export function tagsOf(question: Question): readonly string[] {
  return question.tags ?? [];
}

function testOf(query: Query, sources: Search): Test {
  if (query.kind === 'term') return termTest(query, sources);
  if (query.kind === 'not') {
    const test = testOf(query.query, sources);
    return (question) => !test(question);
  }
  // Ticked cards come as thousands of `id:` terms, which are looked up together.
  const ids = query.kind === 'or' ? query.queries.flatMap((part) => idIn(part) ?? []) : [];
  const others = ids.length === 0 ? query.queries : query.queries.filter((part) => idIn(part) === undefined);
  const tests = others.map((part) => testOf(part, sources));
  if (ids.length > 0) tests.unshift(idTest(ids));
  if (tests.length === 1 && tests[0]) return tests[0];
  return query.kind === 'and'
    ? (question) => tests.every((test) => test(question))
    : (question) => tests.some((test) => test(question));
}

function termTest(term: Term, sources: Search): Test {
  const { key, value, mistake } = term;
  if (key === null) return inText(phraseTest(value));
  const make = KEYS.get(key);
  if (make === undefined) {
    const known = [...KEYS.keys()].map((name) => `${name}:`).join(' ');
    throw mistake(`there is no ${key}: to search by. Use one of ${known} or write \\: to find a colon.`);
  }
  if (value === '') throw mistake('nothing follows the colon. Write the value straight after it, with no space.');
  return make(term, sources);
}

const KEYS = new Map<string, (term: Term, sources: Search) => Test>([
  ['tag', tagTest],
  ['deck', deckTest],
  ['is', stateTest],
  ['prop', propertyTest],
  ['front', ({ value }) => wholeSide(value, 'prompt')],
  ['back', ({ value }) => wholeSide(value, 'answer')],
  ['w', ({ value }) => inText(wildcardTest(value, '(?<![\\p{L}\\p{N}])', '(?![\\p{L}\\p{N}])'))],
  ['nc', accentlessTest],
  ['id', ({ value }) => idTest([value])],
]);

function inText(matches: (text: string) => boolean): Test {
  const isIn = (text: string): boolean => rubySpellings(asTyped(text)).some(matches);
  return ({ prompt, answer, context, explanation, options }) =>
    isIn(prompt) ||
    (answer !== null && isIn(answer)) ||
    (context !== undefined && isIn(context)) ||
    (explanation !== undefined && isIn(explanation)) ||
    (options?.some(isIn) ?? false);
}

/** Finds a value as it is written. Several words are also found as they read, across markup and hyphens. */
function phraseTest(value: string): (text: string) => boolean {
  const isWritten = wildcardTest(value);
  const phrase = withoutHyphens(value);
  if (!/[ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(phrase)) return isWritten;
  const isRead = wildcardTest(phrase);
  // Most cards lack the longest word, and are spared the slower test. These letters have one Unicode form.
  const words = composed(phrase).match(/[a-z\dа-ик-я]+|\p{sc=Han}+/giu) ?? [];
  const longest = splitWordPattern(words.reduce((most, word) => (word.length > most.length ? word : most), ''));
  return (text) => isWritten(text) || (longest.test(text) && isRead(runningText(text)));
}

function wholeSide(value: string, side: 'prompt' | 'answer'): Test {
  const matches = wildcardTest(value, '^', '$');
  return (question) => {
    const text = question[side] ?? '';
    return matches(text) || rubySpellings(withoutSpeech(asTyped(text))).some(matches);
  };
}

function accentlessTest({ value }: Term): Test {
  const plain = (text: string): string => text.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
  const isIn = wildcardTest(plain(value));
  return inText((text) => isIn(plain(text)));
}

/** The value of a query that is one `id:` term. */
function idIn(query: Query): string | undefined {
  if (query.kind === 'term') return query.key === 'id' && query.value !== '' ? query.value : undefined;
  const [only, second] = query.kind === 'not' ? [] : query.queries;
  return only && !second ? idIn(only) : undefined;
}

/** Each value is a question's whole id, or its id within its note. */
function idTest(values: readonly string[]): Test {
  const wanted = values.map((value) => unescaped(value));
  const whole = new Set(wanted.filter((id) => id.includes('#')));
  const own = new Set(wanted.filter((id) => !id.includes('#')));
  return ({ id }) => whole.has(id) || (own.size > 0 && own.has(ownIdOf(id)));
}

/** A tag's children are set off by `::` in Anki, and by `/` in Obsidian. A `#` in front is optional. */
function tagTest({ value }: Term): Test {
  if (value.toLowerCase() === 'none') return (question) => tagsOf(question).length === 0;
  const matches = wildcardTest(value.replace(/^#(?=[^*])/, ''), '^#?', '(?:$|::|/)');
  return (question) => tagsOf(question).some(matches);
}

/** A deck is a node with all below it. It is named by its id, or by the end of its path of titles, as in `Japanese::Verbs`. */
function deckTest({ value }: Term, { tree }: SearchSources): Test {
  const isNamed = wildcardTest(value, '(?:^|::)', '$');
  const paths = new Map<Node | undefined, string>();
  const inside = new Set<string | null | undefined>();
  for (const node of tree.nodes) {
    const parent = tree.parentOf(node);
    const path = parent ? `${paths.get(parent)}::${node.title}` : node.title;
    paths.set(node, path);
    const source = [node.properties[IMPORT_MARK] ?? node.id].flat().join('::');
    if (inside.has(parent?.id) || [node.id, path, source].some(isNamed)) inside.add(node.id);
  }
  return ({ node }) => inside.has(node);
}

export function memoryIn({ totals, today }: SearchSources, { id, plugin_review }: Question): CardMemory | undefined {
  const record = totals.cards.get(id);
  return withPluginReview(record?.memory, sinceReset(record, plugin_review), today);
}

function stateTest({ value, mistake }: Term, sources: Search): Test {
  const { totals, today, stateOf } = sources;
  const isDue: Test = (question) => {
    const [due, , suspended] = stateOf(question);
    return due !== null && due <= today && !suspended && !isWithheld(question, totals);
  };
  const states = new Map<string, Test>([
    ['due', isDue],
    ['new', (question) => stateOf(question)[0] === null],
    ['learn', (question) => memoryIn(sources, question)?.missed === true],
    ['review', (question) => stateOf(question)[0] !== null],
    ['suspended', (question) => stateOf(question)[2]],
    ['leech', (question) => isLeech({ lapses: stateOf(question)[1] }, tagsOf(question))],
  ]);
  const test = states.get(value.toLowerCase());
  if (test) return test;
  throw mistake(`there is no such state. Use one of ${[...states.keys()].map((name) => `is:${name}`).join(', ')}.`);
}

const COMPARISON = /^([a-z]+)(<=|>=|!=|=|<|>)(-?(?:\d+\.?\d*|\.\d+))$/;

/** A new card has no lapses, and none of the other numbers: no comparison of those finds it. */
function propertyTest({ value, mistake }: Term, sources: Search): Test {
  const { today, stateOf } = sources;
  const { retention } = sources.settings.scheduling;
  type Measure = (question: Question) => number | undefined;
  const ofMemory =
    (measure: (memory: CardMemory) => number): Measure =>
    (question) => {
      const memory = memoryIn(sources, question);
      return memory && measure(memory);
    };
  const daysLeft: Measure = (question) => {
    const [due] = stateOf(question);
    return due === null ? undefined : daysBetween(today, due);
  };
  const properties = new Map<string, Measure>([
    ['lapses', (question) => stateOf(question)[1]],
    ['due', daysLeft],
    ['ivl', ofMemory((memory) => daysToDue(memory, memory.lastAsked, retention))],
    ['s', ofMemory(({ stability }) => stability)],
    // Anki searches FSRS's difficulty of 1 to 10 as 0 to 1.
    ['d', ofMemory(({ difficulty }) => (difficulty - 1) / 9)],
    ['r', ofMemory((memory) => recallOf(memory, today))],
  ]);
  const [, name = '', sign = '', number] = COMPARISON.exec(value.toLowerCase()) ?? [];
  const measure = properties.get(name);
  if (measure === undefined) {
    const names = [...properties.keys()].join(', ');
    throw mistake(`expected one of ${names}, then one of < <= = != >= >, then a number, as in prop:lapses>3.`);
  }
  const limit = Number(number);
  const holds = (own: number): boolean =>
    sign === '!=' ? own !== limit : sign.includes(own < limit ? '<' : own > limit ? '>' : '=');
  return (question) => {
    const own = measure(question);
    return own !== undefined && holds(own);
  };
}
