import {
  type GIFTQuestion,
  type Numerical,
  type NumericalFormat,
  parse,
  type TextChoice,
  type TextFormat,
} from 'gift-pegjs';
import { listAt } from '../../core/list-at.ts';
import type { Skipped } from '../../core/model/finding.ts';
import { cardsAndItems, choiceOf, type ForeignQuestion } from '../choice.ts';
import type { Deck } from '../deck.ts';
import type { Format, Reading, Source } from '../format.ts';
import { htmlToMarkdown } from '../html/html.ts';
import { openingText, stemOf } from '../source-files.ts';
import { HTML } from './anki-text.ts';
import { tableText } from './table/text.ts';

export const gift: Format = { name: 'gift', label: 'GIFT question bank', recognises, read };

const ANSWERS = /(?<![\\{])\{\s*(?:[=~]|#\s*[-=\d]|(?:T|F|TRUE|FALSE)\s*[#}])/i;
/** A question's title, its text, its answers without their braces, and more text. */
const PARTS = /^(\s*::(?:\\.|[^\\])*?::)?((?:\\.|[^\\{])*)(?:\{((?:\\.|[^\\}])*)\}(.*))?$/s;
/** Moodle puts these in front of every category's path. */
const SYSTEM_CATEGORY = /^(?:\$\w+\$|top|Default for .*)$/;

function recognises(source: Source): boolean {
  const blocks = blocksOf(openingText(source)).filter(({ text }) => !text.startsWith('$CATEGORY'));
  // In a table or a note, braces can belong to TeX and not to a question.
  const asked = blocks.filter(
    ({ text }) => ANSWERS.test(text.replace(/\$[^$\n]*\$|`[^`\n]*`/g, '')) && text.split(/(?<!\\)\{/).length < 4,
  );
  return (
    (source.kind === 'file' && /\.gift$/i.test(source.name)) || (asked.length > 0 && asked.length * 2 >= blocks.length)
  );
}

/** The blocks between blank lines, without comments. */
function blocksOf(whole: string): { line: number; text: string }[] {
  const blocks: { line: number; text: string }[] = [];
  let isOpen = false;
  for (const [at, line] of whole.split('\n').entries()) {
    const text = line.trim();
    if (text.startsWith('//')) continue;
    const last = blocks.at(-1);
    if (text !== '' && isOpen && last) last.text += `\n${line.trimEnd()}`;
    else if (text !== '') blocks.push({ line: at + 1, text });
    isOpen = text !== '' && !text.startsWith('$CATEGORY:');
  }
  return blocks;
}

function read(source: Source, { encoding }: Reading): Deck {
  const { text: whole, assumed } = tableText(source, encoding);
  const byCategory = new Map<string, ForeignQuestion[]>();
  const skipped: Skipped[] = [];
  let category = '';
  for (const { line, text } of blocksOf(whole)) {
    const where = `line ${line}`;
    if (text.startsWith('$CATEGORY:')) {
      category = text.slice('$CATEGORY:'.length);
      continue;
    }
    let parsed: GIFTQuestion | undefined;
    try {
      [parsed] = parse(strict(text));
    } catch {
      const why = String.raw`it is not GIFT. Each question needs one pair of braces and a blank line after it; write \{ \} \= \~ \# in its text`;
      skipped.push({ where, why });
    }
    const made = parsed ? questionsOf(parsed, where) : [];
    if (typeof made === 'string') skipped.push({ where, why: made });
    else if (made.length > 0) listAt(byCategory, category).push(...made);
  }
  const topics = [...byCategory].map(([name, questions]) => ({
    path: name
      .split(/(?<!\/)\/(?!\/)/)
      .map((step) => step.trim().replaceAll('//', '/'))
      .filter((step) => step !== '' && !SYSTEM_CATEGORY.test(step)),
    ...cardsAndItems(questions),
  }));
  return { title: stemOf(source.name), topics, media: [], skipped, assumed };
}

/** Moodle takes a bare `:`, `=` or `#` in a question's text, and the parser wants each escaped. */
function strict(block: string): string {
  const [, title = '', before = '', answers, after = ''] = PARTS.exec(block) ?? [];
  const escaped = (text: string, signs: RegExp): string =>
    text.replace(signs, (sign) => (sign.length > 1 ? sign : `\\${sign}`));
  const prose = (text: string): string => escaped(text, /\\.|[:=~#]/gs);
  const head = (title && `::${prose(title.trim().slice(2, -2))}::`) + prose(before);
  if (answers === undefined) return head;
  // Where each answer has a line of its own, a sign within a line is text.
  const isListed = (answers.match(/^\s*[=~]/gm)?.length ?? 0) > 1;
  const signs = isListed ? /\\.|^\s*[=~](?:.)|[:=]/gm : /\\.|:/gs;
  const inside = /^\s*#/.test(answers)
    ? answers
    : escaped(answers, signs).replace(/^\s*(true|false|t|f)\s*(?=#|$)/i, (word) => word.toUpperCase());
  return `${head}{${inside}}${prose(after)}`;
}

function markdownOf(text: TextFormat | null | undefined): string {
  const written = text?.text ?? '';
  return text?.format === 'html' || (text?.format === 'moodle' && HTML.test(written))
    ? htmlToMarkdown(written).markdown
    : written.trim();
}

/** The block's questions, or the reason that it gives none. */
function questionsOf(parsed: GIFTQuestion, where: string): ForeignQuestion[] | string {
  if (parsed.type === 'Category' || parsed.type === 'Description')
    return 'it has no answers in braces, so it asks nothing';
  if (parsed.type === 'Essay') return 'an essay question has no answer to learn';
  const question = markdownOf(parsed.stem) || (parsed.title ?? '');
  if (/@@PLUGINFILE@@/.test(parsed.stem.text)) return 'it shows a picture that the file does not hold';
  const extraOf = (...texts: string[]): string =>
    [...texts, markdownOf(parsed.globalFeedback)].filter(Boolean).join('\n');
  const card = (front: string, back: string, extra = extraOf()): ForeignQuestion => ({
    where,
    form: 'one-way',
    front,
    back,
    extra,
  });
  if (parsed.type === 'TF')
    return [
      card(`True or false: ${question}`, parsed.isTrue ? 'True' : 'False', extraOf(markdownOf(parsed.trueFeedback))),
    ];
  if (parsed.type === 'Matching') {
    const pairs = parsed.matchPairs.filter(({ subquestion }) => subquestion.text !== '');
    // gift-pegjs leaves its internal escapes in the right half of a matching pair.
    const unescaped = (text: string): string =>
      text.replace(/&&(\d{3});?/g, (_, code: string) => String.fromCharCode(Number(code)));
    return pairs.map(({ subquestion, subanswer }) =>
      card(`${question}\n${markdownOf(subquestion)}`, unescaped(subanswer)),
    );
  }
  if (parsed.type === 'Numerical') {
    const [key] = numbersOf(parsed);
    return key ? [card(question, ...numberSides(key, extraOf))] : 'none of its answers is marked right';
  }
  const shareOf = ({ weight, isCorrect }: TextChoice): number => weight ?? (isCorrect ? 100 : 0);
  // If no option earns full marks, all those that earn some make up the right answer.
  const least =
    parsed.choices.some((choice) => shareOf(choice) === 100) || parsed.type === 'Short' ? 100 : Number.MIN_VALUE;
  const keys = parsed.choices.filter((choice) => shareOf(choice) >= least);
  const [key, ...others] = keys.map(({ text }) => markdownOf(text));
  const extra = extraOf(...keys.map(({ feedback }) => markdownOf(feedback)));
  if (key === undefined) return 'none of its answers is marked right';
  if (parsed.type === 'Short') {
    if (others.length === 0) return [card(question, key, extra)];
    return [
      {
        where,
        item: {
          type: 'fill_blank',
          question,
          answer: key,
          acceptable_answers: others,
          ...(extra && { explanation: extra }),
        },
      },
    ];
  }
  const options = parsed.choices.map(({ text }) => markdownOf(text));
  return [choiceOf({ where, question, options, right: keys.map((one) => parsed.choices.indexOf(one)), extra })];
}

function numbersOf({ choices }: Numerical): NumericalFormat[] {
  if (!Array.isArray(choices)) return [choices];
  return choices
    .filter(({ isCorrect, weight, text }) => (weight ?? (isCorrect ? 100 : 0)) === 100 && 'type' in text)
    .map(({ text }) => text);
}

function numberSides(
  { number, range, numberLow, numberHigh }: NumericalFormat,
  extraOf: (text: string) => string,
): [back: string, extra: string] {
  if (number === undefined) return [`Any number from ${numberLow} to ${numberHigh}`, extraOf('')];
  return [String(number), extraOf(range ? `An answer within ${range} of it is right too.` : '')];
}
