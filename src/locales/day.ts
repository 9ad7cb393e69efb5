import { counted } from '../core/counted.ts';
import { type Account, cardsIn, type Note, type Section, type Step } from '../core/schedule/account.ts';
import type { Wording } from './wording.ts';

// The account of the day in words, the same behind every door. A topic has a test, and a card has a review.

const en = {
  list: (parts: readonly string[]): string =>
    parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`,
  tests: (count: number): string => counted(count, 'topic test'),
  cards: (due: number, fresh: number, final: number): string => {
    if (due + final === 0) return `${counted(fresh, 'new card')} to review`;
    const kinds = [fresh > 0 && `${fresh} new`, final > 0 && `${final} once more before the exam`].filter(Boolean);
    return `${counted(due + fresh + final, 'card')} to review${kinds.length === 0 ? '' : ` (${kinds.join(', ')})`}`;
  },
  newTopics: (count: number): string => `${counted(count, 'new topic')} to learn`,
  agentTests: (count: number): string => `${counted(count, 'topic test')} with an agent`,
  left: (work: string, minutes: number): string => `Left today: ${work}, about ${counted(minutes, 'minute')}.`,
  done: 'You are done for today',
  nothing: 'Nothing is due today',
  noTest: 'No test would count today',
  sentence: (words: string): string => `${words}.`,
  waiting: (tests: number, cards: number): string => {
    const parts = [
      ...(tests > 0 ? [counted(tests, 'topic test')] : []),
      ...(cards > 0 ? [counted(cards, 'due card')] : []),
    ];
    return `That leaves ${parts.join(' and ')} for another day.`;
  },
  steps: {
    drill: (): string => 'take your topic tests',
    review: (): string => 'review your cards',
    last_looks: (): string => 'see what to look at before the exam',
    test: (title: string): string => `take the test on ${title}`,
    learn: (title: string): string => `learn ${title}`,
    add_cards: (title: string): string => `add cards to ${title}`,
  } satisfies Record<Step['action'], (title: string) => string>,
  next: (step: string): string => `Next, ${step}:`,
};

const zh: typeof en = {
  list: (parts: readonly string[]): string => parts.join('、'),
  tests: (count: number): string => `测验 ${count} 个主题`,
  cards: (due: number, fresh: number, final: number): string => {
    if (due + final === 0) return `复习 ${fresh} 张新卡片`;
    const kinds = [fresh > 0 && `${fresh} 张新卡`, final > 0 && `${final} 张考前再过一遍`].filter(Boolean);
    return `复习 ${due + fresh + final} 张卡片${kinds.length === 0 ? '' : `（${kinds.join('，')}）`}`;
  },
  newTopics: (count: number): string => `学习 ${count} 个新主题`,
  agentTests: (count: number): string => `请智能体测验 ${count} 个主题`,
  left: (work: string, minutes: number): string => `今天还要：${work}，约 ${minutes} 分钟。`,
  done: '今天的任务完成了',
  nothing: '今天没有到期的内容',
  noTest: '今天的测验都不计入状态',
  sentence: (words: string): string => `${words}。`,
  waiting: (tests: number, cards: number): string =>
    `还有 ${[...(tests > 0 ? [`${tests} 个主题测验`] : []), ...(cards > 0 ? [`${cards} 张到期卡片`] : [])].join('和 ')}留到以后。`,
  steps: {
    drill: (): string => '做主题测验',
    review: (): string => '复习卡片',
    last_looks: (): string => '看看考前该看什么',
    test: (title: string): string => `测验 ${title}`,
    learn: (title: string): string => `学习 ${title}`,
    add_cards: (title: string): string => `给 ${title} 添加卡片`,
  },
  next: (step: string): string => `下一步，${step}：`,
};

export type DayWords = typeof en;

export const DAY_WORDS: Wording<DayWords> = { en, zh };

/** As in "4 topic tests" or "50 cards to review (20 new)". */
export function sectionText(section: Section, words = en): string {
  if (section.kind === 'cards') return words.cards(section.due, section.new, section.final);
  return { tests: words.tests, new_topics: words.newTopics, agent_tests: words.agentTests }[section.kind](
    section.count,
  );
}

export function stepText(step: Step, words = en): string {
  return words.steps[step.action]('title' in step ? step.title : '');
}

/** The close of a quiz: what is left of the day. */
export function restOfDay(account: Account, words: DayWords): string {
  const { sections, minutes, waiting } = account;
  if (sections.length > 0)
    return words.left(words.list(sections.map((section) => sectionText(section, words))), minutes);
  const end = words.sentence(emptyDayText(account, words));
  return isBehind(account) ? `${end} ${words.waiting(waiting.tests, waiting.cards)}` : end;
}

/** The one total, to stand above the sections. */
export function dayHeading(account: Account): string {
  const { minutes, budget } = account;
  if (minutes === 0) return emptyDayText(account, en);
  if (finishedWork(account).length > 0) return `About ${counted(minutes, 'minute')} left today`;
  return `About ${minutes < budget ? `${minutes} of your ${budget} minutes` : counted(minutes, 'minute')} today`;
}

/** The sentences under the sections: what is done, what waits and why, and when there is more. */
export function dayRemarks(account: Account): string[] {
  const { sections, waiting } = account;
  const finished = finishedWork(account);
  return [
    finished.length > 0 && `Done${sections.length > 0 ? ' so far' : ''}: ${en.list(finished)}.`,
    sections.some(({ kind }) => kind === 'agent_tests') &&
      'A topic with no cards needs an agent to write its test. Add cards to take it without one.',
    isBehind(account) && en.waiting(waiting.tests, waiting.cards),
    waiting.too_soon > 0 && `It is too soon to test ${counted(waiting.too_soon, 'due topic')}: that would not count.`,
    noteText(account),
    sections.length === 0 && !isBehind(account) && laterText(account),
  ].filter((line) => typeof line === 'string');
}

/** Why the day has more work than its budget, or less new material than there is. Null if it has neither. */
export function noteText(account: Account): string | null {
  const { notes, budget, sections, done } = account;
  const has = (note: Note): boolean => notes.includes(note);
  const yours = `your ${counted(budget, 'minute')}`;
  const remedy = 'Raise your minutes per session, or expect to run over.';
  const cards = cardsIn(account)?.new ? 'more new cards' : 'new cards';
  const held = [...(has('new_cards_wait') ? [cards] : []), ...(has('new_topics_wait') ? ['new topics'] : [])];
  const whyHeld = isBehind(account)
    ? `${en.list(held)} wait until you have caught up.`
    : `today has no time for ${held.join(' or ')}.`;
  const isLearning = done.learnt > 0 || sections.some(({ kind }) => kind === 'new_topics');
  const lines = [
    has('many_cards') && `That is over ${yours}, as no card is put off on its due day. ${remedy}`,
    has('short_sessions') && `That is over ${yours}, as even a short day gets one test or new topic. ${remedy}`,
    held.length > 0 && capitalised(whyHeld),
    has('weeks_are_full') &&
      `${isLearning ? 'More new' : 'New'} topics wait, as the coming weeks have no room for their tests.`,
  ];
  return lines.filter(Boolean).join(' ') || null;
}

function emptyDayText(account: Account, words: DayWords): string {
  if (finishedWork(account).length > 0) return words.done;
  return account.waiting.too_soon > 0 ? words.noTest : words.nothing;
}

function finishedWork({ done }: Account): string[] {
  return [
    ...(done.tests > 0 ? [en.tests(done.tests)] : []),
    ...(done.cards > 0 ? [counted(done.cards, 'card')] : []),
    ...(done.learnt > 0 ? [counted(done.learnt, 'new topic')] : []),
  ];
}

function isBehind({ waiting }: Account): boolean {
  return waiting.tests + waiting.cards > 0;
}

function laterText({ later: { tests, cards } }: Account): string | null {
  if (tests !== null && tests === cards) return `Your next topic test and card review are on ${tests}.`;
  if (tests !== null && cards !== null)
    return `Your next topic test is on ${tests}, and your next card review on ${cards}.`;
  if (tests !== null) return `Your next topic test is on ${tests}.`;
  return cards === null ? null : `Your next card review is on ${cards}.`;
}

/** The whole account in sentences, for a door with no layout of its own. */
export function daySummary(account: Account): string[] {
  const parts = account.sections.map((section) => `${sectionText(section)}, ${section.minutes} min`);
  return [`${dayHeading(account)}${parts.length > 0 ? `: ${parts.join('; ')}` : ''}.`, ...dayRemarks(account)];
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
