import type { Wording } from './wording.ts';

const CAUSES = { gap: 'a gap', misconception: 'a misconception' };

const en = {
  partial: (titles: string): string =>
    `Still new, so not asked: ${titles}. You can take a partial quiz on the rest now, or stop here and study first.`,
  nothingUnseen: (titles: string): string => `Left out, having no question that you have not seen: ${titles}.`,
  noRoom: (titles: string): string => `One quiz has no room for every topic. These come first next time: ${titles}.`,
  tooFew: (have: number, wanted: number): string =>
    `There are too few unseen stored questions: this quiz has only ${have} of the ${wanted} wanted. Add cards, or let an agent write fresh ones.`,
  fewEarlier: (have: number): string =>
    `Other branches have too few unseen questions for their usual 30%, and give ${have === 0 ? 'none' : `only ${have}`}.`,
  forms: { discriminate: 'tell a confusable pair apart (discriminate)', find_error: 'find an error (find_error)' },
  noForms: (forms: readonly string[]): string =>
    `No unseen stored question here asks you to ${forms.join(' or to ')}. An agent can write those with /unit-quiz.`,

  besidePrediction: (percent: number, predicted: number): string =>
    `You predicted ${predicted}% and scored ${percent}%.`,
  itemByItem: (percent: number): string => `You scored ${percent}%. How sure you were, and how it went:`,
  outcome: (number: number, title: string, sure: boolean | null, result: string): string =>
    `Q${number} ${title}: ${sure === null ? '' : `${sure ? 'sure' : 'not sure'}, `}${result}`,
  results: {
    correct: 'right',
    hinted: 'right after a hint',
    partial: 'partly right',
    incorrect: 'wrong',
    slip: 'a slip',
    skipped: 'skipped',
    unmarked: 'not marked',
  },
  misses: 'Misses, the most telling first:',
  miss: (number: number, prompt: string, sure: boolean, cause: keyof typeof CAUSES | null): string => {
    const marks = [sure && 'you were sure', cause && CAUSES[cause]].filter(Boolean).join('; ');
    return `Q${number}${marks && ` (${marks})`}: ${prompt}`;
  },
  slips: (numbers: readonly number[]): string =>
    `Misread: Q${numbers.join(', Q')}. A slip loses its point here, but does not count against the topic.`,
  weak: (nodes: readonly string[]): string => `Weak spots: ${nodes.join(', ')}.`,
  calibrated: 'Your sense of what you know was close to the result.',
  overconfident: 'It felt more solid than it was, so test yourself before you trust that feeling.',
  underconfident: 'You knew more than you thought.',
  mixed: 'Feeling sure was not always a safe guide, so look hardest at the misses that you were sure of.',
  passed: (bar: number, listing: boolean): string => `That clears the ${bar}% bar.${listing ? ' You can now:' : ''}`,
  can: {
    remember: (title: string): string => `recall ${title}`,
    understand: (title: string): string => `explain ${title}`,
    apply: (title: string): string => `apply ${title} to a new case`,
    analyze: (title: string): string => `analyse a case of ${title}`,
    evaluate: (title: string): string => `judge claims about ${title}`,
    create: (title: string): string => `build something new with ${title}`,
  },
  bonus: (xp: number): string => `+${xp} XP for the unit.`,
  unfinished: (bar: number): string => `You stopped early, and only a whole quiz can clear the ${bar}% bar.`,
  belowBar: (bar: number): string =>
    `That is below the ${bar}% bar, which is normal and useful: it shows just what to work on.`,
  worst: (number: number, title: string): string => `The one to mend first is Q${number}, on ${title}:`,
  anotherWay: 'Your notes put it another way:',
  review: 'Next: your cards. Five or more questions are due, so take a flash run.',
  remediation: (title: string): string => `Next: study ${title} again, starting from the misses above.`,
  requiz: (day: string): string => `Next: take this unit quiz again on ${day}.`,
  onward: (title: string): string => `Next: go on to ${title}.`,
};

const CAUSES_ZH = { gap: '知识缺口', misconception: '理解有误' };

