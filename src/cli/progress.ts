import type { Command } from 'commander';
import { examples, GROUPS } from './help.ts';
import type { Shell } from './shell.ts';

export function addProgress(program: Command, shell: Shell): void {
  program
    .command('progress')
    .helpGroup(GROUPS.read)
    .description('your belt, streaks, syllabus, calibration and open mistakes')
    .addHelpText('after', examples({ 'lstack progress': 'how far you have come' }))
    .action(async () => {
      const [{ progress }, { progressText }] = await Promise.all([
        import('../actions/progress.ts'),
        import('./progress-text.ts'),
      ]);
      const report = progress(shell.context(), {});
      shell.reply(report, progressText);
      shell.warn(report.warnings);
    });
}
