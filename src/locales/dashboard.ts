import { counted } from '../core/counted.ts';
import type { Language } from '../core/model/settings.ts';
import { PROGRESS_WORDS } from './progress.ts';
import { lineSpeaker, type Say } from './wording.ts';

const en = {
  ...PROGRESS_WORDS.en,
  asTable: 'Show as a table',
  longest: (count: number): string => `Longest: ${count}`,
  dayCount: (count: number): string => counted(count, 'day'),
  rightOf: (correct: number, total: number): string => `${correct} of ${total} first attempts`,
  noAnswers: 'No answers yet',
  readRetention:
    'Retention is how often you knew a card from an earlier day at the first try. A card is mature once its interval is three weeks.',
  readLeeches: 'You keep forgetting these cards. Reword, split or suspend them.',
  startQuiz: 'Start a quiz',
  studyDays: 'Study days',
  studied: (days: number): string => `You studied on ${counted(days, 'day')} in the last year.`,
  notStudied: 'Each day on which you answer a question, or record some study, fills a square.',
  recorded: 'Recorded',
  perDay: 'Answers and records:',
  coming: 'Coming tests',
  reviews: 'Tests',
  comingCards: 'Coming cards',
  cards: 'Cards',
  overdue: 'Overdue',
  today: 'Today',
  later: 'Later',
  load: (overdue: number, today: number, soon: number, later: number): string =>
    `${overdue} overdue, ${today} due today, ${soon} more within four weeks and ${later} after that.`,
  noReviews: 'No test is planned. A topic gets its date when you apply the result of a quiz.',
  calibration: 'Calibration',
  readCalibration: 'The surer you are, the more often you should be right. Under each bar: how many you got right.',
  noCalibration: 'Say how sure you are when you answer, and you will see here whether to trust that feeling.',
  saidSure: 'How sure you said you were',
  sureOrNot: 'Whether you said you were sure',
  soundedSure: 'How sure you sounded',
  confidenceScale: (numbered: boolean): string => `Confidence${numbered ? ' (1 a guess, 4 certain)' : ''}`,
  of: 'of',
  readPredictions: 'What you expected before a quiz, and what you scored.',
  mastery: 'Mastery by branch',
  shareOfNodes: 'Share of topics',
  someBranches: (drawn: number, all: number): string =>
    `${drawn} of ${all} branches are drawn. The table has them all.`,
  noNodes: 'There are no topics to master yet, and imported decks do not count here. Make one under Add.',
  practiseThem: 'Practise these mistakes',
  missed: (times: number, day: string): string => `Missed ${times === 1 ? 'once,' : `${times} times, last`} on ${day}`,
  feedbackLink: 'Feedback in Obsidian',
  allIn: (path: string): string => `All of them are listed in ${path}.`,
};

const zh: typeof en = {
  ...PROGRESS_WORDS.zh,
  asTable: '以表格显示',
  longest: (count: number): string => `最长：${count}`,
  dayCount: (count: number): string => `${count} 天`,
  rightOf: (correct: number, total: number): string => `首次作答 ${total} 题，答对 ${correct} 题`,
  noAnswers: '还没有答题记录',
  readRetention: '记忆保持率是以前答过的卡片在当天首次作答时答对的比例。间隔达到三周的卡片算已熟练。',
  readLeeches: '这些卡片你总是忘记。可以改写、拆分或暂停它们。',
  startQuiz: '开始测验',
  studyDays: '学习日历',
  studied: (days: number): string => `过去一年里学习了 ${days} 天。`,
  notStudied: '每答题或记录学习一天，就会填上一格。',
  recorded: '记录',
  perDay: '答题与记录：',
  coming: '测验安排',
  reviews: '测验数',
  comingCards: '卡片安排',
  cards: '卡片数',
  overdue: '逾期',
  today: '今天',
  later: '更晚',
  load: (overdue: number, today: number, soon: number, later: number): string =>
    `逾期 ${overdue} 项，今天 ${today} 项，四周内另有 ${soon} 项，之后 ${later} 项。`,
  noReviews: '还没有安排测验。应用测验结果后，主题就会有下次测验的日期。',
  calibration: '信心校准',
  readCalibration: '把握越大，正确率应当越高。柱下数字：答对 / 作答。',
  noCalibration: '答题时说出你的把握，这里就会显示这种感觉是否可靠。',
  saidSure: '你自报的把握',
  sureOrNot: '你自报有没有把握',
  soundedSure: '从措辞推断的把握',
  confidenceScale: (numbered: boolean): string => `把握${numbered ? '（1 猜的，4 确定）' : ''}`,
  of: '/',
  readPredictions: '测验前的预测，以及实际得分。',
  mastery: '各分支掌握情况',
  shareOfNodes: '主题占比',
  someBranches: (drawn: number, all: number): string => `图中是 ${all} 个分支中的 ${drawn} 个，全部见表格。`,
  noNodes: '还没有要掌握的主题，导入的卡组不计在内。请在 Add 页面新建一个。',
  practiseThem: '练习这些错题',
  missed: (times: number, day: string): string => `答错 ${times} 次，最近在 ${day}`,
  feedbackLink: '在 Obsidian 中看反馈',
  allIn: (path: string): string => `全部错题见 ${path}。`,
};

export interface DashboardWords {
  say: Say<typeof en>;
  /** For a label inside a chart, where there is room for only one language. */
  brief: typeof en;
  /** Of dates. */
  locale: string;
}

export function dashboardWords(language: Language): DashboardWords {
  const say = lineSpeaker({ en, zh }, language);
  return language === 'en' ? { say, brief: en, locale: 'en-GB' } : { say, brief: zh, locale: 'zh-CN' };
}
