import {
  blocksOf,
  endsAsQuestion,
  type Form,
  type FoundQuestion,
  joined,
  nextWhere,
  piecesOf,
  questionsAmong,
  unwrapped,
} from './pieces.ts';

const FOLD = /<summary[^<>]*>(.*?)<\/summary>(.*)<\/details>/is;
const EDGE_TAGS = /^(?:\s|<\/?(?:b|br|p|strong) ?\/?>)+|<\/(?:b|p|strong)>\s*$/gi;

/** A question as the summary of a `<details>`, which folds its answer away. */
export const details: Form = (pieces, { where }) => {
  const folds: (FoundQuestion & { isPlain: boolean })[] = [];
  for (const [from, first] of pieces.entries()) {
    if (first.kind !== 'text' || !/^\s*<details/i.test(first.text)) continue;
    const last = nextWhere(
      pieces,
      from,
      ({ kind, text }, at) => kind !== 'fence' && (/<\/details>/i.test(text) || (at > from && /<details/i.test(text))),
    );
    const source = pieces.slice(from, last + 1).map(({ text }) => text);
    const [front = '', back = ''] = FOLD.exec(source.join('\n'))?.slice(1).map(sideOf) ?? [];
    if (front === '' || back === '') continue;
    folds.push({
      from,
      to: last + 1,
      question: { where: where(first), form: 'one-way', front, back },
      isPlain: endsAsQuestion(front),
    });
  }
  return questionsAmong(folds);
};

function sideOf(html: string): string {
  return joined(blocksOf(piecesOf({ text: html.replace(EDGE_TAGS, ''), bodyStart: 0 }).map(unwrapped)));
}
