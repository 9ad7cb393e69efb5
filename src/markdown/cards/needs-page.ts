import { hasMasks, mayHaveMasks } from './occlusion.ts';
import { mayHaveSpeech, needsListening } from './speech.ts';

/** Whether this front can be asked only in the page, which draws masks and speaks. */
export function needsPage(front: string): boolean {
  return hasMasks(front) || needsListening(front);
}

/** A quick test of a whole note. */
export function mayNeedPage(text: string): boolean {
  return mayHaveMasks(text) || mayHaveSpeech(text);
}
