import { BELTS } from '../../core/model/belt.ts';
import { isKeptId, questionId } from '../../core/model/card-id.ts';
import type { Asset, Question } from '../../core/model/question.ts';
import { SOURCE_TYPES, SOURCES, TEXT_STATUSES } from '../../core/model/question-kinds.ts';
import { uniqueTags } from '../../core/model/tags.ts';
import { type ItemFault, isRawItem, type RawItem, readItem, textOf, textsOf } from '../questions/item.ts';
import { chapterNumber, FieldReader, withPlainKeys } from './fields.ts';
import type { Owners } from './owners.ts';

/** What reading an item needs to know of the vault. */
export interface BankContext {
  file: string;
  owners: Owners;
  /** Where the file that an item names is in the vault; null unless it can be read there. */
  findAsset: (written: string) => string | null;
}

const ANSWER_ROLES = ['answer_context', 'worked_solution'];
const ROLES = ['question_context', 'figure', 'diagram', 'table', ...ANSWER_ROLES];

/** The question, or all that is wrong with the item. */
export function readBankItem(item: RawItem, { file, owners, findAsset }: BankContext): Question | ItemFault[] {
  const read = new FieldReader(item);
  const id = textOf(item.id) ?? read.refuse('id', 'a name or number that no other item of the file has') ?? '';
  const content = readItem(item);
  if ('problem' in content) read.faults.push(content);
  const chapters = [read.text('chapter'), read.text('phase')].filter((chapter) => chapter !== undefined);
  const stated = read.word('source', SOURCES) ?? 'unknown';
  const tags = uniqueTags(textsOf(item.tags));
  const facts = {
    node: ownerOf(item, chapters, { file, owners }, read),
    belt: read.word('belt', BELTS),
    difficulty: read.difficulty(),
    marks: marksIn(item.marks),
    ...(tags.length > 0 && { tags }),
    bank: {
      id,
      file,
      chapters: [...new Set(chapters.map(chapterNumber).filter((number) => number !== undefined))],
      source: read.flag('ai_generated') && stated !== 'mixed' ? 'ai_generated' : stated,
      source_type: read.word('source_type', SOURCE_TYPES),
      source_file: read.text('source_file'),
      source_pages: read.pages('source_pages'),
      answer_source_file: read.text('answer_source_file'),
      answer_source_pages: read.pages('answer_source_pages'),
      knowledge_points: textsOf(item.knowledge_points),
      difficulty_reason: textOf(item.difficulty_reason),
      needs_assets: read.flag('requires_assets') || read.flag('maybe_requires_assets'),
      text_status: read.word('question_text_status', TEXT_STATUSES) ?? 'full',
      assets: assetsIn(item.assets, findAsset, read),
    },
  };
  if ('problem' in content || read.faults.length > 0) return read.faults;
  return Object.assign(content, facts, { id: questionId(file, id), origin: 'bank' as const });
}

function ownerOf(
  item: RawItem,
  chapters: readonly string[],
  { file, owners }: Omit<BankContext, 'findAsset'>,
  read: FieldReader,
): string | null {
  if (item.node === undefined || item.node === null || item.node === '') return owners.ofChapter(chapters)?.id ?? null;
  // YAML may have read an unquoted wikilink as a list in a list.
  const [name, ...more] = textsOf([item.node].flat(2));
  const [node, rival] = name === undefined || more.length > 0 ? [] : owners.named(name);
  // The learner did not write a kept question's `node`, so it is no fault of theirs when that note is renamed or is no topic.
  if (node === undefined && isKeptId(file)) return null;
  if (node === undefined) read.refuse('node', 'the id or title of a topic');
  else if (rival !== undefined) read.refuse('node', `an id, as that is the title of both ${node.id} and ${rival.id}`);
  return node?.id ?? null;
}

function assetsIn(listed: unknown, findAsset: BankContext['findAsset'], read: FieldReader): Asset[] {
  if (listed === undefined || listed === null || listed === '') return [];
  return [listed].flat().flatMap((one: unknown): Asset[] => {
    const asset = isRawItem(one) ? withPlainKeys(one) : {};
    const written = textOf(asset.path);
    // A guessed role could show the solution beside the question.
    const role = new FieldReader(asset).word('role', ROLES);
    if (written === undefined || role === undefined) {
      return read.refuse('assets', `each with a path, and a role among ${ROLES.join(', ')}`) ?? [];
    }
    const path = findAsset(written);
    const side = ANSWER_ROLES.includes(role) ? 'answer' : 'question';
    return [{ path: path ?? written, side, caption: textOf(asset.caption), ok: path !== null }];
  });
}

/** Reads `4` or `4 marks`. Anything else is the bank's own note, and must not keep the item from being asked. */
function marksIn(value: unknown): number | undefined {
  const marks = Number.parseFloat(textOf(value)?.normalize('NFKC').replace(',', '.') ?? '');
  return marks > 0 && Number.isFinite(marks) ? marks : undefined;
}
