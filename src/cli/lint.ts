import { type Command, Option } from 'commander';
import { LstackError } from '../core/errors.ts';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import type { Shell } from './shell.ts';

interface LintOptions {
  strict?: boolean;
  format?: 'text' | 'github';
  fix?: boolean;
  yes?: boolean;
}

export function addLint(program: Command, shell: Shell): void {
  program
    .command('lint')
    .helpGroup(GROUPS.upkeep)
    .description('find mistakes in the vault, each with its file and line')
    .option('--strict', 'fail on warnings too')
    .addOption(new Option('--format <format>', 'how to print the findings').choices(['text', 'github']))
    .addOption(new Option('--fix', 'propose the repairs that need no judgement').conflicts(['strict', 'format']))
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack lint': 'list what is wrong',
        'lstack lint --fix': 'preview repairs to frontmatter, ids and packed cards',
        'lstack lint --strict --format github': 'in GitHub Actions',
      }),
    )
    .action(async (options: LintOptions) => {
      if (!options.fix) return report(shell, options);
      const { fix } = await import('../actions/fix.ts');
      return offer(shell, fix(shell.context(), { yes: options.yes }));
    });
}

async function report(shell: Shell, { strict, format, yes }: LintOptions): Promise<void> {
  if (yes) throw new LstackError('usage', 'There is nothing to say yes to without --fix. Run `lstack lint --fix`.');
  const { lint, formatGithub, formatText } = await import('../actions/lint.ts');
  const linted = lint(shell.context(), { strict });
  shell.reply(linted, ({ findings }, paint) => {
    if (format === 'github') return formatGithub(findings);
    const colors = { ERROR: paint.red, WARN: paint.yellow, INFO: paint.dim };
    return formatText(findings, (level) => colors[level](level));
  });
  if (!linted.passed) shell.exitCode = 1;
}
