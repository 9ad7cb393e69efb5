import { html } from 'hono/html';
import type { LookedUp } from '../../../actions/look/look-up.ts';
import { isFreeToRead, readWhole } from '../../../actions/look/read-whole.ts';
import type { Context } from '../../../vault/context.ts';
import { wholeNoteFold } from '../../answer-fold.ts';
import type { Html } from '../../layout.ts';
import { renderNote } from '../../markdown/render.ts';
import type { Site } from '../../site.ts';

const NO_TEXT = 'This note has no text yet.';

/** The note's own text. Its clozes show gaps where the answers would spoil a test. */
export function proseSection(node: LookedUp, context: Context, site: Site): Html {
  if (node.is_folder) return proseHtml(node, context, 'This is a folder, with no note of its own.');
  // A note of cards alone lacks nothing.
  const empty = node.deck || node.questions.length > 0 ? null : NO_TEXT;
  if (!node.has_gaps || node.in_quiz) return proseHtml(node, context, empty);
  if (isFreeToRead(node)) return wholeProse(readWhole(context, { node: node.id }), context, site);
  return html`${wholeNoteFold(node.id, node.today)}${proseHtml(node, context, NO_TEXT)}`;
}

export function wholeProse(note: ReturnType<typeof readWhole>, context: Context, site: Site): Html {
  site.figures.release(note.files);
  return proseHtml(note, context, NO_TEXT);
}

function proseHtml(
  { title, path, prose }: Pick<LookedUp, 'title' | 'path' | 'prose'>,
  context: Context,
  empty: string | null,
): Html {
  // The page's heading is the note's own first one.
  const [first = '', ...rest] = prose.split('\n');
  const isTitle = first.startsWith('# ') && first.slice(2).trim() === title;
  return renderNote(isTitle ? rest.join('\n') : prose, { from: path, context }, empty);
}
