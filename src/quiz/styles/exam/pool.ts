import { LstackError } from '../../../core/errors.ts';
import type { Question } from '../../../core/question.ts';
import type { Mistake } from '../../../progress/mistakes.ts';
import { whyBlocked } from '../../assets.ts';
import type { Material, Request } from '../../style.ts';
import { type Scope, typeName } from './scope.ts';

/** So that a refusal stays one readable line. */
const MOST_LISTED = 8;

export interface Pool {
  /** In bank order, and never empty. */
  questions: Question[];
  /** How many items of the chapters were left out for having no source type. */
  untagged: number;
  blocked: Question[];
}

/** The bank items that a request leaves. If it leaves none, the refusal names the filter that took the last. */
export function poolOf(request: Request, scope: Scope, material: Material, mistakes: readonly Mistake[]): Pool {
  const { bank } = material.stock;
  if (bank.length === 0) {
    const way = 'Put a JSON or YAML bank there, run `lstack lint` if one is there already, or choose another --style.';
    throw refusal(`An exam asks bank items only, and problems/bank/ has none that can be asked. ${way}`);
  }
  const inChapters = ofChapters(ofBranch(bank, request, material), request);
  const inScope = ofScope(request.mistakes ? ofMistakes(inChapters, mistakes) : inChapters, scope);
  const questions = inScope.questions.filter((question) => whyBlocked(question, request) === null);
  const blocked = inScope.questions.filter((question) => whyBlocked(question, request) !== null);
  if (questions.length > 0) return { questions, untagged: inScope.untagged, blocked };
  const named = listed(blocked.map((question) => `${ownId(question)} (${whyBlocked(question, request)})`));
  const needsImages = blocked.some((question) => whyBlocked(question, { images: true }) === null);
  const way = needsImages ? 'An agent can show images, with /exam-quiz' : 'Supply the files that they need';
  throw refusal(`Every item that fits is blocked: ${named}. ${way}; or widen the quiz.`);
}

export function ownId({ id, bank }: Question): string {
  return bank?.id ?? id;
}

function ofBranch(bank: readonly Question[], { node, alone }: Request, { tree }: Material): readonly Question[] {
  if (node === undefined) return bank;
  const ids = new Set<string | null>((alone ? [node] : tree.branch(node)).map(({ id }) => id));
  const own = bank.filter((question) => ids.has(question.node));
  if (own.length > 0) return own;
  const way = 'Give items its id as their `node`, give it a `chapter` property, or name no node.';
  throw refusal(`No bank item belongs to ${node.path}. ${way}`);
}

function ofChapters(pool: readonly Question[], { node, chapter, from_chapter }: Request): readonly Question[] {
  const first = chapter ?? from_chapter;
  if (first === undefined) return pool;
  const last = chapter ?? Infinity;
  const own = pool.filter(({ bank }) => bank?.chapters.some((number) => number >= first && number <= last));
  if (own.length > 0) return own;
  const known = [...new Set(pool.flatMap(({ bank }) => bank?.chapters ?? []))].sort((a, b) => a - b);
  const way =
    known.length === 0
      ? 'None has a chapter or phase, so leave the option out.'
      : `There are items in chapters ${listed(known.map(String), 30)}.`;
  const where = `chapter ${first}${chapter === undefined ? ' or later' : ''}`;
  throw refusal(`No bank item${node === undefined ? '' : ` of ${node.path}`} is in ${where}. ${way}`);
}

function ofMistakes(pool: readonly Question[], mistakes: readonly Mistake[]): readonly Question[] {
  const missed = new Set(mistakes.map(({ question }) => question));
  const own = pool.filter(({ id }) => missed.has(id));
  if (own.length > 0) return own;
  throw refusal('None of these bank items is an open mistake. Leave out --mistakes.');
}

function ofScope(pool: readonly Question[], { used, state }: Scope): Pick<Pool, 'questions' | 'untagged'> {
  if (used.length === 0) return { questions: [...pool], untagged: 0 };
  const typeOf = ({ bank }: Question): string => typeName(bank?.source_type ?? '');
  const questions = pool.filter((question) => used.includes(typeOf(question)));
  const untagged = pool.filter((question) => typeOf(question) === '').length;
  if (questions.length > 0) return { questions, untagged };
  const others = [...new Set(pool.map(typeOf))].filter(Boolean);
  const found = `${untagged} untagged${others.length === 0 ? '' : `, the rest ${listed(others)}`}`;
  const filter = `${state === 'standing' ? 'The saved scope' : 'The source type'} ${used.join(', ')}`;
  const way = 'Take them all with `--source-type all`, or name another type.';
  throw refusal(`${filter} leaves out every item that fits (${found}). ${way}`);
}

function listed(names: readonly string[], most = MOST_LISTED): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

function refusal(message: string): LstackError {
  return new LstackError('refused', message);
}
