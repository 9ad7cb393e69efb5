import type { Node } from '../core/node.ts';
import { inlineText } from './inline-text.ts';

/** Everything else stays as it is: Obsidian does not decode `%26` and its like, and CJK names stay readable. */
const UNSAFE_IN_A_LINK = /[\s\p{Cc}"#%()*:<>?[\\\]^`|]|&(?=\w{1,32};)/gu;
const PLAIN_PATH = /^[\w./-]*$/;

/** Where a file under `kb/` is, seen from a view. */
export function addressOf(path: string): string {
  const address = path.slice('kb/'.length);
  return PLAIN_PATH.test(address) ? address : address.replace(UNSAFE_IN_A_LINK, percentEncode);
}

/** `[Title](path)`, safe in a table cell, a heading or a list. */
export function linkTo({ title, id, path }: Pick<Node, 'title' | 'id' | 'path'>): string {
  return `[${inlineText(title.trim() || id)}](${addressOf(path)})`;
}

function percentEncode(character: string): string {
  const encoded = encodeURIComponent(character);
  return encoded === character ? `%${character.charCodeAt(0).toString(16).toUpperCase()}` : encoded;
}
