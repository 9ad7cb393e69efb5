import { Option } from 'commander';

/** The headings of `lstack --help`. */
export const GROUPS = {
  study: 'Study:',
  read: 'Look around:',
  propose: 'Change your notes (each shows a preview first):',
  decide: 'Decide on a preview:',
  upkeep: 'Keep the vault in order:',
  agents: 'For agents:',
} as const;

/** For `addHelpText('after', …)`: each command line with what it does. */
export function examples(lines: Readonly<Record<string, string>>): string {
  const width = Math.max(...Object.keys(lines).map((line) => line.length));
  const rows = Object.entries(lines).map(([line, meaning]) => `  ${line.padEnd(width)}  ${meaning}`.trimEnd());
  return ['', 'Examples:', ...rows].join('\n');
}

/** Commander's parser for an option that can be given more than once. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Commander would name `--from-chapter` fromChapter, and actions say from_chapter. */
export class ActionOption extends Option {
  override attributeName(): string {
    return this.name().replaceAll('-', '_');
  }
}
