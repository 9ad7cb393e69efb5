import type { Context as Exchange, Hono } from 'hono';
import { apply, discard } from '../../actions/edit/decide.ts';
import { edit } from '../../actions/edit/edit-card.ts';
import type { Proposing } from '../../actions/edit/propose.ts';
import { LstackError } from '../../core/errors.ts';
import type { Context } from '../../vault/context.ts';
import type { Site } from '../site.ts';
import { ownPage, type Sent, sentIn } from './form.ts';

/** By the last part of a form's address: how its fields become a proposal. */
const CHANGES: Record<string, (context: Context, sent: Sent) => Proposing> = {
  card: (context, sent) => {
    const { node, card, front, back, instead } = Object.fromEntries(sent);
    return edit.fromOutside(context, { node, card, ...(instead ? { [instead]: true } : { front, back }) });
  },
};

/** Every form ends in a proposal, and every proposal in the one preview. */
export function addChanges(app: Hono, site: Site): void {
  for (const [name, change] of Object.entries(CHANGES)) {
    app.post(`/change/${name}`, (c) =>
      answer(c, (sent, next) => {
        const { proposal } = change(site.context(), sent);
        return proposal === null ? next : `/proposal/${proposal}?${new URLSearchParams({ next })}`;
      }),
    );
  }
  app.post('/proposal/:id', (c) =>
    answer(c, (sent, next) => {
      (sent.get('write') === 'yes' ? apply : discard)(site.context(), { proposal: c.req.param('id') });
      return next;
    }),
  );
}

/** Tells the form where to go next. A refusal leaves it as it was typed. */
async function answer(c: Exchange, act: (sent: Sent, next: string) => string): Promise<Response> {
  const sent = await sentIn(c);
  try {
    return c.json({ location: act(sent, ownPage(sent.get('next'))) });
  } catch (error) {
    if (!(error instanceof LstackError)) throw error;
    return c.json({ problem: error.problem }, 409);
  }
}
