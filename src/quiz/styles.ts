import type { Style } from './style.ts';
import { drill } from './styles/drill.ts';
import { practice } from './styles/practice.ts';
import { standard } from './styles/standard.ts';

export const STYLES: readonly Style[] = [standard, drill, practice];

export function styleNamed(name: string): Style | undefined {
  return STYLES.find((style) => style.name === name);
}
