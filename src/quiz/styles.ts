import type { Style } from './style.ts';
import { dojo } from './styles/dojo/dojo.ts';
import { drill } from './styles/drill.ts';
import { exam } from './styles/exam/exam.ts';
import { flash } from './styles/flash/flash.ts';
import { practice } from './styles/practice.ts';
import { standard } from './styles/standard.ts';
import { unit } from './styles/unit/unit.ts';

export const STYLES: readonly Style[] = [standard, drill, unit, exam, practice, dojo, flash];

export function styleNamed(name: string): Style | undefined {
  return STYLES.find((style) => style.name === name);
}
