import * as z from 'zod/mini';
import { type Exam, planOf } from '../core/plan/plan.ts';
import { hasExamDate } from '../core/plan/scope.ts';
import { openVault } from '../vault/open.ts';
import { action } from './action.ts';
import { type Today, todayOf } from './due.ts';

/** The queue and the nearest exam, from one reading of the vault. */
export const home = action(z.strictObject({}), (context): { queue: Today; exam: Exam | null } => {
  const vault = openVault(context);
  const { tree, settings, today } = vault;
  const exams = hasExamDate(tree, settings) ? planOf(tree, settings, today, 'glance').exams : [];
  return { queue: todayOf(vault), exam: exams.find(({ days_left, nodes }) => days_left >= 0 && nodes > 0) ?? null };
});
