import { type AnyNode, type Element, isTag } from 'domhandler';
import { type Block, type Document, type DocumentFormat, paged, refuseTooMuchText } from './document.ts';
import { all, first, OfficeFile, textIn } from './office.ts';

export const docx: DocumentFormat = { extensions: ['.docx', '.docm'], read };

/** Word leaves this where a page began when the file was saved. */
const PAGE_START = 'w:lastRenderedPageBreak';
/** A page break that the author typed. It counts only where Word has not marked the pages. */
const TYPED_BREAK: Block = { text: '', breaks: true };

async function read(bytes: Uint8Array): Promise<Document> {
  const file = await OfficeFile.open(bytes);
  const main = file.mainPart('word/document.xml');
  const partOf = (type: string): AnyNode[] => file.part(file.partOfType(main, type));
  const styles = new Map(all('w:style', partOf('styles')).map((style) => [style.attribs['w:styleId'], style]));
  const numberOf = numberer(partOf('numbering'));
  const footnotes = new Map<string | undefined, string>();
  file.scan(file.partOfType(main, 'footnotes'), ['w:footnote'], (note) => {
    footnotes.set(note.attribs['w:id'], `Footnote: ${textIn(note).trim()}`);
  });
  const blocks: Block[] = [];
  let characters = 0;
  // A row of a table counts as one paragraph.
  file.scan(main, ['w:p', 'w:tr'], (paragraph) => {
    const styleId = settingIn('w:pStyle', paragraph);
    const style = styles.get(styleId);
    const number =
      paragraph.name === 'w:p' ? numberOf(first('w:numPr', paragraph) ?? first('w:numPr', style ?? [])) : '';
    const own = `${number}${textIn(paragraph).trim()}`;
    const notes = all('w:footnoteReference', paragraph).flatMap(({ attribs }) => footnotes.get(attribs['w:id']) ?? []);
    const isHeading = /^(?:heading ?[12]|title)$/i.test(settingIn('w:name', style) ?? styleId ?? '');
    const block = {
      text: [own, ...notes].join('\n'),
      heading: isHeading ? own : undefined,
      figure: ['w:drawing', 'w:pict', 'w:object'].some((tag) => first(tag, paragraph)),
      breaks: first(PAGE_START, paragraph) !== undefined,
    };
    characters += block.text.length;
    refuseTooMuchText(characters);
    if (!all('w:br', paragraph).some(({ attribs }) => attribs['w:type'] === 'page')) blocks.push(block);
    else if (first('w:br', paragraph) === firstContent(paragraph)) blocks.push(TYPED_BREAK, block);
    else blocks.push(block, TYPED_BREAK);
  });
  const laidOut = blocks.filter((block) => block !== TYPED_BREAK);
  const isLaidOut = laidOut.some(({ breaks }) => breaks);
  return paged(isLaidOut ? laidOut : blocks, isLaidOut, '\n');
}

function firstContent(paragraph: Element): Element | undefined {
  return all('w:r', paragraph)
    .flatMap(({ children }) => children.filter(isTag))
    .find(({ name }) => name !== 'w:rPr');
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
