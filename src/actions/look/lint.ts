import * as z from 'zod/mini';
import { fails, lint as findingsIn } from '../../lint/lint.ts';
import { RULES } from '../../lint/rules.ts';
import { lintInput } from '../../vault/read/lint-input.ts';
import { inspectVault } from '../../vault/read/open.ts';
import { action } from '../action.ts';

export { formatGithub, formatText } from '../../lint/lint.ts';

export const lint = action(
  z.strictObject({
    strict: z.optional(z.boolean()).check(z.describe('Fail on warnings too, but for those that depend on the day.')),
  }),
  (context, { strict = false }) => {
    const findings = findingsIn(lintInput(inspectVault(context)));
    return { passed: !fails(findings, strict), findings };
  },
);

/** The findings for a learner: each with the title of its note, and whether its rule has a repair. */
export const checkUp = action(z.strictObject({}), (context) => {
  const vault = inspectVault(context);
  const titles = new Map(vault.tree.nodes.map(({ path, title }) => [path, title]));
  const repaired = new Set(RULES.filter(({ fix }) => fix !== undefined).map(({ id }) => id));
  return findingsIn(lintInput(vault)).map((finding) => ({
    ...finding,
    title: titles.get(finding.path) ?? finding.path,
    fixable: repaired.has(finding.rule),
  }));
});
