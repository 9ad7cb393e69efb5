import { Buffer } from 'node:buffer';

/** In UTF-16 units. */
const ENCODE_AFTER = 32_000;

/** A view as it is written. Lines become bytes as they come, as holding on to megabytes of them is slower. */
export class Page {
  readonly #encoded: Buffer[] = [];
  #text = '';

  line(line: string): void {
    this.#text += `${line}\n`;
    if (this.#text.length < ENCODE_AFTER) return;
    this.#encoded.push(Buffer.from(this.#text));
    this.#text = '';
  }

  lines(lines: readonly string[]): void {
    for (const line of lines) this.line(line);
  }

  bytes(): Buffer {
    return Buffer.concat([...this.#encoded, Buffer.from(this.#text)]);
  }
}
