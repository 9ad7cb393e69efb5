/** Every control character but tab and line feed. An escape in a shared deck could repaint or retitle the terminal. */
const CONTROL = /[^\P{Cc}\t\n]/gu;
/** `JSON.stringify` escapes the controls below the space, and leaves these. */
const HIGH_CONTROL = /[\x7f-\x9f]/g;
const CONTROL_IN_JSON = /\\u00[01]|\\[bfr]|[\x7f-\x9f]/;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(CONTROL, escaped);
}

/** Plain data with every string printable. Done before colours are added, as those are escapes too. */
export function printableData<Data>(data: Data): Data {
  const json = JSON.stringify(data);
  if (!CONTROL_IN_JSON.test(json)) return data;
  return JSON.parse(json, (_key: string, value: unknown) => (typeof value === 'string' ? printable(value) : value));
}

/** Indented only for a person: an agent pays for every space. */
export function printableJson(data: unknown, indented = false): string {
  return JSON.stringify(data, null, indented ? 2 : 0).replace(HIGH_CONTROL, escaped);
}
