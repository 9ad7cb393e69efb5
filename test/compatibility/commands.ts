import { folder } from '../vault.ts';

/** The flags that `--help` lists, by command. The key of a step is `proctor next`, and that of the program `lstack`. */
export async function flagsByCommand() {
  const v = folder();
  const found: Record<string, string[]> = {};
  async function visit(words: string[]) {
    const [own] = (await v.ok([...words, '--help'])).split(/^(?:Global Options|Examples):/m);
    const flags = [...own.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)/gm)].flatMap((match) => match.slice(1).filter(Boolean));
    found[words.join(' ') || 'lstack'] = flags.filter((flag) => words.length === 0 || !['-h', '--help'].includes(flag));
    if (words.length > 0 && words.join(' ') !== 'proctor') return;
    const help = (await v.ok([...words, '--help'])).split(/^Examples:/m)[0];
    for (const [, name] of help.matchAll(/^ {2}([a-z][a-z-]+)(?: [[<]| {2})/gm)) {
      if (name !== 'help') await visit([...words, name]);
    }
  }
  await visit([]);
  return found;
}
