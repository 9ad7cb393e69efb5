import type { Coverage } from '../../core/coverage.ts';
import type { TooSoon } from '../../core/scoring.ts';
import type { quiz as english } from '../en/quiz.ts';
import { tooSoon } from './too-soon.ts';

export const quiz: typeof english = {
  aiQuestion: 'AI 生成的题目',
  define: (term: string): string => `请解释：${term}`,
  nearMiss: {
    typo: '你的回答与答案只差一处笔误。',
    form: '你的回答与答案只有大小写或空格不同，而这里它们可能有区别。',
  },
  answersAnother: '这是另一张卡片的答案。',
  answersCard: (prompt: string): string => `这是另一张卡片的答案，对应的是“${prompt}”。`,
  alsoRight: (keys: string[]): string => `另有卡片的题面相同，所以这些也对：${keys.join('；')}`,
  unclearKey: '存储的答案既是选项字母，又是另一个选项的内容，所以两种理解都已列出。`lstack lint` 会说明如何修改。',
  unclearChoice: '你的回答既是选项字母，又是另一个选项的内容，请按你的本意评判。加上括号（如 `B)`）就一定表示字母。',
  methodHints: {
    choice: '先在心里作答，再排除不可能的选项。',
    true_false: '试着找一个反例。',
    fill_blank: '通读整句，想想空缺处该是哪一类内容。',
    subjective: '想一个简单的例子，说说其中发生了什么。',
    code: '先手算一个小输入，再把步骤写下来。',
    code_prediction: '逐行执行，记下每个值的变化。',
    diagram: '先画出初始状态，再一步一步操作。',
  },
  tooFew: (have: number, wanted: number): string =>
    `需要 ${wanted} 道题，现成的只有 ${have} 道。可以添加卡片，或请智能体出新题。`,
  noQuestions: (titles: string): string => `以下节点没有卡片，本次略过：${titles}。`,
  notAllNodes: (taken: number, of: number): string => `该分支共有 ${of} 个节点，本次测验其中最需要复习的 ${taken} 个。`,
  willNotCount: (title: string, why: TooSoon): string => `${title}：本次测验不影响状态（${tooSoon(why)}）。`,
  skippedTooSoon: (title: string, why: TooSoon): string => `已跳过 ${title}：现在测验不计入状态（${tooSoon(why)}）。`,
  drill: '今日复习',
  beyondBudget: (nodes: number): string => `还有 ${nodes} 个节点留到下次复习。`,
  practice: '这是练习：每个回答都会保存，但状态和复习日期不变。',
  tooFewAnswers: (title: string, score: string): string => `${title}：${score}，答题太少，不为该节点计分，回答已保存。`,
  onlyBySlips: (title: string, score: string): string =>
    `${title}：${score}，只有排除看错题的失误才算通过，因此只保存回答，不计分。`,
  unfinished: (title: string, score: string): string => `${title}：${score}，但未答的题太多，不能算通过。回答已保存。`,
  stopMisses: '现在结束的话，眼前这道题算答错。',
  stopLeaves: (unscored: number, of: number): string =>
    unscored === of
      ? '剩下的题太多，不能算通过，状态不会改变。回答会保存。'
      : `${of} 个主题中有 ${unscored} 个剩下的题太多，不能算通过，它们的状态不会改变。回答会保存。`,
  stopScores: '已有的回答足以计分。',
  alreadyWritten: (title: string, score: string): string => `${title}：${score}，已写入。`,
  cannotScore: (title: string, score: string, why: string): string => `${title}：${score}，未计分。${why}`,
  passed: (title: string, score: string, next: string): string => `${title}：${score}，通过。下次复习：${next}。`,
  failed: (title: string, score: string, next: string): string => `${title}：${score}，还未通过。${next} 再来一次。`,
  coverage: ({ seen, total }: Coverage): string => `${total} 张卡片中已见过 ${seen} 张。`,
  recordedOnly: (title: string, score: string): string => `${title}：${score}，已记录，状态不变。`,
  practised: (title: string, score: string): string => `${title}：${score}。`,
  aiCards: '新卡片由 AI 生成，请对照课程材料核对答案。',
  noCardFor: (front: string): string => `这道错题无法写成卡片，请手动添加：${front}`,
  voided: (reason: string): string => `有一道已作答的题被作废：${reason}`,
};
