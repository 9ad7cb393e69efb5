import { commandLine } from './command-line.ts';

/** An action and its input. */
export type Call =
  | { action: 'due' | 'list' | 'build' | 'init' | 'upgrade' | 'proctor status' | 'proctor finish'; input?: undefined }
  | { action: 'lint'; input?: { fix: true } }
  | { action: 'study' | 'resume' | 'show'; input: { node: string } }
  | { action: 'edit'; input: { node: string; card: string; suspend?: true; resume?: true } }
  | { action: 'quiz'; input: { node?: string; style?: string; practice?: true; mistakes?: true } };

/** What the learner can do about a refusal. The terminal shows it as a command, MCP as a tool, the page as a button. */
export type Way = Call & {
  /** A few words in the imperative, such as "see what is next". */
  meaning: string;
};

export function commandOf({ action, input }: Call, program?: string, moreFlags: readonly string[] = []): string {
  const given: Record<string, string | true | undefined> = { ...input };
  const { node, card, ...options } = given;
  const flags = Object.entries(options).flatMap(([name, value]) => {
    if (value === undefined) return [];
    return value === true ? [`--${name}`] : [`--${name}`, value];
  });
  const operands = [node, card].filter((operand) => typeof operand === 'string');
  return commandLine(action, operands, [...flags, ...moreFlags], program);
}

export const RUN_LINT: Way = { action: 'lint', meaning: 'see what to correct' };
export const RUN_FIX: Way = { action: 'lint', input: { fix: true }, meaning: 'preview the repair' };
