import { LstackError } from '../../core/errors.ts';
import { definitionsOf, labelKey, relabelled } from '../../markdown/body/definitions.ts';
import { lineEnd } from '../../markdown/lines.ts';
import { type CardNote, readCardNote } from './card-note.ts';
import { meaningOf } from './many-cards.ts';

type Rewrite = (markdown: string) => string;

/** Copies to a note the footnotes and link definitions that the cards which move there refer to. */
export class CarriedDefinitions {
  readonly #own: Map<string, string>;
  readonly #carried = new Map<string, { label: string; text: string }>();

  constructor(home: CardNote) {
    this.#own = definitionsOf(home);
  }

  /** Rewrites Markdown of `source` for its new note, with `relink`, and with a new label where one is taken. */
  from(source: CardNote, relink: Rewrite): Rewrite {
    const definitions = definitionsOf(source);
    if (definitions.size === 0) return relink;
    const labels = new Map<string, string>();
    const rename = (label: string): string => {
      const [key, written] = [labelKey(label), definitions.get(labelKey(label))];
      if (written === undefined) return label;
      if (!labels.has(key)) {
        const text = relink(`[${label}]:${written}`).slice(label.length + 3);
        const free = this.#freeLabel(label, text);
        const definition = { label: free, text };
        labels.set(key, free);
        if (!this.#own.has(labelKey(free))) this.#carried.set(labelKey(free), definition);
        // A footnote can have references of its own.
        if (key.startsWith('^')) definition.text = relabelled(text, rename);
      }
      const next = labels.get(key) ?? label;
      return labelKey(next) === key ? label : next;
    };
    return (markdown) => relabelled(relink(markdown), rename);
  }

  /** The note's text, which ends with the definitions that the Markdown of `arrived` needs and the note lacks. */
  addTo(note: CardNote, arrived: readonly string[]): string {
    if (this.#carried.size === 0) return note.text;
    const present = definitionsOf(note);
    const needed = new Map<string, string>();
    const need = (used: string): string => {
      const key = labelKey(used);
      const definition = this.#carried.get(key);
      if (definition && !present.has(key) && !needed.has(key)) {
        needed.set(key, `[${definition.label}]:${definition.text}`);
        relabelled(definition.text, need);
      }
      return used;
    };
    for (const markdown of arrived) relabelled(markdown, need);
    if (needed.size === 0) return note.text;
    const eol = lineEnd(note.text);
    const text = note.text.trimEnd() + `\n\n${[...needed.values()].join('\n\n')}\n`.replaceAll('\n', eol);
    const meant = ({ written }: CardNote): string => written.map(meaningOf).join();
    if (meant(readCardNote({ ...note, text }, note.syntax)) === meant(note)) return text;
    const problem = `A footnote or link definition of these cards would be read as a card in ${note.path}.`;
    throw new LstackError('refused', `${problem} Move the cards that refer to it in an editor.`);
  }

  #freeLabel(label: string, text: string): string {
    for (let number = 1; ; number += 1) {
      const next = number === 1 ? label : `${label}-${number}`;
      const taken = this.#own.get(labelKey(next)) ?? this.#carried.get(labelKey(next))?.text;
      if (taken === undefined || taken.trim() === text.trim()) return next;
    }
  }
}
