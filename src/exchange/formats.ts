import type { Format } from './format.ts';

/** The first that recognises a source reads it, so the particular come before the general. */
export const FORMATS: readonly Format[] = [
  // Packages and folders
  // Text files
];
