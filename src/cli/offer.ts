import { Option } from 'commander';
import type { Proposing } from '../actions/edit/propose.ts';
import { agrees } from './agrees.ts';
import { applyProposal } from './commands/decide.ts';
import type { Shell } from './shell.ts';
import { paintPreview } from './text/paint.ts';

export function yesOption(): Option {
  return new Option('-y, --yes', 'write without asking');
}

/** Shows a proposal. On a terminal it then asks; elsewhere it names the command that applies it. */
export async function offer(shell: Shell, proposing: Proposing): Promise<void> {
  const { proposal, applied, warnings } = proposing;
  shell.reply(proposing, ({ preview }, paint) => paintPreview(preview, paint));
  shell.warn(warnings);
  if (proposal === null || shell.options.json) return;
  if (applied) shell.say(`\n${shell.paint.green('Written.')} \`${shell.paint.command('undo')}\` takes it back.`);
  else if (shell.canAsk) await ask(shell, proposal);
  else shell.say(`\n${howToApply(shell, proposal)}`);
}

async function ask(shell: Shell, proposal: string): Promise<void> {
  const agreed = await agrees();
  if (agreed === null) {
    shell.say(howToApply(shell, proposal));
  } else if (agreed) {
    await applyProposal(shell, { proposal });
  } else {
    const { discard } = await import('../actions/edit/decide.ts');
    discard(shell.decidingContext(), { proposal });
    shell.say('Nothing was written.');
  }
}

function howToApply({ paint }: Shell, proposal: string): string {
  const command = paint.command('apply', [proposal]);
  return `Nothing is written yet. To write it: ${paint.bold(command)}`;
}
