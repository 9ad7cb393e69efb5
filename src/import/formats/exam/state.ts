import type { Skipped } from '../../../core/model/finding.ts';
import { SOURCE_TYPES } from '../../../core/model/question-kinds.ts';
import { found, isRawItem, plainWord, type RawItem, textOf, textsOf } from '../../../quiz/questions/item.ts';
import { listOf } from '../../source-files.ts';

/** A row of the mistake archive or of the confusion log. */
export interface Entry {
  where: string;
  id?: string;
  chapter?: string;
  note?: string;
  isOpen: boolean;
}

const CLOSED = /^[^\p{L}]*(?:corrected|reviewed|resolved|已订正|已复盘|已解决)[^\p{L}]*$/iu;
const MODES = new Map([
  ['fill_gaps', 'fill_gaps'],
  ['查缺补漏', 'fill_gaps'],
  ['from_scratch', 'from_scratch'],
  ['零基础从头讲', 'from_scratch'],
  ['shore_up', 'shore_up --from-chapter N'],
  ['某章起步补弱', 'shore_up --from-chapter N'],
]);
const LANGUAGES: [RegExp, string][] = [
  [/bilingual|双语/i, 'bilingual'],
  [/^zh|chinese|中文/i, 'zh'],
  [/^en|英/i, 'en'],
];
const READ_ELSEWHERE = ['version', 'last_updated', 'mistake_archive', 'confusion_log', 'mode', 'scope', 'language'];
const EXAM = 'lstack proctor start --style exam';

export function entriesIn(state: RawItem, list: string, file: string): Entry[] {
  return listOf(state[list]).map((value, index) => {
    const row = isRawItem(value) ? value : { id: value, note: value };
    return {
      where: `${file}, ${list} ${index + 1}`,
      id: textOf(row.id),
      chapter: textOf(row.chapter),
      note: textOf(row.note),
      isOpen: !CLOSED.test(textOf(row.status) ?? ''),
    };
  });
}

/** The table under the mistakes' heading of `study_progress.md`: an id, a chapter, remarks, and a status last. */
export function tabledMistakes(text: string, file: string): Entry[] {
  const entries: Entry[] = [];
  let place: 'outside' | 'section' | 'rows' = 'outside';
  for (const [index, line] of text.split('\n').entries()) {
    if (line.startsWith('#')) place = /错题|mistake/i.test(line) ? 'section' : 'outside';
    if (place === 'outside' || !line.startsWith('|')) continue;
    if (/^[\s|:-]+$/.test(line)) place = 'rows';
    else if (place === 'rows') {
      const cells = line.trim().replace(/^\||\|$/g, '');
      const [id = '', chapter, ...rest] = cells.split(/(?<!\\)\|/).map((cell) => cell.trim());
      if (/暂无/.test(id)) continue;
      entries.push({
        where: `${file} line ${index + 1}`,
        id: textOf(id.replace(/^[`[#]+|[`\]]+$/g, '')),
        chapter: textOf(chapter),
        note: textOf(rest.slice(0, -1).join('; ')),
        isOpen: !CLOSED.test(rest.at(-1) ?? ''),
      });
    }
  }
  return entries;
}

/** An import changes none of the vault's settings, so each choice is listed with the way to make it here. */
export function listedChoices(state: RawItem, file: string): Skipped[] {
  const mode = MODES.get(plainWord(textOf(state.mode) ?? ''));
  const scope = plainWord(textsOf(state.scope).join(',')).replaceAll('作业', 'homework');
  const types = SOURCE_TYPES.filter((type) => new RegExp(`(?<!practice_)${type}(?!ple)`).test(scope)).join(',');
  const language = LANGUAGES.find(([words]) => words.test(textOf(state.language) ?? ''))?.[1];
  const ways = {
    mode: `each exam is given its own: ${EXAM} --mode ${mode ?? 'MODE'}`,
    scope: `to keep one here: ${EXAM} --source-type ${types || 'TYPES'} --save-scope`,
    language: `to use it here, set \`language: ${language ?? 'en, zh or bilingual'}\` in lstack.yaml`,
  };
  const listed = Object.entries(ways)
    .filter(([key]) => isSet(state[key]))
    .map(([key, way]) => ({ where: `${file}, ${key}`, why: `${found(state[key])} is not applied; ${way}` }));
  const others = Object.keys(state).filter((key) => !READ_ELSEWHERE.includes(key) && isSet(state[key]));
  if (others.length > 0) listed.push({ where: `${file}, ${others.join(', ')}`, why: 'lstack has no such setting' });
  return listed;
}

function isSet(value: unknown): boolean {
  return typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : textOf(value) !== undefined;
}
