import type { Wording } from './wording.ts';

const en = {
  title: 'Revision sheet',
  order: 'Your weakest topics come first.',
  nothing: 'No topic has a summary, a term or an open mistake yet.',
  terms: 'Terms',
  mistakes: 'Open mistakes',
};

const zh: typeof en = {
  title: '复习提纲',
  order: '最薄弱的主题排在最前。',
  nothing: '还没有主题写了摘要、术语，或有待订正的错题。',
  terms: '术语',
  mistakes: '待订正的错题',
};

export const SHEET_WORDS: Wording<typeof en> = { en, zh };
