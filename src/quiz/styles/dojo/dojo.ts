import { DOJO_WORDS } from '../../../locales/dojo.ts';
import { leadLanguage, speaker } from '../../../locales/wording.ts';
import { standingOf } from '../../../progress/standing.ts';
import { liveItems, nodeIdOf, type Quiz } from '../../state.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from '../../style.ts';
import { formatDue, formatOf } from './format.ts';
import { type Memo, memoOf, narrowed } from './memo.ts';
import { remark } from './result.ts';
import { chooseRound } from './round.ts';

/** One question at a time, for belts. It scores no node. */
export const dojo: Style = { name: 'dojo', takes: ['node', 'alone'], repeats: true, compose, report, remark };

function compose(request: Request, material: Material): Plan {
  const { totals, settings, today } = material;
  const say = speaker(DOJO_WORDS, settings.language);
  const standing = standingOf(totals.climber);
  const { belt } = standing;
  const format = formatDue(belt, (totals.answersByStyle.get(dojo.name) ?? 0) + 1);
  const { mode, item, spares, why } = chooseRound({ request, belt, format }, material);
  const concept = nodeIdOf(item);
  const reason = say(why);
  const mayAsk = [item.question, ...spares].flatMap((question) => question?.id ?? []);
  const memo: Memo = {
    standing: narrowed(standing, concept),
    day: today,
    answered: mayAsk.filter((id) => totals.answered.get(id)?.countedOn === today),
    format,
    review: mode === 'spaced_repetition',
    agent: request.fresh,
    gamification: settings.gamification,
  };
  return {
    title: DOJO_WORDS[leadLanguage(settings.language)].title,
    scope: request.node ?? null,
    conduct: { ...PLAIN_CONDUCT, show_hint: true, min_answers: null },
    items: [item],
    spares,
    fresh: request.fresh && !memo.review,
    notes: settings.gamification ? [say((w) => `${w.belt(belt)} ${why(w)}`)] : [reason],
    details: { mode, concept, reason, belt: settings.gamification ? belt : null },
    memo,
  };
}

/** Read from the question itself, as an agent may write another type than was asked for, and a void brings another. */
function report(quiz: Quiz): Record<string, unknown> {
  const question = liveItems(quiz)[0]?.question;
  return { quiz_format: question === undefined ? (memoOf(quiz)?.format ?? null) : formatOf(question) };
}
