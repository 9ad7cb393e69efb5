import { LstackError } from '../../../core/errors.ts';
import type { Source } from '../../format.ts';
import type { Haul, Skipped } from '../../haul.ts';
import { objectIn } from '../../json-file.ts';
import { Concepts } from './concepts.ts';
import { filesOf } from './files.ts';
import { readProfile } from './profile.ts';
import { readQuestions } from './questions.ts';

export function readDojo(source: Source): Haul {
  const { tree, bank, profile } = filesOf(source);
  if ((tree ?? bank ?? profile) === undefined) {
    const expected = 'Name a concept-tree.json, quiz-bank.json or profile.json, or the folder that holds them.';
    throw new LstackError('unreadable', `${source.name} holds nothing from CodeSensei. ${expected}`);
  }
  const concepts = new Concepts();
  const skipped: Skipped[] = [];
  if (tree !== undefined) concepts.plant(objectIn(source, tree), tree, skipped);
  if (bank !== undefined) readQuestions(objectIn(source, bank), bank, concepts, skipped);
  const balance =
    profile === undefined ? undefined : readProfile(objectIn(source, profile), profile, concepts, skipped);
  // The files often come one at a time, and one title leads them all to the same nodes.
  return { title: 'CodeSensei', topics: concepts.topics, media: [], skipped, balance };
}
