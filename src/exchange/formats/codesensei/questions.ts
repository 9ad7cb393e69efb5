import { fenced } from '../../../changes/fenced.ts';
import { hashText } from '../../../core/hash.ts';
import { found, isRawItem, type RawItem, textOf, textsOf } from '../../../quiz/item.ts';
import { clearLetterOf } from '../../../quiz/marking/choice.ts';
import type { Skipped } from '../../haul.ts';
import { whyRefused } from '../../item-faults.ts';
import { listOf, malformed } from '../../json-file.ts';
import type { Concepts } from './concepts.ts';

export function readQuestions(bank: RawItem, file: string, concepts: Concepts, skipped: Skipped[]): void {
  const { quizzes } = bank;
  if (!isRawItem(quizzes)) throw malformed(file, `quizzes is ${found(quizzes)}; expected questions by concept`);
  for (const [concept, questions] of Object.entries(quizzes)) {
    const ids = new Set<string>();
    for (const [index, question] of listOf(questions).entries()) {
      const where = `${file}, ${concept} question ${index + 1}`;
      const fields = isRawItem(question) ? fieldsOf(question) : `it is ${found(question)}; expected a question`;
      if (typeof fields === 'string') {
        skipped.push({ where, why: fields });
        continue;
      }
      // The words make the id, so history outlasts a new order or a better explanation. Options only tell twins apart.
      const id = [[fields.question], [fields.question, fields.options]]
        .map((content) => `${concept}-${hashText(JSON.stringify(content)).slice(-8)}`)
        .find((one) => !ids.has(one));
      const item = { id, ...fields };
      const why = id === undefined ? 'it repeats an earlier question' : whyRefused(item);
      if (why !== null) skipped.push({ where, why });
      else if (id !== undefined) {
        ids.add(id);
        concepts.of(concept).items.push({ where, guid: id, item });
      }
    }
  }
}

/** In the fields of a bank, or why it cannot be. */
function fieldsOf(written: RawItem): RawItem | string {
  const { id: _, node: __, format, question, code, options, correct, expected_understanding, ...rest } = written;
  const asked = withCode(question, code);
  if (options === undefined || options === null || format === 'free_response') {
    const type = format === 'code_prediction' ? format : 'subjective';
    return { ...rest, type, question: asked, answer: expected_understanding ?? rest.expected_output ?? rest.answer };
  }
  const place = /^\d+$/.test(textOf(correct) ?? '') ? Number(correct) : -1;
  if (place < 0 || place >= listOf(options).length) {
    return `correct is ${found(correct)}; expected the place of one of its options, from 0`;
  }
  return { ...rest, type: 'choice', question: asked, options, answer: clearLetterOf(place, textsOf(options)) };
}

function withCode(question: unknown, code: unknown): unknown {
  if (typeof question !== 'string' || typeof code !== 'string') return question;
  return `${question}\n\n${fenced(code)}`;
}
