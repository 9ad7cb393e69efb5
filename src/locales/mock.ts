import { counted } from '../core/counted.ts';
import type { Wording } from './wording.ts';

const en = {
  title: (scope: string | undefined): string => (scope === undefined ? 'Mock exam' : `Mock exam: ${scope}`),
  rules: (marks: number, minutes: number): string =>
    `${counted(marks, 'mark')} in ${counted(minutes, 'minute')}. You can skip a question and come back. Nothing is marked until you hand in.`,
  unstudied: (some: number, all: number, percent: number, titles: string): string =>
    `${some} of the ${counted(all, 'question')} (${percent}% of the marks) ${some === 1 ? 'is' : 'are'} on topics that you have not studied yet: ${titles}.`,
  seenBefore: (count: number): string => `You have met ${count} of these before, so the marks may flatter you.`,
  noQuestions: (titles: string): string => `Not on the paper, as they have no questions: ${titles}.`,
  question: (number: number, earned: number, total: number): string => `Question ${number}: ${earned}/${total}`,
  given: (text: string): string => `You said: ${text}`,
  blank: 'You left it blank.',
  key: (text: string): string => `Answer: ${text}`,
  neverSeen: (count: number): string =>
    `You did not reach ${counted(count, 'question')}. Those are kept for another paper.`,
  noTopic: 'No topic',
  byTopic: 'Marks by topic',
  studyFirst: (titles: readonly string[]): string => `Study first, as you lost most there: ${titles.join(', ')}.`,
};

const zh: typeof en = {
  title: (scope: string | undefined): string => (scope === undefined ? '模拟考试' : `模拟考试：${scope}`),
  rules: (marks: number, minutes: number): string =>
    `满分 ${marks} 分，限时 ${minutes} 分钟。可以跳过题目再回来做，交卷之前不评分。`,
  unstudied: (some: number, all: number, percent: number, titles: string): string =>
    `${all} 题中有 ${some} 题（占分值的 ${percent}%）来自你还没学过的主题：${titles}。`,
  seenBefore: (count: number): string => `其中 ${count} 题你以前见过，分数可能偏高。`,
  noQuestions: (titles: string): string => `这些主题没有题目，不在试卷中：${titles}。`,
  question: (number: number, earned: number, total: number): string => `第 ${number} 题：${earned}/${total}`,
  given: (text: string): string => `你的回答：${text}`,
  blank: '你没有作答。',
  key: (text: string): string => `答案：${text}`,
  neverSeen: (count: number): string => `有 ${count} 题没有做到，留给下一份试卷。`,
  noTopic: '无主题',
  byTopic: '各主题得分',
  studyFirst: (titles: readonly string[]): string => `失分最多，建议先重读：${titles.join('、')}。`,
};

export const MOCK_WORDS: Wording<typeof en> = { en, zh };
