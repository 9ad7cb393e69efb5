// The one place that puts a question's id together, and takes it apart: `heaps#1k9x0c3mq2a:c2`.

const REVERSE = ':r';
const GAP = ':c';
const SIDE = /:(?:r|c\d+)$/;
const FRESH = 'fresh-';
const KEPT = 'kept-';
const KEPT_FOLDER = 'problems/bank/kept/';
/** Release 1.1.0 moved the history of a deleted card to an id with this in it. No card's own id can hold it. */
const DELETED = '~';

/** `holder` is the question's node or bank file. */
export function questionId(holder: string, own: string): string {
  return `${holder}#${own}`;
}

/** False for a node's id, and for a card's id within its node. */
export function isQuestionId(id: string): boolean {
  return id.includes('#');
}

/** The node or bank file that a question stands in. */
export function holderOf(question: string): string {
  return question.slice(0, Math.max(0, question.lastIndexOf('#')));
}

/** A question's id within its node. */
export function ownIdOf(question: string): string {
  return question.slice(question.lastIndexOf('#') + 1);
}

/** `stem` names the written card: its block id, or the hash of its text. */
export function reverseId(stem: string): string {
  return stem + REVERSE;
}

export function gapId(stem: string, number: number): string {
  return stem + GAP + number;
}

/** The id without its direction or gap, which all questions of one written card share. */
export function stemOf(id: string): string {
  return id.replace(SIDE, '');
}

/** What tells the questions of one written card apart. It is empty for the forward direction. */
export function sideOf(id: string): string {
  return SIDE.exec(id)?.[0] ?? '';
}

/** Null unless the id is that of a cloze's gap. */
export function gapNumberOf(id: string): number | null {
  const side = sideOf(id);
  return side.startsWith(GAP) ? Number(side.slice(GAP.length)) : null;
}

/** For a question that an agent wrote, as a quiz asked it. If it is kept, a link joins this id to the bank item's. */
export function freshId(node: string | null, fingerprint: string): string {
  return questionId(node ?? '', FRESH + fingerprint);
}

export function isFreshId(question: string): boolean {
  return ownIdOf(question).startsWith(FRESH);
}

/** The bank that holds the fresh questions which were kept from one quiz. */
export function keptBankOf(quiz: string): string {
  return `${KEPT_FOLDER}${quiz}.json`;
}

/** A kept question's id within its bank. */
export function keptId(fingerprint: string): string {
  return KEPT + fingerprint;
}

/** Whether this is a kept question, or a bank of them. */
export function isKeptId(id: string): boolean {
  return id.startsWith(KEPT_FOLDER);
}

export function isDeletedId(question: string): boolean {
  return ownIdOf(question).includes(DELETED);
}

/** The id of a node or question after `from`, which is a node or a question too, was renamed. */
export function idAfterRename(id: string, from: string, to: string): string {
  return id === from || id.startsWith(questionId(from, '')) ? to + id.slice(from.length) : id;
}

/** Names one wording of a question. A block id alone does not: `:c1` is another gap once one is added in front. */
export function wordingId(question: string, fingerprint: string): string {
  return `${question}@${fingerprint}`;
}

/** The fingerprint is empty where the evidence has none. */
export function partsOfWording(wording: string): { question: string; fingerprint: string } {
  const at = wording.lastIndexOf('@');
  return { question: wording.slice(0, at), fingerprint: wording.slice(at + 1) };
}
