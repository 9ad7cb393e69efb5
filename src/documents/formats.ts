import { extname } from '../core/model/paths.ts';
import type { DocumentFormat } from './document.ts';
import { docx } from './docx.ts';
import { pdf } from './pdf.ts';
import { pptx } from './pptx.ts';
import { html, plainText } from './text.ts';

const FORMATS: readonly DocumentFormat[] = [pdf, pptx, docx, html];

export function formatOf(path: string): DocumentFormat {
  const extension = extname(path).toLowerCase();
  return FORMATS.find(({ extensions }) => extensions.includes(extension)) ?? plainText;
}
