import type { PropertyValue } from '../markdown/edit-frontmatter.ts';
import { lineStart } from '../markdown/lines.ts';
import type { Link } from '../markdown/links.ts';

/** What takes the place of `link` in `text`. In a table, the bar before the label needs an escape. */
export function wikilink(text: string, link: Link, destination: string, label: string): string {
  const bar = /^[> \t]*\|/.test(text.slice(lineStart(text, link.start), link.start)) ? '\\|' : '|';
  return `${link.embed ? '!' : ''}[[${destination}${label === '' || label === destination ? '' : bar + label}]]`;
}

/** The properties, with `change` made to each text that holds a wikilink. */
export function withWikilinks(
  properties: Record<string, PropertyValue>,
  change: (text: string) => string,
): Record<string, PropertyValue> {
  const changed = <Other>(one: string | Other): string | Other =>
    typeof one === 'string' && one.includes('[[') ? change(one) : one;
  return Object.fromEntries(
    Object.entries(properties).map(([key, value]) => [
      key,
      typeof value === 'object' && value !== null ? value.map(changed) : changed(value),
    ]),
  );
}
