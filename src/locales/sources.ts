import type { Wording } from './wording.ts';

/** Where a question and its answer come from. Learners know the labels from their exam banks: never reword them. */
const en = {
  labels: {
    teacher: '🟢 From your materials',
    material: '🟢 From your materials',
    mixed: '🟡 AI-supplemented — may differ from what your teacher taught',
    ai_generated: '⚠️ AI-generated answer — not from your teacher or textbook',
    unknown: 'Source unknown',
  },
  assets: { question: 'Question-side asset', answer: 'Answer-side asset' },
  blocked: {
    unlisted: 'it needs a question-side asset and lists none',
    stub: 'it is a stub with no page to show',
    lost: (path: string): string => `${path} is missing, unreadable or outside the vault`,
    noImages: 'it needs an image, and images cannot be shown here',
  },
  pageUnknown: 'Source page unknown',
  typeUnknown: 'type unknown',
  writtenByAi: 'AI-generated',
  pages: (pages: readonly number[]): string => `p.${pages.join(', ')}`,
  ofType: (place: string, type: string): string => `${place} (${type})`,
  line: (question: string, answer: string, label: string): string =>
    `Question source: ${question} | Answer source: ${answer} | ${label}`,
  aiExplanation: (label: string): string => `Explanation (${label}). Check it against your instructor or textbook.`,
};

const zh: typeof en = {
  labels: {
    teacher: '🟢 来自资料',
    material: '🟢 来自资料',
    mixed: '🟡 AI补充，可能与你老师讲的不完全一致',
    ai_generated: '⚠️ AI生成答案，非老师/教材提供',
    unknown: '来源未知',
  },
  assets: { question: '题面图', answer: '答案图' },
  blocked: {
    unlisted: '需要题面图，但题库没有列出',
    stub: '题干不完整，也没有可显示的原页',
    lost: (path: string): string => `${path} 缺失、无法读取或不在知识库内`,
    noImages: '需要看图，而这里无法显示图片',
  },
  pageUnknown: '来源页未知',
  typeUnknown: '类型未知',
  writtenByAi: 'AI生成',
  pages: (pages: readonly number[]): string => `第${pages.join('、')}页`,
  ofType: (place: string, type: string): string => `${place}（${type}）`,
  line: (question: string, answer: string, label: string): string =>
    `题目来源：${question}｜答案来源：${answer}｜${label}`,
  aiExplanation: (label: string): string => `解析（${label}）。请与老师或教材核对。`,
};

export const SOURCE_WORDS: Wording<typeof en> = { en, zh };
