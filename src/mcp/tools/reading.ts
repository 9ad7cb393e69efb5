import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod/mini';
import { briefing } from '../../actions/look/briefing.ts';
import { cards } from '../../actions/look/cards.ts';
import { due } from '../../actions/look/due.ts';
import { lint } from '../../actions/look/lint.ts';
import { list } from '../../actions/look/list.ts';
import { plan } from '../../actions/look/plan.ts';
import { progress } from '../../actions/look/progress.ts';
import { listFiles, type Page, readFile } from '../../actions/look/read-material.ts';
import { show } from '../../actions/look/show.ts';
import { source, sourceSearch } from '../../actions/look/source.ts';
import { replyWith, type Tool, tool } from '../tool.ts';
import { count, flag, text, textOrNull, texts, unreadable } from './outputs.ts';

const named = z.object({ id: text, title: text, path: text });

const coverage = z.object({ seen: count, total: count }).check(z.describe('Stored questions. Say it with the status.'));

const CARDS_LISTED = 20;

export const READING_TOOLS: readonly Tool[] = [
  tool({
    name: 'briefing',
    title: 'Read the briefing',
    description:
      "Call first in a session. Gives today's date, lstack.yaml (with the tutor's voice and language), the learner's mission, the newest log note, any open quiz and the top of the queue.",
    effect: 'reads',
    action: briefing,
    output: z.object({
      today: text,
      settings: textOrNull,
      mission: textOrNull,
      newest_log: z.nullable(z.object({ path: text, text: textOrNull })),
    }),
  }),
  tool({
    name: 'due',
    title: "Today's queue",
    description:
      "Today's work, its minutes and its next step (`day`, with a `summary` to pass on); the topics `due` for a test, most urgent first; what is ready to learn (`frontier`), best first; what is `paused`; finished quizzes whose results are not yet written (`unapplied`); and what a sync or an editor put wrong (`repairs`). In a large vault give `limit`.",
    effect: 'reads',
    action: due,
    output: z.object({
      today: text,
      title: text,
      day: z.object({ summary: texts, minutes: count }),
      due: z.array(z.extend(named, { status: text, overdue_days: count })),
      never_tested: z.array(named),
      frontier: z.array(named),
      blocked: z.array(named),
      coming: z.array(z.extend(named, { on: text })),
      paused: z.array(named),
      totals: z.record(text, count),
      unapplied: z.array(z.object({ proposal: text, quiz: text, nodes: texts })),
      repairs: z.array(z.object({ kind: text, message: text, fixable: z.boolean() })),
      unreadable,
    }),
  }),
  tool({
    name: 'plan',
    title: 'Plan for an exam or a goal',
    description:
      'Whether each exam fits the budget, the new `cards` a day that a deck takes, `readiness` (never call it a grade or a chance of passing), what will not be covered, and on its eve what to look at (`last_looks`). With `node`, the path to that goal in order.',
    effect: 'reads',
    action: plan,
    output: z.object({
      today: text,
      exams: z.optional(z.array(z.object({ date: text, days_left: count, fits: z.nullable(flag), summary: texts }))),
      advice: z.optional(textOrNull),
      goal: z.optional(
        z.object({ summary: text, obstacles: texts, steps: z.array(z.object({ id: text, status: text, next: text })) }),
      ),
    }),
  }),
  tool({
    name: 'list',
    title: 'List or search topics',
    description:
      'Lists the topics (`nodes`) with their status; an `assumed` one is placed, not to be learnt. Give `words` to find one from a loose description, and in a large vault `limit`. `notes` are matches that are not topics yet: quiz or study one by its `path`.',
    effect: 'reads',
    action: list,
    output: z.object({
      nodes: z.array(
        z.extend(named, { parent: textOrNull, status: text, next_review: textOrNull, cards: count, coverage }),
      ),
      notes: z.array(z.object({ title: text, path: text })),
      unreadable,
    }),
  }),
  tool({
    name: 'show',
    title: 'Show a topic',
    description:
      "One topic's properties, prose, sources and history. Pass `cards: false` to teach from it; otherwise the reply holds its cards and bank items with their answers. Do not call it during a quiz.",
    effect: 'reads',
    action: show,
    output: z.extend(named, {
      status: text,
      coverage,
      next_review: textOrNull,
      prereqs: texts,
      sources: texts,
      parent: textOrNull,
      children: texts,
      paused_by: textOrNull,
      exam: textOrNull,
      prose: text,
      cards: z.optional(
        z.array(
          z.object({
            id: text,
            context: z.optional(text),
            front: text,
            back: text,
            due: textOrNull,
            suspended: z.boolean(),
            lapses: count,
          }),
        ),
      ),
      bank: z.optional(z.array(z.object({ id: text, question: text, answer: textOrNull }))),
    }),
  }),
  tool({
    name: 'cards',
    title: 'Find cards',
    description: `The cards that match \`query\`, with their answers: the first ${CARDS_LISTED} unless you give \`limit\`. \`in_quiz\` counts matches that an open test hides.`,
    effect: 'settles',
    action: {
      input: cards.input,
      fromOutside: (context, input) =>
        cards.fromOutside(context, typeof input === 'object' ? { limit: CARDS_LISTED, ...input } : input),
    },
    output: z.object({
      total: count,
      cards: z.array(
        z.object({
          node: textOrNull,
          id: text,
          front: text,
          back: textOrNull,
          tags: texts,
          due: textOrNull,
          lapses: count,
          suspended: z.boolean(),
        }),
      ),
      in_quiz: count,
    }),
  }),
  tool({
    name: 'progress',
    title: 'Progress',
    description:
      'Mastery by branch, card retention and leeches (`reviews`), streaks, calibration and open mistakes. When `gamification` is false, do not mention XP or belts.',
    effect: 'reads',
    action: progress,
    output: z.object({
      today: text,
      gamification: flag,
      day_streak: count,
      status_counts: z.record(text, count),
      syllabus: z.array(z.extend(named, { depth: count })),
      reviews: z.object({ answers: count, retention: z.nullable(z.number()) }),
      calibration: z.object({ stated: z.array(z.unknown()), predictions: z.array(z.unknown()) }),
      open_mistakes: z.array(z.object({ node: textOrNull, prompt: text, misses: count })),
      warnings: texts,
    }),
  }),
  tool({
    name: 'lint',
    title: 'Check the vault',
    description:
      'Finds broken properties, links, cards and banks. `lint_fix` proposes what can be mended by rule. In a large vault give `limit`.',
    effect: 'reads',
    action: lint,
    output: z.object({ passed: flag, findings: z.array(z.object({ level: text, rule: text, message: text })) }),
  }),
  tool({
    name: 'source',
    title: 'Read a course file',
    description:
      'The pages of a PDF, PPTX, DOCX, HTML or text file in sources/. A long file comes in parts, the first with its outline: pass `next_pages` as `pages`. Formulas come out flattened, and figures are left out. Do not trust a `garbled` page.',
    effect: 'reads',
    action: source,
    output: z.object({ path: text, pages: z.array(z.object({ page: count, text })), next_pages: textOrNull }),
  }),
  tool({
    name: 'source_search',
    title: 'Search the course files',
    description: 'The pages in sources/ that have some words, best first.',
    effect: 'reads',
    action: sourceSearch,
    output: z.object({ hits: z.array(z.object({ path: text, page: count, snippet: text })) }),
  }),
  tool({
    name: 'list_files',
    title: 'List sources and other files',
    description: "The paths of the learner's sources, or of another folder's files, for `read_file`.",
    effect: 'reads',
    action: listFiles,
    output: z.object({ files: texts }),
  }),
  tool({
    name: 'read_file',
    title: 'Read a source or figure',
    description:
      "Reads a text source, note, problem sheet or log note a page at a time, or gives a question's figure as an image. Topics and banks are for `show`. A PDF, slides or a Word file is for `source`.",
    effect: 'reads',
    action: readFile,
    output: z.object({ path: text, text: textOrNull, next_offset: z.nullable(count) }),
    reply: withImage,
    isUnstructured: true,
  }),
];

/** Given structured content, some hosts pass on nothing else. */
function withImage({ image, ...page }: Page): CallToolResult {
  const reply = replyWith(page);
  if (image === undefined) return reply;
  return { content: [...reply.content, { type: 'image', data: image.base64, mimeType: image.mimeType }] };
}
