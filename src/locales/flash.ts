import type { Wording } from './wording.ts';

const en = {
  opening: (topic: string, count: number): string =>
    `Flash run on ${topic}: ${count} ${count === 1 ? 'question' : 'questions'}. Answer as you would say it, "I think" and all.`,
  moreWaiting: (count: number): string => `${count} more will wait for another run.`,
  correction: 'You sounded sure, so this one is worth correcting now: set your answer beside the right one.',
  reassurance: 'You knew that better than you thought.',
  hook: (cue: string): string => `A hook to hang it on: ${cue}`,
  makeAHook: 'Give it a hook: tie the answer to a picture, a rhyme or something that you already know.',
  why: (explanation: string): string => `Here is why: ${explanation}`,
  whyIsIn: (path: string): string => `So that you know it next time: the why is in ${path}.`,
  askWhy: 'So that you know it next time, say to yourself why that is the answer.',
  harder: (run: number): string =>
    `That is ${run} in a row, sure and right. You are ready for harder material, such as a quiz in your own words.`,
  slowDown: (run: number, topics: string): string =>
    `The last ${run} were wrong or unsure, so let us slow down. Would you like to stop and reread ${topics} first?`,
  missed: 'To go over:',
  nextReview: (topic: string): string => `Next: read ${topic} again, then run the deck; what you missed comes first.`,
  nextMore: (count: number): string => `Next: another run, for the ${count} still waiting.`,
  nextRest: 'Next: leave this deck until its questions are due again, and take on something harder.',
};

const zh: typeof en = {
  opening: (topic: string, count: number): string =>
    `闪卡快练：${topic}，共 ${count} 题。怎么想就怎么答，带上“我觉得”也没关系。`,
  moreWaiting: (count: number): string => `还有 ${count} 题留到下一轮。`,
  correction: '你答得很肯定，所以这题值得马上纠正：把你的回答和正确答案对照一下。',
  reassurance: '你掌握得比自己以为的要好。',
  hook: (cue: string): string => `记忆线索：${cue}`,
  makeAHook: '给它找个记忆线索：把答案和一幅画面、一句口诀或你熟悉的东西联系起来。',
  why: (explanation: string): string => `原因是：${explanation}`,
  whyIsIn: (path: string): string => `为了下次真正会做：其中的道理见 ${path}。`,
  askWhy: '为了下次真正会做，给自己讲一讲为什么是这个答案。',
  harder: (run: number): string => `连续 ${run} 题又肯定又正确。可以挑战更难的内容了，比如用自己的话作答的测验。`,
  slowDown: (run: number, topics: string): string =>
    `最近 ${run} 题答错了或没把握，我们放慢一点。要不要先停下来重读 ${topics}？`,
  missed: '需要再看的题：',
  nextReview: (topic: string): string => `下一步：重读 ${topic}，再练一轮，错题会优先入选。`,
  nextMore: (count: number): string => `下一步：再来一轮，还有 ${count} 题在等你。`,
  nextRest: '下一步：等这些题到期再练，现在去挑战更难的内容。',
};

export const FLASH_WORDS: Wording<typeof en> = { en, zh };
