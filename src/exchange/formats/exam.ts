import type { Format } from '../format.ts';
import { loneJson } from '../json-file.ts';
import { layoutOf } from './exam/layout.ts';

export const exam: Format = {
  name: 'exam',
  label: 'Exam workspace',
  recognises(source): boolean {
    if (source.kind === 'file') {
      const text = loneJson(source);
      return /^quiz_bank\.json$/i.test(source.name) || (text.startsWith('[') && /"question"\s*:/i.test(text));
    }
    const { bank, state, progress, pages } = layoutOf(source);
    return bank !== undefined || (pages.length > 0 && (state ?? progress) !== undefined);
  },
  read: async (source) => (await import('./exam/workspace.ts')).readWorkspace(source),
};
