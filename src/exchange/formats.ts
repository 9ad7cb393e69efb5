import type { Format } from './format.ts';
import { codesensei } from './formats/codesensei.ts';
import { exam } from './formats/exam.ts';

/** The first that recognises a source reads it, so the particular come before the general. */
export const FORMATS: readonly Format[] = [
  // Packages and folders
  exam,
  codesensei,
  // Text files
];
