// Reads CSS and runs its cascade, for the properties that hide text or set it apart.
import { compile } from 'css-select';
import type { CssNode } from 'css-tree';
import parse from 'css-tree/parser';
import { parse as parseSelectors, type Selector, SelectorType } from 'css-what';
import type { AnyNode, Element } from 'domhandler';
import { listAt } from '../../core/list-at.ts';

interface Declaration {
  property: string;
  value: string;
  isImportant: boolean;
}

interface Rule {
  matches: (element: Element) => boolean;
  specificity: number;
  order: number;
  declarations: Declaration[];
}

const READ =
  /^(?:--.*|display|(?:content-)?visibility|opacity|color|background|font-(?:size|weight|style)|text-(?:decoration|indent)|border-bottom|(?:max-)?(?:width|height)|overflow|transform|filter|clip|position|left|top|animation)$/;
const SHORTHANDS = new Map([
  ['background-color', 'background'],
  ['background-image', 'background'],
  ['text-decoration-line', 'text-decoration'],
  ['animation-name', 'animation'],
  ['overflow-x', 'overflow'],
  ['overflow-y', 'overflow'],
  ['-webkit-text-fill-color', 'color'],
]);
const ON_TOUCH = /:(?:hover|active|focus|checked|target)|\[open\]/;
const REVEALING = /^(?:display|visibility|opacity|color|background|font-size|filter|(?:max-)?height)$/;
/** In pixels. Media queries are answered for a computer's window, in light mode. */
const WINDOW = { width: 1000, height: 800 };
const AS_TEXT = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };

export class Stylesheet {
  /** Whether the pointer or a click can show what is hidden. */
  canReveal = false;
  /** Whether a rule writes words of its own with `content`. */
  addsWords = false;
  /** By the id, class or tag that an element needs to match, so that it is tried against few. */
  readonly #rules = new Map<string, Rule[]>();
  #count = 0;

  constructor(css: string) {
    this.#read(parse(css, AS_TEXT));
  }

