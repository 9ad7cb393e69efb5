import { Unreadable } from './document.ts';

// A bundle for a browser has this file in the place of `unpdf`.

export async function getDocumentProxy(): Promise<never> {
  throw new Unreadable('is a PDF, whose text only the command line reads. Open the file itself');
}

export const getResolvedPDFJS = getDocumentProxy;
