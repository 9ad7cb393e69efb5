import type { Format } from '../format.ts';
import { filesOf } from './codesensei/files.ts';

export const codesensei: Format = {
  name: 'codesensei',
  label: 'CodeSensei',
  recognises: (source) => Object.values(filesOf(source)).some((file) => file !== undefined),
  read: async (source) => (await import('./codesensei/dojo.ts')).readDojo(source),
};
