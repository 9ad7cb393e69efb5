import type { Belt } from '../../core/belt.ts';

const xp = (points: number): string => `${String(points).replace(/\B(?=(?:\d{3})+$)/g, ',')} XP`;

export const dojo = {
  title: 'Dojo',
  review: (day: string): string => `Review round: you missed this on ${day}.`,
  unseen: (topic: string): string => `A question on ${topic} that you have not met yet.`,
  written: (topic: string): string => `No unseen question is stored at your level, so here is a new one on ${topic}.`,
  writtenOnWork: 'No studied topic has a question, so here is a new one on what you are working on.',
  repeated:
    'You have met every stored question at your level, so here is one again. Add cards, or let an agent write new ones.',
  bank: 'the question bank',
  belt: (belt: Belt): string => `You wear the ${belt} belt.`,
  earned: (points: number): string => `+${xp(points)}.`,
  noXp: 'No XP this time: only the first try of the day at a question counts.',
  toward: (have: number, need: number, belt: Belt): string => `${xp(have)} of ${xp(need)} for the ${belt} belt.`,
  atTop: (have: number): string => `${xp(have)}, and there is no higher belt.`,
  streak: (run: number): string => `Answer streak: ${run}.`,
  lacksConcepts: (belt: Belt, concepts: number): string =>
    `You have the XP for the ${belt} belt. It still needs ${concepts} more ${concepts === 1 ? 'concept' : 'concepts'} mastered, at three correct answers each.`,
  lacksAccuracy: (belt: Belt, have: number, need: number): string =>
    `You have the XP for the ${belt} belt. It still needs ${need}% accuracy, and yours is ${have}%.`,
  promoted: (belt: Belt, bonus: number): string =>
    `**Promotion! Your work has earned the ${belt} belt, and ${xp(bonus)} with it.**`,
  closed: 'That closes the mistake.',
  readAgain: (path: string): string => `The explanation is in ${path}.`,
  findAnalogy: 'To make it stick, find something in everyday life that works the same way.',
  comesBack: 'This one will come back in a review round, from tomorrow.',
};
