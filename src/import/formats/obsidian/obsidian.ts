import { counted, someOf } from '../../../core/counted.ts';
import { LstackError } from '../../../core/errors.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { withWikilinks } from '../../../markdown/body/replace-links.ts';
import type { Deck, Topic } from '../../deck.ts';
import type { Format, Reading, Source } from '../../format.ts';
import { NOTE, stemOf } from '../../source-files.ts';
import { gatherCards } from './cards.ts';
import { Relinker } from './links.ts';
import { type NoteFile, noteFolderOf } from './notes.ts';
import { namesOf, pathsOf, type Titled } from './places.ts';
import { headOf } from './properties.ts';
import { proseIn } from './prose.ts';

export const obsidian: Format = {
  name: 'obsidian',
  label: 'Obsidian notes',
  recognises: ({ files }) => files.some((file) => NOTE.test(file)),
  read: async (source, reading) => readNotes(source, reading),
};

interface ReadNote extends Titled {
  topic: Omit<Topic, 'path'>;
  remarks: string[];
}

function readNotes(source: Source, { progress }: Reading): Deck {
  const skipped: Skipped[] = [];
  const noteFolder = noteFolderOf(source, skipped);
  if (noteFolder.notes.length === 0) {
    const [first] = skipped;
    const reason = first ? `${first.where}: ${first.why}` : 'Expected files that end in .md';
    throw new LstackError('unreadable', `${source.name} holds no note that can be imported. ${reason}.`);
  }
  const relinker = new Relinker(noteFolder.vault, namesOf(noteFolder.notes.map(({ path }) => path)));
  const notes = noteFolder.notes.map((note, done) => {
    progress(done, noteFolder.notes.length);
    return readNote(note, relinker);
  });
  for (const { file, remarks } of notes) if (remarks.length > 0) skipped.push({ where: file, why: remarks.join('; ') });
  const unused = [...noteFolder.attachments].filter(([path]) => !relinker.media.has(path)).map(([, file]) => file);
  if (unused.length > 0) skipped.push({ where: source.name, why: `files that no note links to: ${someOf(unused, 4)}` });

  const name = source.kind === 'file' ? stemOf(source.name) : source.name;
  const paths = pathsOf(notes, name);
  const top = notes.find(({ file }) => paths.get(file)?.length === 0);
  const topics = notes.map(({ file, topic }) => ({ ...topic, path: paths.get(file) ?? [] }));
  return { title: top?.heading ?? name, topics, media: [...relinker.media.values()], skipped };
}

function readNote({ file, path, text: written, syntax }: NoteFile, relinker: Relinker): ReadNote {
  const head = headOf(written);
  const { bodyStart } = head;
  const { text, remarks: lostLinks } = relinker.relink(written, bodyStart, path);
  const { cards, scheduled, rest, remarks: brokenCards } = gatherCards(file, { text, bodyStart }, syntax);
  const prose = proseIn(rest, text.slice(bodyStart), syntax);
  const properties = withWikilinks(head.properties, (value) => relinker.relinkProperty(value, path));
  const tags = [...new Set([...head.tags, ...prose.tags])];
  const comments = text.split('<!--SR:').length - prose.text.split('<!--SR:').length;
  const schedules = comments - scheduled;
  const unscheduled = `${counted(schedules, 'scheduling comment gives', 'scheduling comments give')} no card a due day`;
  return {
    file,
    heading: prose.heading,
    topic: {
      name: relinker.nameOf(`/${path}`, path) ?? stemOf(file),
      prose: [prose.text, head.unread].filter((part) => part !== '').join('\n\n'),
      properties: tags.length > 0 ? { ...properties, tags } : properties,
      prereqs: head.prereqs.map((target) => relinker.nameOf(target, path) ?? target),
      cards,
      items: [],
    },
    remarks: [...(schedules > 0 ? [unscheduled] : []), ...head.remarks, ...brokenCards, ...lostLinks],
  };
}
