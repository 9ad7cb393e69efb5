import { many } from '../../../core/counted.ts';
import type { Proposed } from '../../../core/model/event.ts';
import type { Question } from '../../../core/model/question.ts';
import { fingerprintOf } from '../../../quiz/questions/identity.ts';
import { type Standing, standingOf } from '../../../quiz/questions/standing.ts';
import type { Vault } from '../../../vault/read/open.ts';
import { type CardsChange, left, unloggedWordings } from './chosen.ts';

export function suspendCards(vault: Vault, chosen: readonly Question[], suspended: boolean): CardsChange {
  const changed = having(vault, chosen, (standing) => standing.suspended !== suspended);
  const withheld = suspended ? 0 : having(vault, changed, (standing) => standing.withheld).length;
  return {
    say: (cards) =>
      suspended ? [`Suspend ${cards}`, `suspending ${cards}`] : [`Resume ${cards}`, `resuming ${cards}`],
    changed,
    parts: logged(vault, changed, (question) => ({ type: 'suspended', ...about(question), suspended })),
    effects: [
      suspended ? 'Each keeps its history, and is not asked until you resume it.' : 'Each comes up when it is due.',
      ...(withheld > 0 ? [`Withheld as faulty until their text is edited: ${many(withheld, 'card')}.`] : []),
    ],
    leftOut: left(chosen.length - changed.length, suspended ? 'Suspended already' : 'Not suspended'),
  };
}

export function resetCards(vault: Vault, chosen: readonly Question[]): CardsChange {
  const changed = having(vault, chosen, ({ due }) => due !== null);
  const suspended = having(vault, changed, (standing) => standing.suspended).length;
  return {
    say: (cards) => [`Reset ${cards}`, `resetting ${cards}`],
    changed,
    parts: logged(vault, changed, (question) => ({ type: 'reset', ...about(question) })),
    effects: [
      'Each is new again, with no due day and no lapses. Your past answers stay in the log.',
      ...(suspended > 0 ? [`Still suspended until you resume them: ${many(suspended, 'card')}.`] : []),
    ],
    leftOut: left(chosen.length - changed.length, 'New already'),
  };
}

function having(vault: Vault, questions: readonly Question[], test: (standing: Standing) => boolean): Question[] {
  const { totals } = vault.evidence();
  return questions.filter((question) =>
    test(standingOf(question, totals, vault.today, vault.settings.scheduling.retention)),
  );
}

function about(question: Question): { node: string; question: string; fingerprint: string } {
  return { node: question.node ?? '', question: question.id, fingerprint: fingerprintOf(question) };
}

function logged(
  vault: Vault,
  questions: readonly Question[],
  eventOf: (question: Question) => Proposed,
): CardsChange['parts'] {
  return [{ writes: [], changes: [], events: [...questions.map(eventOf), ...unloggedWordings(vault, questions)] }];
}
