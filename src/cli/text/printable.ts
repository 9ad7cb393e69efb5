/** Every control character but tab and line feed. An escape in a shared deck could repaint or retitle the terminal. */
const CONTROL = /[^\P{Cc}\t\n]/gu;
/** `JSON.stringify` escapes the controls below the space, and leaves these. */
const HIGH_CONTROL = /[\x7f-\x9f]/g;
const ANY_CONTROL = /[^\t\n -~\xa0-\uffff]/;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(CONTROL, escaped);
}

/** Plain data with every string printable. Done before colours are added, as those are escapes too. */
export function printableData<Data>(data: Data): Data {
  if (!holdsControl(data)) return data;
  const mended = (_key: string, value: unknown): unknown => (typeof value === 'string' ? printable(value) : value);
  return JSON.parse(JSON.stringify(data), mended);
}

function holdsControl(data: unknown): boolean {
  if (typeof data === 'string') return ANY_CONTROL.test(data);
  return typeof data === 'object' && data !== null && Object.values(data).some(holdsControl);
}

/** Indented only for a person: an agent pays for every space. */
export function printableJson(data: unknown, indented = false): string {
  return JSON.stringify(data, null, indented ? 2 : 0).replace(HIGH_CONTROL, escaped);
}
