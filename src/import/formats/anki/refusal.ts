import { LstackError } from '../../../core/errors.ts';

/** Runs a step that decodes part of a package. Whatever a decoder throws means that the part is damaged. */
export function decoding<Result>(file: string, part: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw error instanceof LstackError ? error : damaged(file, `${part} is damaged`);
  }
}

export function damaged(file: string, problem: string): LstackError {
  const way = 'Download it again, or export it again from Anki as an .apkg';
  return new LstackError('unreadable', `${file} cannot be read as an Anki package: ${problem}. ${way}.`);
}

/** `limit` is in bytes. */
export function oversized(file: string, part: string, limit: number): LstackError {
  const size = limit < 2 ** 30 ? `${limit / 2 ** 20} MB` : `${limit / 2 ** 30} GB`;
  const problem = `${part} unpacks to more than ${size}`;
  return new LstackError('too_large', `${file} is too large: ${problem}. Export it from Anki one deck at a time.`);
}
