import { FIRST_PROPERTIES, type Fields } from '../../core/model/node.ts';
import type { Settings } from '../../core/model/settings.ts';
import { sectionKey } from '../../markdown/body/sections.ts';
import type { CardSyntax } from '../../markdown/cards/syntax.ts';
import type { PropertyValue } from '../../markdown/frontmatter/edit.ts';
import { underKeys } from '../../markdown/frontmatter/prefix.ts';
import { isPlain, writeFlowList, writeScalar } from '../../markdown/frontmatter/write-value.ts';

export interface NewNode {
  id: string;
  title: string;
  /** Fields that are left out are those of a node that was never studied. */
  fields?: Partial<Fields>;
  /** Such as `order` and `aliases`. Any `tags` follow the deck tag. */
  properties?: Record<string, PropertyValue>;
  /** Markdown by the name of its section, written as it is. */
  sections?: Record<string, string>;
}

/** What a vault decides about its new nodes. An open `Vault` fits this type. */
export interface NodeStyle {
  settings: Pick<Settings, 'node_sections' | 'layout'>;
  cardSyntax: Pick<CardSyntax, 'deckTags'>;
}

/** The whole file of a new node, with every field in its normal form. */
export function newNodeText(node: NewNode, { settings, cardSyntax }: NodeStyle): string {
  const { tags: ownTags = null, ...properties } = node.properties ?? {};
  const tags = new Set([cardSyntax.deckTags[0] ?? 'flashcards', ...[ownTags].flat().filter(Boolean).map(String)]);
  const { layout } = settings;
  const id = layout.areaOf(layout.home).hasIdProperty && { id: node.id };
  const header = underKeys({ ...id, ...FIRST_PROPERTIES, ...node.fields, tags: [...tags], ...properties }, layout);
  return [
    '---',
    ...Object.entries(header).map(([key, value]) => `${writeScalar(key, '', false)}:${written(value)}`),
    '---',
    `# ${oneLine(node.title)}`,
    ...sectionLines(node.sections ?? {}, settings.node_sections),
    '',
  ].join('\n');
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** A list whose items need quotes gets a row for each, as simple readers cut a flow list at every comma. */
function written(value: PropertyValue): string {
  if (typeof value !== 'object' || value === null) return ` ${writeScalar(value, '', false)}`;
  if (value.every((item) => typeof item === 'number' || isPlain(item, true))) return ` ${writeFlowList(value, '')}`;
  return value.map((item) => `\n  - ${writeScalar(item, '"', false)}`).join('');
}

/** Text for a section that the vault does not list still gets one: a summary first, any other last. */
function sectionLines(texts: Record<string, string>, listed: readonly string[]): string[] {
  const filled = Object.entries(texts).filter(([, text]) => text.trim() !== '');
  const byKey = new Map(filled.map(([name, text]) => [sectionKey(name), text.replace(/\r\n?/g, '\n').trim()]));
  const keys = new Set(listed.map(sectionKey));
  const unlisted = filled.map(([name]) => name).filter((name) => !keys.has(sectionKey(name)));
  const isSummary = (name: string): boolean => sectionKey(name) === 'summary';
  return [...unlisted.filter(isSummary), ...listed, ...unlisted.filter((name) => !isSummary(name))].flatMap((name) => {
    const text = byKey.get(sectionKey(name));
    const gap = sectionKey(name) === 'cards' ? [''] : [];
    return ['', `## ${name}`, ...(text === undefined ? [] : [...gap, text])];
  });
}
