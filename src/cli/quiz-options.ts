import { type Command, Option } from 'commander';
import { repeatable } from './repeatable.ts';

/** Commander would name `--from-chapter` fromChapter, and actions say from_chapter. */
class ActionOption extends Option {
  override attributeName(): string {
    return this.name().replaceAll('-', '_');
  }
}

/** What `quiz`, `drill` and `proctor start` share, with the names that the action takes. */
export function addQuizOptions(command: Command): Command {
  return command
    .argument('[node]', 'the node or branch: its id, title or alias')
    .option('--style <style>', 'standard (the default), drill, unit, exam, dojo or flash')
    .option('--count <n>', 'how many questions', Number)
    .option('--alone', "leave out the node's descendants")
    .option('--practice', 'ask everything in the scope, and score nothing')
    .option('--mistakes', 'practise only the open mistakes')
    .option('--chapter <n>', 'exam: only this chapter or phase', Number)
    .addOption(new ActionOption('--from-chapter <n>', 'exam: this chapter and later ones').argParser(Number))
    .addOption(
      new ActionOption('--source-type <types>', 'exam: only such items, as in homework,exam; or all').argParser(
        repeatable,
      ),
    )
    .addOption(new ActionOption('--save-scope', 'exam: keep that --source-type for later exams'))
    .option('--mode <mode>', 'exam: fill_gaps (the default), from_scratch or shore_up')
    .option('--seed <n>', 'the same seed gives the same quiz', Number)
    .option('--replace', 'abandon a quiz that is still open');
}
