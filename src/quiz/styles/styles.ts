import { dojo } from './dojo/dojo.ts';
import { drill } from './drill.ts';
import { exam } from './exam/exam.ts';
import { flash } from './flash.ts';
import { mock } from './mock/mock.ts';
import { placement } from './placement/placement.ts';
import { practice } from './practice.ts';
import { review } from './review.ts';
import { standard } from './standard.ts';
import type { Style } from './style.ts';
import { unit } from './unit/unit.ts';

export const STYLES: readonly Style[] = [standard, drill, unit, exam, practice, dojo, flash, review, mock, placement];

export function styleNamed(name: string): Style | undefined {
  return STYLES.find((style) => style.name === name);
}
