import { MOCK_WORDS } from '../../../locales/mock.ts';
import { speaker } from '../../../locales/wording.ts';
import { answerAsMarkdown, keyAsMarkdown } from '../../marking/as-markdown.ts';
import { keyOf } from '../../marking/mark.ts';
import { marksEarned, marksOf } from '../../proctor/marks.ts';
import { type AskableItem, hasQuestion, liveItems, nodeOf, type QuizState } from '../../proctor/state.ts';
import { withEmbeds } from '../../questions/embeds.ts';
import { provenanceOf } from '../../questions/provenance.ts';
import type { Remarks } from '../style.ts';

const TOPICS_ADVISED = 3;

/** Each question that lost marks with its key, then the marks by topic, and where most were lost. */
export function debrief(quiz: QuizState): Remarks {
  const { language, nodes } = quiz.started;
  const say = speaker(MOCK_WORDS, language);
  // A fence, a list or a table is one only at the start of a line.
  const labelled = (label: 'given' | 'key', text: string): string =>
    text.includes('\n') ? `${say((w) => w[label]('').trimEnd())}\n\n${text}` : say((w) => w[label](text));
  const items = liveItems(quiz).filter(hasQuestion);
  const by_topic = [...nodes, undefined]
    .map((node) => ({
      id: node?.id ?? null,
      title: node?.title ?? say((w) => w.noTopic),
      ...marksIn(items.filter((item) => nodeOf(quiz, item) === node)),
    }))
    .filter(({ total }) => total > 0)
    .sort((a, b) => b.total - b.earned - (a.total - a.earned));
  const first = by_topic.filter(({ id, earned, total }) => id !== null && earned < total).slice(0, TOPICS_ADVISED);
  const lost = items.flatMap((item, place) => {
    const { earned, total } = marksIn([item]);
    const {
      question,
      attempts: [attempt],
    } = item;
    if (attempt?.verdict === undefined || earned === total) return [];
    const { source_line, explanation_title } = provenanceOf(question, language);
    return [
      `**${say((w) => w.question(place + 1, earned, total))}**`,
      withEmbeds(question.prompt, question),
      attempt.text === '' ? say((w) => w.blank) : labelled('given', answerAsMarkdown(attempt.text, question.type)),
      labelled('key', keyAsMarkdown(keyOf(question) ?? '', question.type)),
      attempt.verdict.feedback,
      explanation_title,
      question.explanation && withEmbeds(question.explanation, question),
      source_line,
    ]
      .filter(Boolean)
      .join('\n\n');
  });
  const unseen = items.filter(({ asked }) => !asked).length;
  return {
    marks: marksIn(items),
    lines: [
      ...lost,
      ...(unseen > 0 ? [say((w) => w.neverSeen(unseen))] : []),
      `**${say((w) => w.byTopic)}**\n\n${by_topic.map(({ title, earned, total }) => `- ${title}: ${earned}/${total}`).join('\n')}`,
      ...(first.length > 0 ? [say((w) => w.studyFirst(first.map(({ title }) => title)))] : []),
    ],
    details: { by_topic, study_first: first.map(({ id }) => id) },
  };
}

function marksIn(items: readonly AskableItem[]): { earned: number; total: number } {
  // Tenths of a mark do not add up exactly.
  const sum = (marks: number[]): number => Math.round(100 * marks.reduce((all, one) => all + one, 0)) / 100;
  return { earned: sum(items.map(marksEarned)), total: sum(items.map(({ question }) => marksOf(question))) };
}
