import type { Skipped } from '../../../../core/model/finding.ts';
import { BLOCK_MARKS } from '../../../../markdown/cards/anki-blocks.ts';
import { isRawItem, type RawItem, textOf } from '../../../../quiz/questions/item.ts';
import type { Source } from '../../../format.ts';
import { textIn } from '../../../source-files.ts';

/** The settings of the Obsidian_to_Anki plugin. */
export interface ToAnkiSettings {
  marks: typeof BLOCK_MARKS & { deck: string; tags: string; frozen: string };
  /** The names of each note type's fields, in order. */
  fields: Map<string, string[]>;
  hasCurlyClozes: boolean;
  hasHighlightClozes: boolean;
}

const FILE = '.obsidian/plugins/obsidian-to-anki-plugin/data.json';

export function toAnkiSettings(vault: Source, skipped: Skipped[]): ToAnkiSettings {
  const objectOf = (value: unknown): RawItem => (isRawItem(value) ? value : {});
  let data: RawItem = {};
  try {
    data = objectOf(JSON.parse(textIn(vault, FILE) ?? '{}'));
  } catch {
    skipped.push({ where: FILE, why: "it is not JSON, so notes were read with the plugin's defaults" });
  }
  const { Syntax, Defaults, CUSTOM_REGEXPS } = objectOf(data.settings);
  for (const [type, pattern] of Object.entries(objectOf(CUSTOM_REGEXPS))) {
    const why = `your own pattern for "${type}" notes is not applied. To get those, import the deck from Anki`;
    if (pattern) skipped.push({ where: FILE, why });
  }
  const mark = (name: string, usual: string): string => textOf(objectOf(Syntax)[name]) || usual;
  const types = Object.entries(objectOf(data.fields_dict));
  return {
    marks: {
      begin: mark('Begin Note', BLOCK_MARKS.begin),
      end: mark('End Note', BLOCK_MARKS.end),
      beginInline: mark('Begin Inline Note', BLOCK_MARKS.beginInline),
      endInline: mark('End Inline Note', BLOCK_MARKS.endInline),
      deck: mark('Target Deck Line', 'TARGET DECK'),
      tags: mark('File Tags Line', 'FILE TAGS'),
      frozen: mark('Frozen Fields Line', 'FROZEN'),
    },
    fields: new Map(types.flatMap(([type, names]) => (Array.isArray(names) ? [[type, names.map(String)]] : []))),
    hasCurlyClozes: objectOf(Defaults).CurlyCloze === true,
    hasHighlightClozes: objectOf(Defaults)['CurlyCloze - Highlights to Clozes'] === true,
  };
}
