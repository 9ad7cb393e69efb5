import { LstackError } from '../../core/errors.ts';
import { hashText } from '../../core/hash.ts';
import { BELTS } from '../../core/model/belt.ts';
import type { Skipped } from '../../core/model/finding.ts';
import { nameKey } from '../../core/natural-order.ts';
import { fenced } from '../../markdown/body/code-fence.ts';
import { clearLetterOf } from '../../quiz/marking/choice.ts';
import { found, isRawItem, plainWord, type RawItem, textOf, textsOf } from '../../quiz/questions/item.ts';
import type { Balance, Deck, Topic } from '../deck.ts';
import type { Format, Source } from '../format.ts';
import { listOf, loneJson, malformed, objectIn, textIn, whyRefused } from '../source-files.ts';

export const codesensei: Format = {
  name: 'codesensei',
  label: 'CodeSensei',
  recognises: (source) => Object.values(filesOf(source)).some((file) => file !== undefined),
  read: async (source) => readDojo(source),
};

export function readDojo(source: Source): Deck {
  const { tree, bank, profile } = filesOf(source);
  if ((tree ?? bank ?? profile) === undefined) {
    const expected = 'Name a concept-tree.json, quiz-bank.json or profile.json, or the folder that holds them.';
    throw new LstackError('unreadable', `${source.name} holds nothing from CodeSensei. ${expected}`);
  }
  const concepts = new Concepts();
  const skipped: Skipped[] = [];
  if (tree !== undefined) concepts.addTree(objectIn(source, tree), tree, skipped);
  if (bank !== undefined) readQuestions(objectIn(source, bank), bank, concepts, skipped);
  const balance =
    profile === undefined ? undefined : readProfile(objectIn(source, profile), profile, concepts, skipped);
  // The files are often imported one at a time; a fixed title makes them all land on the same nodes.
  return { title: 'CodeSensei', topics: concepts.topics, media: [], skipped, balance };
}

interface Files {
  tree?: string;
  bank?: string;
  profile?: string;
}

const PROFILE_SIGN = /"(?:xp|belt|quiz_history)"\s*:/;

