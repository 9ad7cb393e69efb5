import type { Rule } from '../rule.ts';

export const mergeConflict: Rule = {
  id: 'merge-conflict',
  level: 'ERROR',
  reason:
    'Git left two versions in the file, and unless they differ only in the schedule, only you know which is right. Markers in a code block are fine.',
  bad: [{ 'kb/heaps.md': '---\n<<<<<<< HEAD\nstatus: learning\n=======\nstatus: reviewing\n>>>>>>> laptop\n---\n' }],
  good: [{ 'kb/git.md': '# Git\n\n```\n<<<<<<< HEAD\nmine\n=======\ntheirs\n>>>>>>> main\n```\n' }],
  fix: { does: 'resolves a conflict that touches only the schedule, by replaying the results in order' },
};
