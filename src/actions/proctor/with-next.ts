import * as z from 'zod/mini';
import { mayGoOn } from '../../quiz/proctor/next-step.ts';
import type { StepReply } from '../../quiz/proctor/replies.ts';
import type { Context } from '../../vault/context.ts';
import { requireQuiz } from '../../vault/evidence/quiz-file.ts';
import { type Action, action } from '../action.ts';
import { type Next, next } from './steps.ts';

export type WithNext<Reply> = Reply & { next?: Next };

/** A step's reply with the next question, if nothing is left to do before that. It saves an agent one call. */
export async function withNext<Reply extends StepReply>(context: Context, reply: Reply): Promise<WithNext<Reply>> {
  if ((reply.phase !== 'ready' && reply.phase !== 'done') || !mayGoOn(requireQuiz(context.store))) return reply;
  const asked = await next(context, {});
  if (asked.done) return { ...reply, next: asked };
  const lead = 'verdict' in reply && reply.verdict !== null ? 'Give the feedback, then `next`. ' : 'Go on to `next`. ';
  return { ...reply, phase: asked.phase, next_step: lead + asked.next_step, next: asked };
}

/** Gives a step the option `next`, which asks the next question in the same call. */
export function goingOn<Reply extends StepReply>(step: {
  input: z.ZodMiniObject;
  fromOutside(context: Context, raw: unknown): Reply | Promise<Reply>;
}): Action<z.ZodMiniType, Promise<WithNext<Reply>>> {
  const option = { next: z.optional(z.boolean()).check(z.describe('Also ask the next question, if it is due.')) };
  const goOn = action(z.looseObject(option), async (context, { next: isWanted, ...input }) => {
    const reply = await step.fromOutside(context, input);
    return isWanted ? withNext(context, reply) : reply;
  });
  return Object.assign(goOn.fromOutside, { input: z.extend(step.input, option), fromOutside: goOn.fromOutside });
}
