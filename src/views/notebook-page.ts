import { markerFor } from '../core/model/file-names.ts';
import type { Layout } from '../core/model/layout.ts';
import { type ProgressWords, progressWords } from '../locales/progress.ts';
import { keyOf } from '../quiz/marking/mark.ts';
import type { Quiz } from '../quiz/proctor/flow.ts';
import { askingOf } from '../quiz/proctor/make-replies.ts';
import { type AskableItem, type Attempt, hasQuestion } from '../quiz/proctor/state.ts';
import { assetsOf, provenanceOf } from '../quiz/questions/provenance.ts';
import { anchorOf, notebookFolder } from './notebook.ts';
import { inlineText, quotedText } from './text.ts';

/** Only questions that have a verdict are on it, so it gives no key away. */
export function notebookText(quiz: Quiz, layout: Layout): string {
  const { title, style, language } = quiz.started;
  const day = quiz.day ?? quiz.started.day;
  const say = progressWords(language);
  const answered = quiz.items.filter(hasQuestion).filter(({ attempts }) => attempts[0]?.verdict !== undefined);
  const paragraphs = [
    `${markerFor(day)}\n# ${inlineText(title)}`,
    `${day} · ${inlineText(style)} · [${say((w) => w.notebook)}](index.md)`,
    ...answered.map((item) => `## ${anchorOf(item.item).toUpperCase()}\n\n${notebookEntry(quiz, item, layout)}`),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

/** The whole feedback on one answered question. */
export function notebookEntry(quiz: Quiz, item: AskableItem, layout: Layout): string {
  const { language } = quiz.started;
  const say = progressWords(language);
  if (item.voided) return say((w) => w.voided);
  const { question } = item;
  const { prompt, options, label } = askingOf(quiz, item);
  const { source_line, explanation_title } = provenanceOf(question, language);
  const toRoot = '../'.repeat(notebookFolder(layout).split('/').length);
  const figures = (side: 'question' | 'answer'): string[] =>
    assetsOf(question, side, language).map(({ markdown }) => markdown.replace(/\]\((?=[^(]*$)/, `](${toRoot}`));
  const withKey = !awaitsAnotherTry(quiz, item);
  const choices = options.map((_, place) => keyOf({ ...question, right: [place], right_as_text: undefined }) ?? '');
  return [
    ...(label === null ? [] : [ownWords(label)]),
    ...figures('question'),
    quotedText(prompt),
    ...(choices.length === 0 ? [] : [choices.map((choice) => `- ${inlineText(choice)}`).join('\n')]),
    ...item.attempts.flatMap((attempt) => attemptParagraphs(attempt, say)),
    ...headed(
      say((w) => w.key),
      withKey ? keyOf(question) : null,
    ),
    ...headed(explanation_title ? ownWords(explanation_title) : say((w) => w.explanation), question.explanation),
    ...(withKey ? figures('answer') : []),
    ...(source_line === null ? [] : [ownWords(source_line)]),
  ].join('\n\n');
}

/** The feedback on a miss links to the page, so the key waits until the item is settled or the quiz is over. */
function awaitsAnotherTry({ conduct, ended }: Quiz, { attempts }: AskableItem): boolean {
  const verdict = attempts.at(-1)?.verdict?.verdict;
  return conduct.retry && ended === null && (verdict === undefined || verdict === 'incorrect' || verdict === 'partial');
}

function attemptParagraphs({ text, reason, verdict: answer }: Attempt, say: ProgressWords): string[] {
  if (answer === undefined) return [];
  const { verdict, confidence, hinted, cause, feedback } = answer;
  const facts = [
    `**${verdict === 'correct' ? '✓' : verdict === 'unmarked' ? '○' : '✗'} ${say((w) => w.verdicts[verdict])}**`,
    hinted && say((w) => w.afterHint),
    cause && say((w) => w.causes[cause]),
    confidence && say((w) => `${w.confidence}: ${w.sureness[confidence]}`),
  ];
  return [
    ...headed(
      say((w) => w.yourAnswer),
      text,
    ),
    ...headed(
      say((w) => w.yourReason),
      reason,
    ),
    facts.filter(Boolean).join(' · '),
    ...headed(
      say((w) => w.feedback),
      feedback,
    ),
  ];
}

/** A block in the quiz's wording, on one line as the page's other labels are. It may name a file. */
function ownWords(block: string): string {
  return inlineText(block.replace('\n> EN: ', ' / ')).replaceAll(' \\| ', ' | ');
}

function headed(heading: string, text: string | null | undefined): string[] {
  return text?.trim() ? [`**${heading}**`, quotedText(text)] : [];
}
