import { posix } from 'node:path';
import { nameKey } from '../../core/natural-order.ts';
import { linkResolver } from '../../lint/resolve-link.ts';
import { retargetLinks } from '../../markdown/links.ts';
import type { Move } from './move.ts';

/** The Markdown of the file at `path`, with links that lead to the same files after the move. */
export type Relink = (path: string, text: string, bodyStart?: number) => string;

const RELATIVE = /^\.\.?\//;
const EXTENSION = /\.md$/i;

/** Every link is checked, as a new name can also capture a link that was meant for another file. */
export function relinker(files: readonly string[], { placeOf }: Move): Relink {
  const before = linkResolver(files);
  const after = linkResolver(files.map(placeOf));

  const retarget = (target: string, isWiki: boolean, from: string): string => {
    const found = before(target, from);
    if (found === null) return target;
    const home = placeOf(from);
    const beside = posix.join(posix.dirname(from), target).replace(/\/$/, '');
    const isBeside = !target.startsWith('/') && [beside, `${beside}.md`].map(nameKey).includes(nameKey(found));
    // The resolver gives a path in a dot folder, or above the vault, in lower case.
    const old = isBeside && /(?:^|\/)\./.test(found) ? beside : found;
    const wanted = placeOf(old);
    if (wanted === old && home === from && after(target, home) === found) return target;
    const path = EXTENSION.test(target) ? wanted : wanted.replace(EXTENSION, '');
    const leads = (spelling: string): boolean => nameKey(after(spelling, home) ?? '') === nameKey(wanted);

    // Outside Obsidian, a Markdown link leads only where its path says.
    if (isBeside && (!isWiki || RELATIVE.test(target))) {
      const way = wayFrom(posix.dirname(home), path) + (target.endsWith('/') ? '/' : '');
      const spelt = (isWiki || target.startsWith('./')) && !RELATIVE.test(way) ? `./${way}` : way;
      return nameKey(spelt) === nameKey(target) ? target : spelt;
    }
    if (leads(target)) return target;
    if (target.startsWith('/')) return `/${path}`;
    const steps = path.split('/');
    const isWhole = [target, `${target}.md`].map(nameKey).includes(nameKey(old));
    const first = isWhole ? 0 : Math.max(0, steps.length - target.split('/').length);
    const endings = steps.slice(0, first + 1).map((_, up) => steps.slice(first - up).join('/'));
    return endings.find(leads) ?? `/${path}`;
  };
  return (path, text, bodyStart = 0) =>
    retargetLinks({ text, bodyStart }, (target, kind) => retarget(target, kind === 'wiki', path));
}

/** `path` may lead above the vault, so both are put as deep as it could climb. */
export function wayFrom(folder: string, path: string): string {
  const base = '/-'.repeat(path.split('/').length);
  return posix.relative(`${base}/${folder}`, `${base}/${path}`) || '.';
}
