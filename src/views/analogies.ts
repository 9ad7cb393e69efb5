import { gathering } from './gathering.ts';
import type { View } from './view.ts';

export const analogies: View = gathering('analogies', 'Analogies');
