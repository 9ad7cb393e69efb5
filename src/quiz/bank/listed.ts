/** One entry of a bank's list. */
export interface Listed {
  value: unknown;
  /** Why it could not be parsed, if so; `value` then holds no more than its id. */
  fault?: string;
}

/** A bank file, parsed as far as it can be. */
export interface Listing {
  entries: Listed[];
  /** Where an entry's field is, else its fault, else the entry itself. Costly at first: ask only for a finding. */
  offsetOf: (index: number, field: string) => number;
}

export const NOT_A_LIST = 'this is not a list; expected a list of items, each with an id, a type and a question';

/** A file of which nothing can be read. */
export function unlisted(fault: string, offset = 0): Listing {
  return { entries: [{ value: null, fault }], offsetOf: () => offset };
}

/** An entry that cannot be parsed, under its id if that can be made out. */
export function unparsed(source: string, fault: string): Listed {
  const id = /(?:^|[\s{,])["']?id["']? ?: {0,9}["']?([^"',}\r\n]{1,80})/i.exec(source)?.[1];
  return { value: { id }, fault };
}
