import type { Node } from '../core/model/node.ts';
import { rebaseLinks } from '../markdown/body/links.ts';
import { Scanner } from '../markdown/scan/scanner.ts';
import { maskOf } from '../markdown/scan/spans.ts';

const HTML_TAGS =
  'a|abbr|audio|b|br|center|code|del|details|div|em|font|hr|i|iframe|img|ins|kbd|li|mark|ol|p|pre|s|small|source|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul|video';

/** A `<` that opens neither real HTML, nor an address, nor a link's destination, as in `List<T>`; or an open comment. */
const HIDES_TEXT = new RegExp(
  String.raw`(?<!\\|\]\(|\]: )<(?=[A-Za-z!?])(?!(?:${HTML_TAGS})[\s/>]|[\w.+-]{1,64}[:@][^\s:])|(?<=%)%`,
  'g',
);
const MAY_HIDE_TEXT = /<|%%/;
const MAY_LINK = /[[<]/;

/** A node's own Markdown as it must be written in a view: its links lead where they did, and no word is hidden. */
export function carried(markdown: string, node: Node, viewPath: string): string {
  const rebased = MAY_LINK.test(markdown) ? rebaseLinks(markdown, node.path, viewPath) : markdown;
  return MAY_HIDE_TEXT.test(rebased) ? withNothingHidden(rebased) : rebased;
}

function withNothingHidden(markdown: string): string {
  const scanner = new Scanner(markdown, { start: 0, end: markdown.length, line: 1 });
  let shown = '';
  let at = 0;
  while (scanner.next()) {
    if (scanner.kind !== 'text' && scanner.kind !== 'heading') continue;
    for (const { index } of maskOf(markdown.slice(scanner.start, scanner.after)).matchAll(HIDES_TEXT)) {
      shown += `${markdown.slice(at, scanner.start + index)}\\`;
      at = scanner.start + index;
    }
  }
  return shown + markdown.slice(at);
}
