import type { Element } from 'hast';
import { type Speech, wordsToSay } from '../../actions/look/markup.ts';
import { element, text } from './element.ts';

/** The button that client/parts/speech.ts gives a voice. Its words are not shown, as they are often the answer. */
export function speechButton(speech: Speech, side: string): Element {
  const option = (name: string): string | undefined => new RegExp(`\\b${name}=(\\S+)`).exec(speech.options)?.[1];
  const properties = {
    type: 'button',
    className: ['button', 'speech'],
    ariaLabel: 'Listen',
    dataSay: wordsToSay(speech, side),
    dataLang: option('lang')?.replaceAll('_', '-'),
    dataSpeed: option('speed'),
    dataVoices: option('voices'),
  };
  return element('button', properties, [text('▶ Listen')]);
}
