import type { Question } from '../../../core/model/question.ts';
import type { Language } from '../../../core/model/settings.ts';
import { EXAM_WORDS } from '../../../locales/exam.ts';
import { refusal } from '../../../locales/refusals.ts';
import { leadLanguage, speaker } from '../../../locales/wording.ts';
import { openMistakes } from '../../../progress/mistakes.ts';
import { whyBlocked } from '../../questions/provenance.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from '../style.ts';
import { unstudiedIn } from '../unstudied.ts';
import { debrief, remark } from './feedback.ts';
import { ordered, ownId, poolOf } from './pool.ts';
import { SCOPE_PREFERENCE, scopeOf, scopeValue } from './scope.ts';

const QUESTIONS = 10;
/** Blocked items that the notes name one by one. `excluded.blocked` has them all. */
const MOST_NAMED = 20;

/** A checkpoint from the bank, with no fresh question. */
export const exam: Style = {
  name: 'exam',
  takes: ['node', 'alone', 'count', 'mistakes', 'chapter', 'from_chapter', 'source_type', 'save_scope', 'mode'],
  compose,
  showsProgress: true,
  remark,
  debrief,
};

function compose(request: Request, material: Material): Plan {
  refuseContradictions(request, material.settings.language);
  const { node, chapter, from_chapter, count = QUESTIONS, mode = 'fill_gaps' } = request;
  const say = speaker(EXAM_WORDS, material.settings.language);
  const scope = scopeOf(request, material);
  const mistakes = openMistakes(material.totals);
  const { questions, untagged, blocked } = poolOf(request, scope, material, mistakes);
  const order = ordered(questions, mode, material, mistakes);
  const taken = order.slice(0, count);
  const unanswered = taken.filter(({ question }) => question.answer === null).length;
  const { used, saved, state } = scope;
  const { unstudied, notes: onUnstudied } = unstudiedIn(
    taken.map(({ question }) => question),
    material,
  );
  const notes = [
    state !== 'none' && say((w) => w.scope[state](w.types(used), w.types(saved))),
    untagged > 0 && say((w) => w.untagged(untagged)),
    ...blocked.slice(0, MOST_NAMED).map((question) => blockedNote(question, request, material)),
    blocked.length > MOST_NAMED && say((w) => w.moreBlocked(blocked.length - MOST_NAMED)),
    taken.length < count && say((w) => w.tooFew(taken.length, count)),
    taken.length < order.length && say((w) => w.notAll(taken.length, order.length)),
    unanswered > 0 && say((w) => w.withoutAnswers(unanswered)),
    ...onUnstudied,
    taken.length > 1 && say((w) => w.order[mode]),
  ].filter((note) => note !== false);
  const words = EXAM_WORDS[leadLanguage(material.settings.language)];
  const parts = [
    node?.title,
    chapter !== undefined && words.chapter(chapter),
    from_chapter !== undefined && words.fromChapter(from_chapter),
  ];
  return {
    title: words.title(parts.filter((part) => typeof part === 'string')),
    scope: node ?? null,
    conduct: { ...PLAIN_CONDUCT, retry: true, reason_for_true_false: true },
    items: taken.map(({ question }) => ({ question })),
    spares: order.slice(count).map(({ question }) => question),
    fresh: false,
    notes,
    details: {
      mode,
      unstudied,
      source_type: used,
      saved_scope: request.save_scope ? used : saved,
      scope_override: state === 'override',
      excluded: { untagged, blocked: blocked.map(ownId) },
      order: taken.map(({ question, mastery, difficulty: { level, reason } }) => ({
        id: ownId(question),
        mastery,
        difficulty: level,
        difficulty_reason: reason,
      })),
    },
    memo: state === 'override' ? { override: { used, saved } } : {},
    remember: request.save_scope ? { [SCOPE_PREFERENCE]: scopeValue(used) } : {},
  };
}

function blockedNote(question: Question, request: Request, { settings }: Material): string {
  const wordsFor = (language: 'en' | 'zh'): string =>
    EXAM_WORDS[language].blocked(ownId(question), whyBlocked(question, request, language) ?? '');
  return speaker({ en: wordsFor('en'), zh: wordsFor('zh') }, settings.language)(String);
}

function refuseContradictions(
  { chapter, from_chapter, mode, save_scope, source_type }: Request,
  language: Language,
): void {
  if (chapter !== undefined && from_chapter !== undefined) {
    throw refusal(language, (w) => w.bothChapters, { code: 'usage' });
  }
  if (mode === 'shore_up' && chapter === undefined && from_chapter === undefined) {
    throw refusal(language, (w) => w.needsChapter, { code: 'usage' });
  }
  if (save_scope && source_type === undefined) {
    throw refusal(language, (w) => w.needsSourceType, { code: 'usage' });
  }
}
