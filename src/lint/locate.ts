import type { Fields, Node } from '../core/model/node.ts';
import type { Question } from '../core/model/question.ts';
import { fieldLine } from '../markdown/frontmatter/field-line.ts';
import { keyFor } from '../markdown/frontmatter/prefix.ts';
import type { Bank } from '../quiz/bank/bank.ts';
import { found } from '../quiz/questions/item.ts';
import type { Report } from './rule.ts';

/** A report on the line of one of the node's properties. */
export function atField(node: Node, field: keyof Fields | 'id', message: string): Report {
  return { path: node.path, line: fieldLine(node.text, keyFor(field, node.layout)), message };
}

/** A report on the line of one of the item's fields, under the item's id. */
export function atBankItem(banks: Bank, question: Question, field: string, problem: string): Report {
  const { file = '', id } = question.bank ?? {};
  return { path: file, line: banks.lineOf(question, field), message: `item ${found(id)}: ${problem}` };
}
