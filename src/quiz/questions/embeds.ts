import type { Question } from '../../core/model/question.ts';
import { rebaseLinks } from '../../markdown/body/links.ts';
import { maskOf } from '../../markdown/scan/spans.ts';

/** The text of a note, or of its heading or `^block`, as a link in the file `from` names it. Null if there is none. */
export type ReadEmbed = (target: string, part: string, from: string) => { path: string; text: string } | null;

const EMBED = /!\[\[[^[\]\n]{1,300}\]\]/g;
const BLOCK_ID = /(?:^| )\^[A-Za-z\d-]+$/gm;
/** The most characters of embedded text that one question keeps. */
const MOST_EMBEDDED = 4000;

/** The text behind each `![[embed]]` of a question in the file `from`. Undefined if the question embeds no text. */
export function embedsOf(question: Question, from: string, read: ReadEmbed): Question['embeds'] {
  const { prompt, answer, explanation, accepted = [], also_right = [] } = question;
  const written = [prompt, answer ?? '', ...accepted, ...also_right, explanation ?? ''].flatMap(embedsIn);
  const embeds = new Map<string, string>();
  let room = MOST_EMBEDDED;
  // The loop appends nested embeds to `written`, and so visits those too.
  for (const embed of written) {
    if (embeds.has(embed) || room <= 0) continue;
    const [target = '', ...parts] = (embed.slice(3, -2).split('|')[0] ?? '').split('#');
    const note = read(target.trim() || from, parts.at(-1)?.trim() ?? '', from);
    const text = note && rebaseLinks(note.text, note.path, from).replace(BLOCK_ID, '').trim();
    if (!text) continue;
    const kept = text.length > room ? `${text.slice(0, room).replace(/[\ud800-\udbff]$/, '')}…` : text;
    embeds.set(embed, kept);
    room -= kept.length;
    written.push(...embedsIn(kept));
  }
  return embeds.size > 0 ? Object.fromEntries(embeds) : undefined;
}

/** One of the question's texts, with what it embeds written out. Each embed is written once, so a loop ends. */
export function withEmbeds(text: string, { embeds }: Pick<Question, 'embeds'>): string {
  if (embeds === undefined) return text;
  const left = new Map(Object.entries(embeds));
  const expanded = (outer: string): string =>
    outer.replace(EMBED, (embed) => {
      const inner = left.get(embed);
      if (inner === undefined) return embed;
      left.delete(embed);
      return inner.includes('\n') && outer.trim() !== embed ? `\n\n${expanded(inner)}\n\n` : expanded(inner);
    });
  return expanded(text).trim();
}

function embedsIn(text: string): string[] {
  if (!text.includes('![[')) return [];
  return [...maskOf(text).matchAll(EMBED)].map(({ 0: found, index }) => text.slice(index, index + found.length));
}