  /** The value that wins for each property that is set on the element itself. */
  declaredOn(element: Element): Map<string, string> {
    const { id, class: classes, style } = element.attribs;
    const keys = ['*', element.name];
    if (id) keys.push(`#${id}`);
    if (classes) for (const name of classes.split(/\s+/)) keys.push(`.${name}`);
    const rules: Rule[] = [];
    for (const key of keys) for (const rule of this.#rules.get(key) ?? []) if (rule.matches(element)) rules.push(rule);
    const values = new Map<string, string>();
    if (rules.length === 0 && !style) return values;
    rules.sort((a, b) => a.specificity - b.specificity || a.order - b.order);
    const all = rules.flatMap(({ declarations }) => declarations).concat(style ? inlineDeclarations(style) : []);
    for (const { property, value } of all) values.set(property, value);
    for (const { property, value, isImportant } of all) if (isImportant) values.set(property, value);
    return values;
  }

  #read(parent: CssNode): void {
    for (const node of childrenOf(parent)) {
      if ((node.type !== 'Rule' && node.type !== 'Atrule') || !node.block) continue;
      const prelude = node.prelude?.type === 'Raw' ? node.prelude.value.replace(/\/\*.*?\*\//gs, '').trim() : '';
      if (node.type === 'Rule') this.#add(prelude, node.block);
      else if (holds(node.name.toLowerCase(), prelude.toLowerCase())) this.#read(node.block);
    }
  }

  #add(selectors: string, block: CssNode): void {
    const writes = (node: CssNode): boolean =>
      node.type === 'Declaration' &&
      node.property === 'content' &&
      node.value.type === 'Raw' &&
      /^\s*["'][^"'\\]*\p{L}|attr\(/u.test(node.value.value);
    this.addsWords ||= childrenOf(block).some(writes);
    const declarations = declarationsIn(block);
    if (declarations.length === 0) return;
    this.canReveal ||= ON_TOUCH.test(selectors) && declarations.some(({ property }) => REVEALING.test(property));
    for (const selector of orNone(() => parseSelectors(selectors))) {
      const [key, specificity] = [keyOf(selector), specificityOf(selector)];
      for (const matches of orNone(() => [compile<AnyNode, Element>([selector], { cacheResults: false, pseudos })])) {
        listAt(this.#rules, key).push({ matches, specificity, order: this.#count++, declarations });
      }
    }
  }
}

const never = (): boolean => false;
const pseudos = { focus: never, 'focus-within': never, target: never };

/** A browser also passes over a selector that it cannot read. */
function orNone<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function childrenOf(node: CssNode): CssNode[] {
  return 'children' in node && node.children ? node.children.toArray() : [];
}

const inline = new Map<string, Declaration[]>();
const MOST_REMEMBERED = 2000;

/** A deck repeats a few inline styles thousands of times. */
function inlineDeclarations(style: string): Declaration[] {
  if (inline.size > MOST_REMEMBERED) inline.clear();
  const declarations = inline.get(style) ?? declarationsIn(parse(style, { ...AS_TEXT, context: 'declarationList' }));
  inline.set(style, declarations);
  return declarations;
}

function declarationsIn(block: CssNode): Declaration[] {
  return childrenOf(block).flatMap((node) => {
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') return [];
    const written = node.property.toLowerCase();
    const property = SHORTHANDS.get(written) ?? written;
    const value = node.value.value
      .replace(/\/\*.*?\*\//gs, '')
      .trim()
      .toLowerCase();
    if (written === 'background-image' && !value.includes('(')) return [];
    return READ.test(property) ? { property, value, isImportant: Boolean(node.important) } : [];
  });
}

function keyOf(selector: readonly Selector[]): string {
  let key = '*';
  for (const part of selector) {
    if (part.type === SelectorType.Tag) key = part.name.toLowerCase();
    else if (part.type !== SelectorType.Attribute) key = part.type === SelectorType.Pseudo ? key : '*';
    else if (part.name === 'class' && part.action === 'element') key = `.${part.value}`;
    else if (part.name === 'id' && part.action === 'equals') key = `#${part.value}`;
  }
  return key;
}

function specificityOf(selector: readonly Selector[]): number {
  const weightOf = (part: Selector): number => {
    // css-what marks `#id` and `.class` with `quirks`, and not `[id=…]`.
    if (part.type === SelectorType.Attribute) return part.name === 'id' && part.ignoreCase === 'quirks' ? 1e6 : 1e3;
    if (part.type !== SelectorType.Pseudo) return Number(part.type === SelectorType.Tag);
    if (part.name === 'where') return 0;
    return Array.isArray(part.data) ? Math.max(0, ...part.data.map(specificityOf)) : 1e3;
  };
  return selector.reduce((sum, part) => sum + weightOf(part), 0);
}

/** Whether the rules inside an at-rule apply. */
function holds(name: string, condition: string): boolean {
  if (name !== 'media') return name === 'layer' || (name === 'supports' && !condition.startsWith('not'));
  return condition.split(',').some((query) => {
    const terms = query.replace(/^\s*(?:not|only)\b/, '').split(/\band\b/);
    return terms.every((term) => isMet(term.replace(/[\s()]/g, ''))) !== /^\s*not\b/.test(query);
  });
}

function isMet(term: string): boolean {
  const size = /^(min-|max-)?(?:device-)?(width|height)(:|[<>]=?)([\d.]+)(r?em)?/.exec(term);
  if (!size) return /^(?:|all|screen|.*:(?:light|landscape|hover|fine|no-preference))$/.test(term);
  const [, bound, side, sign = '', number, em] = size;
  const spare = WINDOW[side === 'width' ? 'width' : 'height'] - Number(number) * (em ? 16 : 1);
  return bound === 'min-' || sign.startsWith('>') ? spare >= 0 : spare <= 0;
}