const zh: typeof en = {
  partial: (titles: string): string => `尚未学习，因此不考：${titles}。你可以先测已学的部分，也可以先停下，学完再测。`,
  nothingUnseen: (titles: string): string => `以下主题没有你未见过的题，本次不考：${titles}。`,
  noRoom: (titles: string): string => `一次测验容纳不下所有主题，下次优先考：${titles}。`,
  tooFew: (have: number, wanted: number): string =>
    `未见过的现成题目不够：本应有 ${wanted} 题，现在只有 ${have} 题。可以添加卡片，或请智能体出新题。`,
  fewEarlier: (have: number): string =>
    `其他分支未见过的题目不足通常的 30%，本次${have === 0 ? '没有' : `只有 ${have} 题`}。`,
  forms: { discriminate: '易混辨析题（discriminate）', find_error: '找错题（find_error）' },
  noForms: (forms: readonly string[]): string =>
    `这里没有你未见过的${forms.join('或')}。可以用 /unit-quiz 请智能体来出。`,

  besidePrediction: (percent: number, predicted: number): string => `你预计答对 ${predicted}%，实际答对 ${percent}%。`,
  itemByItem: (percent: number): string => `你答对了 ${percent}%。每题的把握与结果：`,
  outcome: (number: number, title: string, sure: boolean | null, result: string): string =>
    `第 ${number} 题 ${title}：${sure === null ? '' : `${sure ? '有把握' : '没把握'}，`}${result}`,
  results: {
    correct: '答对',
    hinted: '看提示后答对',
    partial: '部分正确',
    incorrect: '答错',
    slip: '看错题',
    skipped: '跳过',
    unmarked: '未判分',
  },
  misses: '错题（最值得注意的在前）：',
  miss: (number: number, prompt: string, sure: boolean, cause: keyof typeof CAUSES_ZH | null): string => {
    const marks = [sure && '当时有把握', cause && CAUSES_ZH[cause]].filter(Boolean).join('；');
    return `第 ${number} 题${marks && `（${marks}）`}：${prompt}`;
  },
  slips: (numbers: readonly number[]): string => `看错题：第 ${numbers.join('、')} 题。本次不得分，但不算概念错误。`,
  weak: (nodes: readonly string[]): string => `薄弱环节：${nodes.join('、')}。`,
  calibrated: '你对自己掌握程度的判断与结果很接近。',
  overconfident: '感觉比实际更扎实，下次先自测再相信这种感觉。',
  underconfident: '你会的比你以为的多。',
  mixed: '有把握并不总是可靠，请重点看那些有把握却答错的题。',
  passed: (bar: number, listing: boolean): string => `达到了 ${bar}% 的标准。${listing ? '你现在能够：' : ''}`,
  can: {
    remember: (title: string): string => `记住“${title}”`,
    understand: (title: string): string => `解释“${title}”`,
    apply: (title: string): string => `把“${title}”用于新的问题`,
    analyze: (title: string): string => `分析“${title}”的实例`,
    evaluate: (title: string): string => `评判有关“${title}”的说法`,
    create: (title: string): string => `用“${title}”设计新的方案`,
  },
  bonus: (xp: number): string => `单元通过，+${xp} XP。`,
  unfinished: (bar: number): string => `你提前结束了测验；只有答完全部题目，才能算达到 ${bar}% 的标准。`,
  belowBar: (bar: number): string => `还没到 ${bar}% 的标准。这很正常，也很有用：它正好指出了该下功夫的地方。`,
  worst: (number: number, title: string): string => `最该先弄懂的是第 ${number} 题（${title}）：`,
  anotherWay: '你的笔记里有另一种说法：',
  review: '下一步：复习卡片。已有至少五道题到期，请做一轮闪卡。',
  remediation: (title: string): string => `下一步：从上面的错题入手，重学“${title}”。`,
  requiz: (day: string): string => `下一步：${day} 再做一次本单元测验。`,
  onward: (title: string): string => `下一步：继续学习“${title}”。`,
};

export const UNIT_WORDS: Wording<typeof en> = { en, zh };
