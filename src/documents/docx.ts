import { type AnyNode, type Element, isTag } from 'domhandler';
import { type Block, type Document, type DocumentFormat, paged } from './document.ts';
import { all, first, OfficeFile, textIn } from './office.ts';

export const docx: DocumentFormat = { extensions: ['.docx', '.docm'], read };

/** Word leaves this where a page began when the file was saved. */
const PAGE_START = 'w:lastRenderedPageBreak';

async function read(bytes: Uint8Array): Promise<Document> {
  const file = await OfficeFile.open(bytes);
  const main = file.mainPart('word/document.xml');
  const partOf = (type: string): AnyNode[] => file.part(file.partOfType(main, type));
  const styles = new Map(all('w:style', partOf('styles')).map((style) => [style.attribs['w:styleId'], style]));
  const numberOf = numberer(partOf('numbering'));
  const footnotes = new Map(all('w:footnote', partOf('footnotes')).map((note) => [note.attribs['w:id'], note]));
  const body = file.part(main);
  const isLaidOut = first(PAGE_START, body) !== undefined;
  const blocks = paragraphsIn(body).flatMap((paragraph): Block[] => {
    const styleId = settingIn('w:pStyle', paragraph);
    const style = styles.get(styleId);
    const number =
      paragraph.name === 'w:p' ? numberOf(first('w:numPr', paragraph) ?? first('w:numPr', style ?? [])) : '';
    const own = `${number}${textIn(paragraph).trim()}`;
    const notes = all('w:footnoteReference', paragraph).flatMap(({ attribs }) => footnotes.get(attribs['w:id']) ?? []);
    const isHeading = /^(?:heading ?[12]|title)$/i.test(settingIn('w:name', style) ?? styleId ?? '');
    const endsPage = !isLaidOut && all('w:br', paragraph).some(({ attribs }) => attribs['w:type'] === 'page');
    const block = {
      text: [own, ...notes.map((note) => `Footnote: ${textIn(note).trim()}`)].join('\n'),
      heading: isHeading ? own : undefined,
      figure: ['w:drawing', 'w:pict', 'w:object'].some((tag) => first(tag, paragraph)),
      breaks: first(PAGE_START, paragraph) !== undefined,
    };
    const pageBreak = { text: '', breaks: true };
    if (!endsPage) return [block];
    return first('w:br', paragraph) === firstContent(paragraph) ? [pageBreak, block] : [block, pageBreak];
  });
  return paged(blocks, isLaidOut, '\n');
}

function firstContent(paragraph: Element): Element | undefined {
  return all('w:r', paragraph)
    .flatMap(({ children }) => children.filter(isTag))
    .find(({ name }) => name !== 'w:rPr');
}

/** The paragraphs, with each row of a table as one. */
function paragraphsIn(nodes: readonly AnyNode[]): Element[] {
  return nodes
    .filter(isTag)
    .flatMap((node) => (['w:p', 'w:tr'].includes(node.name) ? node : paragraphsIn(node.children)));
}

function settingIn(name: string, within: Element | undefined): string | undefined {
  return first(name, within ?? [])?.attribs['w:val'];
}

/**
 * Computes a list's "3." and "(b)", which Word does not store. A reader needs them to match a problem to its solution.
 */
function numberer(numbering: AnyNode[]): (listed: Element | undefined) => string {
  const shapes = new Map(
    all('w:abstractNum', numbering).map((one) => [one.attribs['w:abstractNumId'], all('w:lvl', one)]),
  );
  const lists = new Map(
    all('w:num', numbering).map((one): [string | undefined, { levels: Element[]; counts: number[] }] => [
      one.attribs['w:numId'],
      { levels: shapes.get(settingIn('w:abstractNumId', one)) ?? [], counts: [] },
    ]),
  );
  return (listed) => {
    const list = lists.get(settingIn('w:numId', listed));
    const depth = Number(settingIn('w:ilvl', listed) ?? 0);
    const level = list?.levels[depth];
    if (list === undefined || level === undefined) return '';
    const { levels, counts } = list;
    counts[depth] = (counts[depth] ?? Number(settingIn('w:start', level) ?? 1) - 1) + 1;
    counts.length = depth + 1;
    if (settingIn('w:numFmt', level) === 'bullet') return '- ';
    const written = (_: string, at: string): string =>
      numeral(counts[Number(at) - 1] ?? 1, settingIn('w:numFmt', levels[Number(at) - 1]));
    return `${(settingIn('w:lvlText', level) ?? '').replace(/%(\d)/g, written)} `;
  };
}

const ROMAN_UNITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];

function numeral(count: number, format = ''): string {
  let written = `${count}`;
  if (format.endsWith('Letter') && count <= 26) written = String.fromCharCode(96 + count);
  if (format.endsWith('Roman') && count < 40) written = 'x'.repeat(count / 10) + ROMAN_UNITS[count % 10];
  return format.startsWith('upper') ? written.toUpperCase() : written;
}
