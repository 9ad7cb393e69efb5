import { isKeptId } from '../../../core/model/card-id.ts';
import { isProven } from '../../../core/model/node.ts';
import type { Question } from '../../../core/model/question.ts';
import type { Language } from '../../../core/model/settings.ts';
import { refusal } from '../../../locales/refusals.ts';
import { leadLanguage } from '../../../locales/wording.ts';
import type { Mistake } from '../../../progress/mistakes.ts';
import { chapterNumber } from '../../bank/fields.ts';
import { chaptersOf } from '../../bank/owners.ts';
import { type Difficulty, difficultyOf } from '../../questions/difficulty.ts';
import { whyBlocked } from '../../questions/provenance.ts';
import { nodesAskedFor } from '../picking.ts';
import type { Material, Mode, Request } from '../style.ts';
import { type Scope, typeName } from './scope.ts';

/** So that a refusal stays one readable line. */
const MOST_LISTED = 8;

interface Pool {
  /** In bank order, and never empty. */
  questions: Question[];
  /** How many items of the chapters were left out for having no source type. */
  untagged: number;
  blocked: Question[];
}

/** The bank items that pass a request's filters. If none does, the refusal names the filter that removed the last. */
export function poolOf(request: Request, scope: Scope, material: Material, mistakes: readonly Mistake[]): Pool {
  // An exam asks the course's problems, and not what an agent once wrote.
  const bank = material.stock.bank.filter(({ id }) => !isKeptId(id));
  const { language } = material.settings;
  if (bank.length === 0) throw refusal(language, (w) => w.noBank, { ways: ['lint'] });
  const inChapters = ofChapters(ofBranch(bank, request, material), request, language);
  const inScope = ofScope(request.mistakes ? ofMistakes(inChapters, mistakes, language) : inChapters, scope, language);
  const questions = inScope.questions.filter((question) => whyBlocked(question, request) === null);
  const blocked = inScope.questions.filter((question) => whyBlocked(question, request) !== null);
  if (questions.length > 0) return { questions, untagged: inScope.untagged, blocked };
  const needsImages = blocked.some((question) => whyBlocked(question, { images: true }) === null);
  throw refusal(language, (w, spoken) => {
    const named = blocked.map((question) => `${ownId(question)} (${whyBlocked(question, request, spoken)})`);
    return w.allBlocked(w.list(named, MOST_LISTED), needsImages);
  });
}

export function ownId({ id, bank }: Question): string {
  return bank?.id ?? id;
}

function ofBranch(
  bank: readonly Question[],
  { node, alone }: Request,
  { tree, settings }: Material,
): readonly Question[] {
  if (node === undefined) return bank;
  const ids = new Set<string | null>(nodesAskedFor({ node, alone }, tree).map(({ id }) => id));
  const own = bank.filter((question) => ids.has(question.node));
  if (own.length > 0) return own;
  throw refusal(settings.language, (w) => w.noItemOf(node.path));
}

function ofChapters(
  pool: readonly Question[],
  { node, chapter, from_chapter }: Request,
  language: Language,
): readonly Question[] {
  const first = chapter ?? from_chapter;
  if (first === undefined) return pool;
  const last = chapter ?? Infinity;
  const own = pool.filter(({ bank }) => bank?.chapters.some((number) => number >= first && number <= last));
  if (own.length > 0) return own;
  const known = [...new Set(pool.flatMap(({ bank }) => bank?.chapters ?? []))].sort((a, b) => a - b);
  throw refusal(language, (w) => w.noItemIn(node?.path, first, chapter === undefined, w.list(known.map(String), 30)));
}

function ofMistakes(pool: readonly Question[], mistakes: readonly Mistake[], language: Language): readonly Question[] {
  const missed = new Set(mistakes.map(({ question }) => question));
  const own = pool.filter(({ id }) => missed.has(id));
  if (own.length > 0) return own;
  throw refusal(language, (w) => w.noMissedItem);
}

export function ofScope(
  pool: readonly Question[],
  { used, state }: Pick<Scope, 'used' | 'state'>,
  language: Language,
): Pick<Pool, 'questions' | 'untagged'> {
  if (used.length === 0) return { questions: [...pool], untagged: 0 };
  const typeOf = ({ bank }: Question): string => typeName(bank?.source_type ?? '');
  const questions = pool.filter((question) => used.includes(typeOf(question)));
  const untagged = pool.filter((question) => typeOf(question) === '').length;
  if (questions.length > 0) return { questions, untagged };
  const others = [...new Set(pool.map(typeOf))].filter(Boolean);
  throw refusal(language, (w) =>
    w.outOfScope(state === 'standing', used.join(', '), untagged, w.list(others, MOST_LISTED)),
  );
}

const MASTERY = ['weak', 'neutral', 'mastered'] as const;
type Mastery = (typeof MASTERY)[number];

interface Rated {
  question: Question;
  mastery: Mastery;
  difficulty: Difficulty;
}

/** `pool` is in bank order, which the stable sort keeps as the last tie-break. */
export function ordered(
  pool: readonly Question[],
  mode: Mode,
  material: Material,
  mistakes: readonly Mistake[],
): Rated[] {
  const { stock, settings } = material;
  const masteryOf = masteries(material, mistakes);
  const language = leadLanguage(settings.language);
  return pool
    .map((question) => ({
      question,
      mastery: masteryOf(question),
      difficulty: difficultyOf(question, stock.bank, language),
    }))
    .sort((a, b) => {
      const weakFirst = MASTERY.indexOf(a.mastery) - MASTERY.indexOf(b.mastery);
      const easyFirst = a.difficulty.level - b.difficulty.level;
      if (mode === 'from_scratch') return easyFirst || weakFirst;
      return weakFirst || (a.mastery === 'weak' ? easyFirst : -easyFirst);
    });
}

function masteries({ tree, stock }: Material, mistakes: readonly Mistake[]): (question: Question) => Mastery {
  const missed = new Set(mistakes.map(({ question }) => question));
  const missedItems = stock.bank.filter(({ id }) => missed.has(id));
  const inBank = new Set(missedItems.map(({ id }) => id));
  // A card or a fresh question has no chapter of its own, so it takes that of its node.
  const missedNodes = new Set(mistakes.filter(({ question }) => !inBank.has(question)).map(({ node }) => node));
  const weakChapters = new Set([
    ...missedItems.flatMap(({ bank }) => bank?.chapters ?? []),
    ...tree.nodes.flatMap((node) => (missedNodes.has(node.id) ? chaptersOf(node).map(chapterNumber) : [])),
  ]);
  const proven = new Set(tree.nodes.filter(({ fields }) => isProven(fields.status)).map(({ id }) => id));
  return ({ id, node, bank }) => {
    if (missed.has(id) || bank?.chapters.some((chapter) => weakChapters.has(chapter))) return 'weak';
    return node !== null && proven.has(node) ? 'mastered' : 'neutral';
  };
}
