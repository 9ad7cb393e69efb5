import * as z from 'zod/mini';
import { fails, lint as findingsIn } from '../../lint/lint.ts';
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
