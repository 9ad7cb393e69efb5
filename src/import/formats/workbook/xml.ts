import { Parser } from 'htmlparser2';

export type Attributes = Readonly<Record<string, string | undefined>>;

export interface XmlVisitor {
  open?: (name: string, attributes: Attributes) => void;
  /** `text` is what stands after the last opening tag, so it is whole only for an element without children. */
  close?: (name: string, text: string) => void;
}

/** Builds no tree, as a sheet can hold millions of elements. Element names come without their prefix. */
export function visitXml(bytes: Uint8Array | undefined, { open, close }: XmlVisitor): void {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let text = '';
  const parser = new Parser(
    {
      onopentag: (name, attributes): void => {
        text = '';
        open?.(local(name), attributes);
      },
      ontext: (part): void => {
        text += part;
      },
      onclosetag: (name): void => close?.(local(name), text),
    },
    { xmlMode: true },
  );
  parser.end(new TextDecoder().decode(bytes));
}

export function isOn(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}
