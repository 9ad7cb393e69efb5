/** Unicode keeps these code points for a program's own use, so no text needs them. */
const SHELVED = /\uFDD0(\d+)\uFDD1/g;
export const SHELF_MARKS = /[\uFDD0-\uFDD8]/g;
/** Ends a block, and alone on a line keeps it as a blank one. */
export const GAP = '\uFDD2';

/** Holds finished Markdown out of the way while the text around it is trimmed and escaped. */
export class Shelf {
  readonly #kept: string[] = [];

  /** Returns a token to put in its place. */
  keep(markdown: string): string {
    return `\uFDD0${this.#kept.push(markdown) - 1}\uFDD1`;
  }

  holds(mark: string): boolean {
    return this.#kept.some((markdown) => markdown.includes(mark));
  }

  restore(text: string): string {
    return text.replace(SHELVED, (_token, index: string) => this.restore(this.#kept[Number(index)] ?? ''));
  }
}
