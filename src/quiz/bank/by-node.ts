import type { Question } from '../../core/question.ts';

/** In their order. Those with no node are under null. */
export function byNode(questions: readonly Question[]): Map<string | null, Question[]> {
  const groups = new Map<string | null, Question[]>();
  for (const question of questions) {
    const group = groups.get(question.node);
    if (group) group.push(question);
    else groups.set(question.node, [question]);
  }
  return groups;
}
