import type { Course } from '../../core/plan/play.ts';
import { courseOf } from '../../quiz/questions/course.ts';
import { type StudyPlan, studyPlanOf } from '../../quiz/questions/study-plan.ts';
import type { Vault } from './open.ts';
import { openQuestions } from './questions.ts';

const plans = new WeakMap<Vault, StudyPlan>();

/** Worked out once for each opened vault, as Today shows both the account and a plan that starts from it. */
export function openStudyPlan(vault: Vault): StudyPlan {
  const plan = plans.get(vault) ?? studyPlanOf(openQuestions(vault));
  plans.set(vault, plan);
  return plan;
}

export function openCourse(vault: Vault): Course {
  return courseOf(openQuestions(vault), () => openStudyPlan(vault).facts);
}
