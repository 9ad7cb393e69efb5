import { LstackError } from '../../../core/errors.ts';
import { listAt } from '../../../core/list-at.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { sortNaturally } from '../../../core/natural-order.ts';
import { found, textOf } from '../../../quiz/questions/item.ts';
import type { Deck, ForeignItem, Review, Topic } from '../../deck.ts';
import type { Format, Source } from '../../format.ts';
import { loneJson, objectIn, requiredText } from '../../source-files.ts';
import { Chapters, readPages } from './chapters.ts';
import { Assets, readItems } from './items.ts';
import { type Entry, entriesIn, listedChoices, tabledMistakes } from './state.ts';

export const exam: Format = {
  name: 'exam',
  label: 'Exam workspace',
  recognises(source): boolean {
    if (source.kind === 'file') {
      const text = loneJson(source);
      return /^quiz_bank\.json$/i.test(source.name) || (text.startsWith('[') && /"question"\s*:/i.test(text));
    }
    const { bank, state, progress, pages } = layoutOf(source);
    return bank !== undefined || (pages.length > 0 && (state ?? progress) !== undefined);
  },
  read: async (source) => readWorkspace(source),
};

export function readWorkspace(source: Source): Deck {
  const { bank, state, progress, pages } = layoutOf(source);
  if (bank === undefined && pages.length === 0) {
    const problem = `${source.name} holds neither references/quiz_bank.json nor references/wiki/`;
    throw new LstackError('unreadable', `${problem}. Name the workspace's own folder.`);
  }
  const skipped: Skipped[] = [];
  const assets = new Assets(source);
  const chapters = new Chapters(readPages(source, pages, assets, skipped));
  const items = bank === undefined ? new Map<string, ForeignItem>() : readItems(source, bank, assets, skipped);
  for (const one of items.values()) chapters.of(textOf(one.item.chapter) ?? textOf(one.item.phase)).items.push(one);
  if (state !== undefined) {
    const fields = objectIn(source, state);
    carryMistakes(entriesIn(fields, 'mistake_archive', state), items, chapters, skipped);
    carryConfusions(entriesIn(fields, 'confusion_log', state), chapters, skipped);
    skipped.push(...listedChoices(fields, state));
  } else if (progress !== undefined) {
    carryMistakes(tabledMistakes(requiredText(source, progress), progress), items, chapters, skipped);
  }
  const { media } = assets;
  const used = new Set([bank, state, ...pages, ...media.map(({ name }) => name)]);
  for (const file of source.files.filter((one) => !used.has(one))) {
    const why =
      file === progress ? 'only open mistakes carry over' : 'it is no wiki page, and no page or item shows it';
    skipped.push({ where: file, why });
  }
  return { title: titleOf(source), topics: chapters.topics, media, skipped };
}

function titleOf({ name }: Source): string {
  const words = name.replace(/\.json$/i, '').replaceAll('_', ' ');
  return /^(?:quiz bank|references)$/i.test(words) ? 'Exam questions' : words;
}

function carryMistakes(
  mistakes: readonly Entry[],
  items: ReadonlyMap<string, ForeignItem>,
  chapters: Chapters,
  skipped: Skipped[],
): void {
  for (const { where, id, chapter, note, isOpen } of mistakes) {
    const item = items.get(id ?? '');
    const miss: Review = { at: null, correct: false, note };
    if (!isOpen) skipped.push({ where, why: `the mistake on ${found(id ?? note)} is closed` });
    else if (item !== undefined) item.reviews = [...(item.reviews ?? []), miss];
    else {
      const topic = chapters.of(chapter);
      topic.reviews = [...(topic.reviews ?? []), { ...miss, note: note ?? id }];
      const why = `${found(id ?? note)} is no item of the bank, so it counts only as a miss on ${topic.path[0]}`;
      skipped.push({ where, why });
    }
  }
}

function carryConfusions(confusions: readonly Entry[], chapters: Chapters, skipped: Skipped[]): void {
  const open = new Map<Topic, string[]>();
  for (const { where, chapter, note, isOpen } of confusions) {
    if (!isOpen || note === undefined) {
      skipped.push({ where, why: isOpen ? 'it has no note' : 'it is closed' });
      continue;
    }
    const topic = chapters.of(chapter);
    listAt(open, topic).push(`- ${note.replace(/\s*\n\s*/g, ' ')}`);
  }
  for (const [topic, lines] of open) {
    topic.prose = [topic.prose, '## Open questions', lines.join('\n')].filter(Boolean).join('\n\n');
  }
}

/** The files of a workspace, any of which may be missing. */
interface WorkspaceFiles {
  bank?: string;
  state?: string;
  /** Workspaces from before `study_state.json` keep their mistakes here. */
  progress?: string;
  pages: string[];
}

/** The source is a workspace, its `references/` folder, or its bank. */
function layoutOf({ kind, name, files }: Source): WorkspaceFiles {
  if (kind === 'file') return { bank: name, pages: [] };
  const named = (wanted: string): string | undefined => files.find((file) => file.toLowerCase() === wanted);
  const pages = files.filter((file) => /^(?:references\/)?wiki\/.+\.(?:md|markdown)$/i.test(file));
  return {
    bank: named('references/quiz_bank.json') ?? named('quiz_bank.json'),
    state: named('study_state.json'),
    progress: named('study_progress.md'),
    pages: sortNaturally(pages, (file) => file),
  };
}
