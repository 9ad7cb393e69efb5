import type { Format } from './format.ts';
import { aiken } from './formats/aiken.ts';
import { anki } from './formats/anki/anki.ts';
import { ankiText } from './formats/anki-text.ts';
import { codesensei } from './formats/codesensei.ts';
import { csv } from './formats/csv.ts';
import { exam } from './formats/exam/exam.ts';
import { flash } from './formats/flash/flash.ts';
import { gift } from './formats/moodle/gift.ts';
import { moodleXml } from './formats/moodle/xml.ts';
import { obsidian } from './formats/obsidian/obsidian.ts';
import { xlsx } from './formats/xlsx.ts';

/** The first that recognises a source reads it, so the particular come before the general. */
export const FORMATS: readonly Format[] = [
  // Packages and folders
  anki,
  exam,
  codesensei,
  flash,
  xlsx,
  // Text that is known by its content, whatever its ending
  moodleXml,
  aiken,
  gift,
  obsidian,
  // Tables
  ankiText,
  csv,
];
