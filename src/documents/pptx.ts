import type { Element } from 'domhandler';
import { type Document, type DocumentFormat, refuseTooLong, refuseTooMuchText } from './document.ts';
import { all, first, OfficeFile, textIn } from './office.ts';

export const pptx: DocumentFormat = {
  extensions: ['.pptx', '.ppsx', '.pptm'],
  read,
  countPages: async (bytes) => slidesOf(await OfficeFile.open(bytes)).length,
};

/** What every slide repeats. */
const MARGINALS = ['sldNum', 'dt', 'ftr', 'hdr', 'sldImg'];

/** In the order of the show, which is not that of their files' names. */
function slidesOf(file: OfficeFile): string[] {
  const main = file.mainPart('ppt/presentation.xml');
  const names = new Map(file.related(main).map(({ id, name }) => [id, name]));
  return all('p:sldId', file.part(main)).map(({ attribs }) => names.get(attribs['r:id'] ?? '') ?? '');
}

async function read(bytes: Uint8Array): Promise<Document> {
  const file = await OfficeFile.open(bytes);
  const slides = slidesOf(file);
  refuseTooLong(slides.length);
  const document: Document = { pages: [], outline: [] };
  let characters = 0;
  for (const name of slides) {
    const slide = file.part(name);
    const related = file.related(name);
    const titles = all('p:sp', slide).filter((shape) => /title/i.test(roleOf(shape)));
    const title = titles.map(textIn).join(' ').replace(/\s+/g, ' ').trim();
    const diagrams = related.filter(({ type }) => type === 'diagramData').map((one) => bodyOf(file.part(one.name)));
    const notes = bodyOf(file.part(file.partOfType(name, 'notesSlide')));
    const text = [bodyOf(slide), diagrams.filter(Boolean).join('\n'), notes && `Notes: ${notes}`]
      .filter(Boolean)
      .join('\n\n');
    characters += text.length;
    refuseTooMuchText(characters);
    const isDrawn = related.some(({ type }) => type === 'chart' || type === 'diagramData');
    const page = document.pages.push({
      text,
      figure: isDrawn || ['p:pic', 'p:cxnSp'].some((tag) => first(tag, slide)),
    });
    if (title !== '' && title !== document.outline.at(-1)?.title) document.outline.push({ page, title });
  }
  return document;
}

function bodyOf(part: ReturnType<OfficeFile['part']>): string {
  for (const shape of all('p:sp', part)) if (MARGINALS.includes(roleOf(shape))) shape.children = [];
  return part.map(textIn).join('').replace(/\n+/g, '\n').trim();
}

function roleOf(shape: Element): string {
  return first('p:ph', shape)?.attribs.type?.replace('subTitle', 'body') ?? '';
}
