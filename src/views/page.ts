import { Buffer } from 'node:buffer';

/** In UTF-16 units. */
const ENCODE_AFTER = 32_000;
const MAX_BYTES_PER_UNIT = 3;
const scratch = Buffer.allocUnsafeSlow(2 * ENCODE_AFTER * MAX_BYTES_PER_UNIT);

/** A view as it is written. Lines become bytes as they come, as holding on to megabytes of them is slower. */
export class Page {
  readonly #encoded: Buffer[] = [];
  #text = '';

  line(line: string): void {
    this.#text += `${line}\n`;
    if (this.#text.length < ENCODE_AFTER) return;
    this.#encoded.push(encoded(this.#text));
    this.#text = '';
  }

  lines(lines: readonly string[]): void {
    for (const line of lines) this.line(line);
  }

  bytes(): Buffer {
    return Buffer.concat([...this.#encoded, encoded(this.#text)]);
  }
}

/** `Buffer.from` goes through a text twice, to measure it first. */
function encoded(text: string): Buffer {
  if (text.length * MAX_BYTES_PER_UNIT > scratch.length) return Buffer.from(text);
  return Buffer.from(scratch.subarray(0, scratch.write(text)));
}
