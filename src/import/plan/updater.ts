import { replaceCard } from '../../changes/node/card-edit.ts';
import { type CardNote, readCardNote } from '../../changes/node/card-note.ts';
import { questionId } from '../../core/model/card-id.ts';
import type { Proposed } from '../../core/model/event.ts';
import type { Node } from '../../core/model/node.ts';
import { isRawItem, type RawItem, textOf } from '../../quiz/questions/item.ts';
import type { ForeignCard } from '../deck.ts';
import { cardText, itemsFor, withText } from './card-text.ts';
import type { Held, Known } from './known.ts';
import type { Incoming } from './revisions.ts';
import type { WriterInput } from './writer.ts';

/** Puts the source's new wording in place of the old, so that each question keeps its history. */
export class Updater {
  readonly done: { from: Held; to: Incoming; media: Set<string> }[] = [];
  readonly renames: Proposed[] = [];
  readonly #notes = new Map<string, CardNote>();
  readonly #banks = new Map<string, unknown[]>();
  readonly #known: Known;
  readonly #input: Pick<WriterInput, 'style' | 'bytesAt' | 'linker'>;

  constructor(known: Known, input: Pick<WriterInput, 'style' | 'bytesAt' | 'linker'>) {
    this.#known = known;
    this.#input = input;
  }

  /** False if the new wording cannot stand where the old does. */
  update(to: Incoming, from: Held): boolean {
    const media = new Set<string>();
    const ids = this.#replace(from, to.question, media);
    if (!ids) return false;
    this.#known.reword(to, ids, from.node);
    this.done.push({ from, to, media });
    return true;
  }

  /** The new text of each file, by its path. */
  texts(): Map<string, string> {
    return new Map([
      ...Array.from(this.#notes, ([path, { text }]): [string, string] => [path, text]),
      ...Array.from(this.#banks, ([path, items]): [string, string] => [path, `${JSON.stringify(items, null, 2)}\n`]),
    ]);
  }

  #replace({ at, ids }: Held, question: Incoming['question'], media: Set<string>): Held['ids'] | false {
    if (!('file' in at)) return 'form' in question && this.#inNote(at, question, media);
    const items =
      'item' in question ? [this.#input.linker.item(question.item, media)] : this.#itemsOf(question, at.file, media);
    return this.#inBank(at, items) && ids;
  }

  #itemsOf(card: ForeignCard, file: string, media: Set<string>): RawItem[] {
    return itemsFor(withText(card, this.#input.linker.textFor(file, media)));
  }

  /** Each question's id until the renames, which is what the history so far knows it by. */
  #inNote({ node, place }: { node: Node; place: number }, card: ForeignCard, media: Set<string>): string[] | false {
    const { style, linker } = this.#input;
    const note = this.#notes.get(node.path) ?? readCardNote(node, style.cardSyntax);
    const written = note.written[place];
    const text = cardText(
      withText(card, linker.textFor(node.path, media)),
      style.cardSyntax,
      written?.blockId ?? undefined,
    );
    const edit = written && text && replaceCard(node.id, { note, written }, text.markdown);
    if (!edit) return false;
    this.#notes.set(node.path, edit.note);
    this.renames.push(...edit.events);
    return text.cards.map(({ id }) => questionId(node.id, id));
  }

  #inBank({ file, id }: { file: string; id: string }, [item, ...more]: readonly RawItem[]): boolean {
    const items = this.#banks.get(file) ?? listIn(this.#input.bytesAt(file));
    const place = items.findIndex((one) => isRawItem(one) && textOf(one.id) === id);
    const old = items[place];
    if (!isRawItem(old) || item === undefined || more.length > 0) return false;
    items[place] = { ...item, id: old.id, node: old.node };
    this.#banks.set(file, items);
    return true;
  }
}

/** Empty unless the bank is plain JSON, as an import writes it: any other would lose its comments or its form. */
function listIn(bytes: Uint8Array | null): unknown[] {
  try {
    const list: unknown = JSON.parse(new TextDecoder().decode(bytes ?? undefined));
    return Array.isArray(list) ? list : [];
  } catch {
    return [];
  }
}
