import { gathering } from './gathering.ts';
import type { View } from './view.ts';

export const heuristics: View = gathering('heuristics', 'Heuristics');
