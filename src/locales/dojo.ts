import type { Belt } from '../core/model/belt.ts';
import type { Wording } from './wording.ts';

const xp = (points: number): string => `${String(points).replace(/\B(?=(?:\d{3})+$)/g, ',')} XP`;

const en = {
  title: 'Dojo',
  review: (day: string): string => `Second chance: you missed this on ${day}.`,
  unseen: (topic: string): string => `A question on ${topic} that you have not met yet.`,
  written: (topic: string): string => `No unseen question is stored at your level, so here is a new one on ${topic}.`,
  writtenOnWork: 'No studied topic has a question, so here is a new one on what you are working on.',
  onCode: 'Here is one on the code that you just wrote.',
  mastered: (concept: string): string => `That masters ${concept}, which counts toward your next belt.`,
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
  sitting: (correct: number, total: number): string => `This sitting: ${correct} of ${total} right.`,
  closed: 'That closes the mistake.',
  readAgain: (path: string): string => `The explanation is in ${path}.`,
  findAnalogy: 'To make it stick, find something in everyday life that works the same way.',
  comesBack: 'This one will come back for a second chance, from tomorrow.',
};

const BELT: Record<Belt, string> = {
  white: '白带',
  yellow: '黄带',
  orange: '橙带',
  green: '绿带',
  blue: '蓝带',
  brown: '棕带',
  black: '黑带',
};

const zh: typeof en = {
  title: '道场',
  review: (day: string): string => `重做回合：这道题你在 ${day} 答错过。`,
  unseen: (topic: string): string => `这道题你还没做过，来自 ${topic}。`,
  written: (topic: string): string => `适合你的现成题目都已做过，这次是关于 ${topic} 的新题。`,
  writtenOnWork: '学过的主题里没有可出的题，这次根据你手头在做的内容出一道新题。',
  onCode: '这道题来自你刚写的代码。',
  mastered: (concept: string): string => `你已掌握 ${concept}，计入下一条腰带所需的概念。`,
  repeated: '适合你的现成题目都已做过，这次重做一道。可以添加卡片，或请智能体出新题。',
  bank: '题库',
  belt: (belt: Belt): string => `你现在是${BELT[belt]}。`,
  earned: (points: number): string => `+${points} XP。`,
  noXp: '这次没有 XP：每道题每天只计第一次作答。',
  toward: (have: number, need: number, belt: Belt): string => `现有 ${have} XP，${BELT[belt]}需要 ${need} XP。`,
  atTop: (have: number): string => `现有 ${have} XP，已是最高段位。`,
  streak: (run: number): string => `连续答对：${run} 题。`,
  lacksConcepts: (belt: Belt, concepts: number): string =>
    `${BELT[belt]}所需的 XP 已经够了，还要再掌握 ${concepts} 个概念（每个答对三次）。`,
  lacksAccuracy: (belt: Belt, have: number, need: number): string =>
    `${BELT[belt]}所需的 XP 已经够了，正确率还要达到 ${need}%，目前是 ${have}%。`,
  promoted: (belt: Belt, bonus: number): string => `**晋级！你的努力换来了${BELT[belt]}，另奖 ${bonus} XP。**`,
  sitting: (correct: number, total: number): string => `本次练习：${total} 题答对 ${correct} 题。`,
  closed: '这道错题已经攻克。',
  readAgain: (path: string): string => `讲解见 ${path}。`,
  findAnalogy: '想记得更牢，就在日常生活里找一件道理相同的事来打比方。',
  comesBack: '从明天起，这道题会在重做回合再次出现。',
};

export const DOJO_WORDS: Wording<typeof en> = { en, zh };
