import type { Question } from '../core/question.ts';
import type { Bank } from '../quiz/bank/bank.ts';
import { found } from '../quiz/item.ts';
import type { Report } from './rule.ts';

/** A report on the line of one of the item's fields, under the item's id. */
export function atBankItem(banks: Bank, question: Question, field: string, problem: string): Report {
  const { file = '', id } = question.bank ?? {};
  return { path: file, line: banks.lineOf(question, field), message: `item ${found(id)}: ${problem}` };
}
