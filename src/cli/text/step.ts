import type { Step } from '../../core/schedule/account.ts';
import type { Paint } from './paint.ts';

/** The command that starts a step of the day. */
export function commandFor(step: Step): Parameters<Paint['command']> {
  switch (step.action) {
    case 'drill':
    case 'review':
      return [step.action];
    case 'last_looks':
      return ['plan'];
    case 'test':
      return ['quiz', [step.id]];
    case 'learn':
      return ['study', [step.id]];
    case 'add_cards':
      return ['add', [step.id], ['--cards', 'Question::Answer']];
  }
}
