import type { Skipped } from '../../core/model/finding.ts';
import { letterOf } from '../../quiz/marking/choice.ts';
import { cardsAndItems, choiceOf, type ForeignQuestion } from '../choice.ts';
import type { Deck } from '../deck.ts';
import type { Format, Reading, Source } from '../format.ts';
import { openingText, stemOf } from '../source-files.ts';
import { tableText } from './table/text.ts';

export const aiken: Format = { name: 'aiken', label: 'Aiken question bank', recognises, read };

/** A spreadsheet that saves the file again pads its lines with separators. */
const KEY = /^ANSWER\s*[:：]\s*([A-Z](?:\s*[,&]\s*[A-Z])*)(?:[.)].*|[,;\s]*)$/i;
const OPTION = /^([A-Z])[.)]\s*(\S.*)$/i;
const FEEDBACK = /^(?:FEEDBACK|EXPLANATION)\s*:\s*/i;

/** An ordinary note can hold one Aiken question, so the questions must make up a good part of the text. */
function recognises(source: Source): boolean {
  const lines = linesOf(openingText(source)).filter(Boolean);
  const keys = lines.filter(
    (line, at) => KEY.test(line) && lines.slice(Math.max(0, at - 3), at).some((one) => OPTION.test(one)),
  );
  const isNote = lines.some((line) => line === '?' || /^Q\s*:/.test(line));
  return (
    keys.length > 0 && !isNote && (keys.length + lines.filter((line) => OPTION.test(line)).length) * 3 > lines.length
  );
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}

function read(source: Source, { encoding }: Reading): Deck {
  const { text, assumed } = tableText(source, encoding);
  const lines = linesOf(text);
  const questions: ForeignQuestion[] = [];
  const skipped: Skipped[] = [];
  let start = 0;
  const skip = (why: string): void => void skipped.push({ where: `line ${start + 1}`, why });
  const unanswered = 'the question has no line such as "ANSWER: B"';
  for (const [at, line] of lines.entries()) {
    if (at < start) continue;
    if (at === start && (line === '' || /^#+ /.test(line))) start++;
    const key = KEY.exec(line)?.[1];
    const block = key === undefined && lines[at - 1] !== '' ? [] : lines.slice(start, at).filter(Boolean);
    const first = block.findLastIndex((one, place) => place > 0 && OPTION.exec(one)?.[1]?.toUpperCase() === 'A');
    if (key === undefined) {
      if (first < 0 || line === '' || OPTION.test(line)) continue;
      skip(unanswered);
      start = at;
      continue;
    }
    const options = first < 0 ? [] : optionsIn(block.slice(first));
    const right = (key.toUpperCase().match(/[A-Z]/g) ?? []).map((letter) => letter.charCodeAt(0) - 65);
    const feedback = FEEDBACK.test(lines[at + 1] ?? '') ? lines[at + 1]?.replace(FEEDBACK, '') : undefined;
    const question = block.slice(0, first).join('\n');
    if (options.length < 2) skip('the question needs options, each on a line that begins with "A.", "B." and so on');
    else if (right.some((place) => place >= options.length)) skip(`its answer, ${key}, is none of its options`);
    else questions.push(choiceOf({ where: `line ${start + 1}`, question, options, right, extra: feedback }));
    start = at + (feedback === undefined ? 1 : 2);
  }
  if (lines.slice(start).some(Boolean)) skip(unanswered);
  return {
    title: stemOf(source.name),
    topics: [{ path: [], ...cardsAndItems(questions) }],
    media: [],
    skipped,
    assumed,
  };
}

/** The options; none if their letters are out of order. A line with no letter continues the option above it. */
function optionsIn(lines: readonly string[]): string[] {
  const options: string[] = [];
  for (const line of lines) {
    const [, letter, text = ''] = OPTION.exec(line) ?? [];
    if (letter === undefined) options.push(`${options.pop()} ${line}`);
    else if (letter.toUpperCase() === letterOf(options.length)) options.push(text);
    else return [];
  }
  return options;
}
