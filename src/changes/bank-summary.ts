import { counted } from '../core/counted.ts';
import type { Question } from '../core/model/question.ts';
import type { Part } from './proposal.ts';

/** Up to this many added items are shown whole in the preview. */
const MOST_SHOWN_WHOLE = 3;
const SAMPLES = 3;
const SAMPLE_LENGTH = 100;

/** A learner should not have to read the solutions to agree to a sheet of problems. */
export function summarised(part: Part, added: readonly Question[]): Part {
  if (added.length <= MOST_SHOWN_WHOLE) return part;
  const tally = (name: string, keyOf: (question: Question) => string | number | null | undefined): string => {
    const counts = new Map<string | number, number>();
    for (const key of added.map((question) => keyOf(question) ?? 'none')) counts.set(key, (counts.get(key) ?? 0) + 1);
    return `- ${name}: ${[...counts].map(([key, count]) => `${key} (${count})`).join(', ')}`;
  };
  const withFigure = added.filter(
    ({ bank }) => bank?.needs_assets || bank?.assets.some(({ side }) => side === 'question'),
  );
  const notes = [
    `Adds ${counted(added.length, 'item')}. Their answers are not shown.`,
    tally('Topics', ({ node }) => node),
    tally('Chapters', ({ bank }) => bank?.chapters[0]),
    tally('Source types', ({ bank }) => bank?.source_type),
    tally('Questions from', ({ bank }) => bank?.source_file),
    tally('Answers from', ({ answer, bank }) => {
      if (answer === null) return 'no answer';
      return bank?.source === 'ai_generated' ? 'AI-generated' : (bank?.answer_source_file ?? bank?.source);
    }),
    ...(withFigure.length > 0 ? [`- With a figure: ${withFigure.length}`] : []),
    ...added.slice(0, SAMPLES).map(({ prompt }) => {
      const line = [...prompt.replace(/\s+/g, ' ')];
      return `- Asks: ${line.slice(0, SAMPLE_LENGTH).join('')}${line.length > SAMPLE_LENGTH ? '…' : ''}`;
    }),
    ...(added.length > SAMPLES ? [`- And ${added.length - SAMPLES} more`] : []),
  ];
  return { ...part, changes: part.changes.map(({ text: _, ...change }) => ({ ...change, body: [], notes })) };
}
