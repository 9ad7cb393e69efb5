import type { ConfirmOptions } from '@clack/prompts';

/** Asks for a yes on the terminal. Null when the learner leaves without an answer. */
export async function agrees(question: ConfirmOptions = { message: 'Write this?' }): Promise<boolean | null> {
  const { confirm, isCancel } = await import('@clack/prompts');
  const agreed = await confirm(question);
  return isCancel(agreed) ? null : agreed;
}
