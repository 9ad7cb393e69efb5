import { stringify } from 'yaml';
import template from '../../../templates/settings.yaml' with { type: 'text' };
import type { Day } from '../../core/model/day.ts';
import { VERSION } from '../../core/version.ts';
import type { Store } from '../../vault/store.ts';

interface Names {
  title?: string | undefined;
  subject?: string | undefined;
}

/** The text of a new vault's `lstack.yaml`. Without a title or a subject, the vault is named after its folder. */
export function newSettings(store: Store, created: Day, names: Names = {}): string {
  const title = names.title ?? names.subject ?? store.fullPath('').split(/[/\\]/).at(-1) ?? '';
  return filledIn(template, { title, subject: names.subject ?? shortName(title), created });
}

/** The settings with these values and this version. A key with no value keeps its line. */
export function filledIn(settings: string, values: Names & { created?: Day }): string {
  return Object.entries({ lstack: VERSION, ...values }).reduce((text, [key, value]) => {
    if (value === undefined) return text;
    const line = stringify({ [key]: value.trim().replace(/\s+/g, ' ') }, { lineWidth: 0 }).trimEnd();
    return text.replace(new RegExp(`^${key}:.*`, 'm'), () => line);
  }, settings);
}

function shortName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-') ?? title;
}
