import type { Rule } from '../rule.ts';

export const duplicateCard: Rule = {
  id: 'duplicate-card',
  level: 'WARN',
  reason: 'The second of two equal cards in a topic tests nothing new, and the two cannot keep separate histories.',
  bad: [{ 'kb/heaps.md': '## Cards\nCost of a push?::O(log n)\n\nCost of a push?::O(log n)\n' }],
  good: [{ 'kb/heaps.md': '## Cards\nCost of a push?::O(log n)\n\nCost of a pop?::O(log n)\n' }],
};
