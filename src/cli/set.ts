import type { Command } from 'commander';
import { LstackError } from '../core/errors.ts';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import type { Shell } from './shell.ts';

interface Options {
  settings?: boolean;
  mission?: string;
  yes?: boolean;
}

const FROM_INPUT = /^[^=]+=-$/;

export function addSet(program: Command, shell: Shell): void {
  program
    .command('set')
    .helpGroup(GROUPS.propose)
    .description("change a node's properties or title, the settings, or your mission")
    .argument('[node]', 'its id, title or alias; none with --settings or --mission')
    .argument('[key=value...]', 'an empty value removes; key+=item and key-=item change a list')
    .option('--settings', 'change lstack.yaml, with dotted keys')
    .option('--mission <text>', 'the new text of MISSION.md; - for standard input')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack set heaps kind=procedure prereqs+=arrays': 'two changes in one preview',
        'lstack set heaps "title=Binary heaps"': 'a new heading; the file keeps its name',
        'lstack set --settings schedule.minutes_per_session=30': 'shorter sessions',
      }),
    )
    .action(async (node: string | undefined, rest: string[], { settings, mission, yes }: Options) => {
      const given = settings && node !== undefined ? [node, ...rest] : rest;
      if (given.filter((text) => FROM_INPUT.test(text)).length + Number(mission === '-') > 1) {
        throw new LstackError('usage', 'Only one text can come from standard input. Set the other by itself.');
      }
      const context = shell.context();
      const changes = await Promise.all(
        given.map(async (text) => (FROM_INPUT.test(text) ? text.slice(0, -1) + (await shell.text('-')) : text)),
      );
      const target = settings ? { settings: changes } : { node, properties: changes };
      const { set } = await import('../actions/set.ts');
      await offer(shell, set(context, { ...target, mission: mission && (await shell.text(mission)), yes }));
    });
}
