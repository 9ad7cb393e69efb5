import { CommanderError } from 'commander';
import { type ErrorCode, type Failure, failureOf, LstackError } from '../core/errors.ts';
import { nearest } from '../core/suggest.ts';
import type { Shell } from './shell.ts';
import { printable, printableJson } from './text/printable.ts';

/** The command never got to run. Any other failure exits 1. */
const EXIT_2: readonly string[] = ['usage', 'no_vault', 'bad_settings'] satisfies ErrorCode[];

/** Says in one line what went wrong, and returns the exit code. */
export function reportFailure(error: unknown, shell: Shell, json: boolean): number {
  // Commander ends `--help` and `--version` by throwing, too.
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const { code, message, problem, ways } = explain(error);
  if (json) shell.io.out(`${printableJson({ error: { code, message } })}\n`);
  else {
    const commands = ways.map((way) => `  ${shell.paint.cyan(printable(shell.commandOf(way)))}  ${way.meaning}\n`);
    shell.io.err(`${shell.paint.red('error:')} ${printable(problem)}\n${commands.join('')}`);
    shell.explainName([problem]);
  }
  return EXIT_2.includes(code) ? 2 : 1;
}

export function explain(error: unknown): Failure {
  return error instanceof CommanderError ? new LstackError('usage', usageMessage(error)) : failureOf(error);
}

function usageMessage({ code, message }: CommanderError): string {
  if (code === 'commander.help') return 'Name one of the commands. Add --help to see them.';
  const [problem = '', suggestion] = message.replace(/^error: /, '').split(/\n\((?=Did you mean)/);
  const sentence = `${problem.charAt(0).toUpperCase()}${problem.slice(1)}`.replace(/\.?$/, '.');
  return `${sentence} ${suggestion?.slice(0, -1) ?? likelyChoice(problem) ?? 'Add --help to see examples.'}`;
}

/** Commander suggests commands and options, but only lists the choices. */
function likelyChoice(problem: string): string | null {
  const [, typed = '', choices] = /'([^']*)' is invalid[^.]*\. Allowed choices are (.*)\.$/.exec(problem) ?? [];
  const meant = nearest(typed, choices?.split(', ') ?? []);
  return meant && `Did you mean ${meant}?`;
}
