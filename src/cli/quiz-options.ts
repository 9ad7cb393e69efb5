import type { Command } from 'commander';

/** What `quiz`, `drill` and `proctor start` share, with the names that the action takes. */
export function addQuizOptions(command: Command): Command {
  return command
    .argument('[node]', 'the node or branch: its id, title or alias')
    .option('--style <style>', 'standard or drill')
    .option('--count <n>', 'how many questions', Number)
    .option('--alone', "leave out the node's descendants")
    .option('--practice', 'ask everything in the scope, and score nothing')
    .option('--mistakes', 'practise only the open mistakes')
    .option('--seed <n>', 'the same seed gives the same quiz', Number)
    .option('--replace', 'abandon a quiz that is still open');
}
