import { DomHandler, type Element, isTag } from 'domhandler';
import { TOO_MUCH_TEXT, Unreadable } from './document.ts';

/** Elements in memory at once. Each takes up to 600 bytes. */
export const MOST_ELEMENTS = 300_000;

/** Builds an XML tree, from which each outermost element with one of `tags` is taken as soon as it is whole. */
export class PrunedTree extends DomHandler {
  readonly #tags: readonly string[];
  readonly #take: (element: Element) => void;
  #elements = 0;
  #open: { element: Element; elementsBefore: number } | null = null;

  constructor(tags: readonly string[], take: (element: Element) => void) {
    super(null, { xmlMode: true });
    this.#tags = tags;
    this.#take = take;
  }

  override onopentag(name: string, attribs: Record<string, string>): void {
    super.onopentag(name, attribs);
    const element = this.tagStack.at(-1);
    if (this.#open === null && this.#tags.includes(name) && element && isTag(element)) {
      this.#open = { element, elementsBefore: this.#elements };
    }
    this.#elements += 1;
    if (this.#elements > MOST_ELEMENTS) throw new Unreadable(TOO_MUCH_TEXT);
  }

  override onclosetag(): void {
    const closed = this.tagStack.at(-1);
    super.onclosetag();
    if (this.#open === null || closed !== this.#open.element) return;
    const { element, elementsBefore } = this.#open;
    this.#take(element);
    element.parent?.children.pop();
    if (element.prev) element.prev.next = null;
    this.#elements = elementsBefore;
    this.#open = null;
  }
}
