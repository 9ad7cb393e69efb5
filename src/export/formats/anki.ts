import type { Skipped } from '../../core/model/finding.ts';
import { basename } from '../../core/model/paths.ts';
import { cardsToExport, type ExportedCard } from '../cards.ts';
import type { Export, Exported, ExportSource } from '../format.ts';
import { tabSeparated } from '../spreadsheet.ts';
import { ankiCloze, ankiHtml, type MediaName } from './anki-html.ts';

const HEADER = ['separator:tab', 'html:true', 'guid column:1', 'notetype column:2', 'deck column:3', 'tags column:6'];
const FORMS = ['one-way', 'two-way', 'cloze'];
/** Anki finds a note type by its name, which is in the language that its profile was made in. */
const ENGLISH_TYPES = ['Basic', 'Basic (and reversed card)', 'Cloze'];

export const ankiExport: Export = {
  name: 'anki',
  extensions: ['.txt', '.tsv'],
  unit: 'note',
  advice:
    'In Anki, choose File > Import. Importing a later export updates the same notes. If your Anki is not in English, give --note-types.',
  write,
};

function write(source: ExportSource): Exported {
  const { cards, skipped } = cardsToExport(source);
  const media = new Map<string, string>();
  const rows = cards.map((card) => {
    const mediaName = mediaNamer(card, source, media, skipped);
    const extra = card.extra && ankiHtml(card.extra, mediaName);
    const form = FORMS.indexOf(card.form);
    const type = card.noteType ?? (source.noteTypes[form] || ENGLISH_TYPES[form]) ?? '';
    const fields =
      card.form === 'cloze'
        ? [ankiCloze(card.pieces, mediaName), extra]
        : [ankiHtml(card.front, mediaName), ankiHtml(card.back, mediaName) + (extra && `<br><br>${extra}`)];
    const tags = card.tags.map((tag) => tag.replaceAll('/', '::')).join(' ');
    return tabSeparated([card.guid, type, card.deck.join('::'), ...fields, tags]);
  });
  const lines = [...HEADER.map((line) => `#${line}`), ...rows];
  return { text: `${lines.join('\n')}\n`, count: rows.length, skipped, media: [...media.values()] };
}

/** `media` holds the path that each name stands for. */
function mediaNamer(
  card: ExportedCard,
  { follow }: ExportSource,
  media: Map<string, string>,
  skipped: Skipped[],
): MediaName {
  return (target) => {
    const path = follow(target, card.from);
    const name = basename(path ?? target);
    const holder = media.get(name) ?? path;
    const where = `${target} in ${card.from || 'a bank'}`;
    if (path === null) skipped.push({ where, why: 'the vault has no such file, so the card will lack it' });
    else if (holder === path) media.set(name, path);
    else skipped.push({ where, why: `Anki has one media folder, and ${holder} has the same name. Rename one` });
    return name;
  };
}