/** A single file may have been renamed, as an export is, so its content counts before its name. */
function filesOf(source: Source): Files {
  const named = (wanted: string): string | undefined =>
    [wanted, `data/${wanted}`].flatMap((place) => source.files.filter((file) => file.toLowerCase() === place))[0];
  const byName = { tree: named('concept-tree.json'), bank: named('quiz-bank.json'), profile: named('profile.json') };
  if (source.kind === 'folder') {
    // Many programs keep a profile.json, and one among a folder of notes must not hide them.
    const isAlone = byName.tree === undefined && byName.bank === undefined;
    const profile = isAlone && byName.profile !== undefined ? textIn(source, byName.profile) : null;
    return profile === null || PROFILE_SIGN.test(profile) ? byName : {};
  }
  const text = loneJson(source);
  if (!text.startsWith('{')) return byName;
  if (/"categories"\s*:\s*\{/.test(text) && /"concepts"\s*:/.test(text)) return { tree: source.name };
  if (/"quizzes"\s*:\s*\{\s*"[^"]*"\s*:\s*\[/.test(text)) return { bank: source.name };
  return PROFILE_SIGN.test(text) ? { profile: source.name } : byName;
}

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** Adds the profile's answers to their concepts. `written` is a profile, or an export that wraps one. */
function readProfile(written: RawItem, file: string, concepts: Concepts, skipped: Skipped[]): Balance {
  const profile = isRawItem(written.profile) ? written.profile : written;
  if (['xp', 'belt', 'quiz_history'].every((key) => profile[key] === undefined)) {
    throw malformed(file, 'it has no xp, belt or quiz_history; expected a CodeSensei profile');
  }
  for (const [index, entry] of listOf(profile.quiz_history).entries()) {
    const fields = isRawItem(entry) ? entry : {};
    const concept = textOf(fields.concept);
    const result = plainWord(textOf(fields.result) ?? '');
    const where = `${file}, quiz_history ${index + 1}`;
    if (concept === undefined) skipped.push({ where, why: `concept is ${found(fields.concept)}; expected its name` });
    else if (result !== 'correct' && result !== 'incorrect') {
      skipped.push({ where, why: `result is ${found(fields.result)}; expected correct or incorrect` });
    } else {
      const topic = concepts.of(concept);
      topic.reviews ??= [];
      topic.reviews.push({ at: timeOf(fields.timestamp), correct: result === 'correct' });
    }
  }
  for (const key of ['concepts_seen', 'concepts_mastered']) {
    const names = textsOf(profile[key]).join(', ');
    if (names !== '') skipped.push({ where: `${file}, ${key}`, why: `an import sets no status (${names})` });
  }
  const counts = ['quizzes', 'streak', 'achievements', 'preferences'].filter((key) => profile[key] !== undefined);
  const why = 'only XP, belt and quiz_history carry over';
  if (counts.length > 0) skipped.push({ where: `${file}, ${counts.join(', ')}`, why });
  return balanceOf(profile, file, skipped);
}

function balanceOf({ xp = 0, belt }: RawItem, file: string, skipped: Skipped[]): Balance {
  const points = Math.floor(Number(textOf(xp)));
  const isSound = Number.isSafeInteger(points) && points >= 0;
  if (!isSound) skipped.push({ where: `${file}, xp`, why: `it is ${found(xp)}; expected a number from 0` });
  const colour = plainWord(textOf(belt) ?? '').replace(/_belt$/, '');
  const earned = BELTS.find((one) => one === colour);
  if (earned === undefined && colour !== '') {
    skipped.push({ where: `${file}, belt`, why: `it is ${found(belt)}; expected one of ${BELTS.join(', ')}` });
  }
  return { xp: isSound ? points : 0, belt: earned };
}

/** A time without a zone is taken as UTC, so that it is the same on every machine. */
function timeOf(written: unknown): string | null {
  const [, day, time = '12:00', zone = 'Z'] = TIME.exec(textOf(written) ?? '') ?? [];
  const moment = day === undefined ? Number.NaN : Date.parse(`${day}T${time}${zone}`);
  return Number.isNaN(moment) ? null : new Date(moment).toISOString();
}

function readQuestions(bank: RawItem, file: string, concepts: Concepts, skipped: Skipped[]): void {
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
      // The id hashes the question, so history survives reordering; options are added only if two questions match.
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

/** The question as a bank item, or the reason that it cannot be one. */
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

/** The topics, by CodeSensei's own name for each concept. */
class Concepts {
  readonly topics: Topic[] = [];
  readonly #byName = new Map<string, Topic>();
  readonly #categories = new Set<string>();

  /** A concept that is missing from the tree is created outside every category. */
  of(name: string): Topic {
    const known = this.#byName.get(nameKey(name));
    if (known !== undefined) return known;
    // A concept of another category is written `category.concept`.
    const [, category = '', own = ''] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
    return this.#categories.has(category) ? this.of(own) : this.#add(name, [], spelledOut(name));
  }

  addTree(tree: RawItem, file: string, skipped: Skipped[]): void {
    const { categories } = tree;
    if (!isRawItem(categories)) throw malformed(file, `categories is ${found(categories)}; expected them by name`);
    for (const [key, category] of Object.entries(categories)) {
      const where = `${file}, ${key}`;
      if (!isRawItem(category) || !isRawItem(category.concepts)) {
        skipped.push({ where, why: `it is ${found(category)}; expected a name, and concepts by name` });
        continue;
      }
      this.#categories.add(key);
      const path = [textOf(category.name) ?? spelledOut(key)];
      this.topics.push({ path, prose: textOf(category.description), cards: [], items: [] });
      for (const [name, concept] of Object.entries(category.concepts)) {
        if (this.#byName.has(nameKey(name))) {
          skipped.push({ where: `${where}, ${name}`, why: 'an earlier category has this concept too' });
          continue;
        }
        const fields = isRawItem(concept) ? concept : { description: concept };
        const topic = this.#add(name, path, textOf(fields.name) ?? spelledOut(name));
        topic.prose = textOf(fields.description);
        topic.prereqs = textsOf(fields.prerequisites);
      }
    }
    for (const topic of [...this.topics]) topic.prereqs &&= topic.prereqs.map((name) => this.of(name).name ?? name);
    const why = 'triggers, icons, belt requirements and XP to master have no counterpart here';
    skipped.push({ where: file, why });
  }

  #add(name: string, above: readonly string[], title: string): Topic {
    const topic: Topic = { path: [...above, title], name, key: nameKey(name), cards: [], items: [] };
    this.#byName.set(nameKey(name), topic);
    this.topics.push(topic);
    return topic;
  }
}

function spelledOut(name: string): string {
  const words = name.replace(/[-_]+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || 'Other questions';
}
