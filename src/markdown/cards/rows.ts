import type { Problem } from '../../core/model/finding.ts';
import { Scanner, type Stretch } from '../scan/scanner.ts';
import { maskOf, withoutComments } from '../scan/spans.ts';
import { type Deletion, deletionsOf } from './cloze.ts';
import { opensMasks } from './occlusion.ts';
import { withoutBracketedFields } from './prose-rows.ts';
import type { Row, Run } from './row.ts';
import { type CardSyntax, isDeckTag } from './syntax.ts';
import { tagsCommentIn } from './tags-comment.ts';
import { typedIn } from './typed-comment.ts';
import { brokenCard, hasAnkiCloze, orphanedSchedule, unclosedFence } from './warnings.ts';

interface Rows {
  runs: Run[];
  /** The insides of `%%` comments that stand alone. People hide cards from Obsidian's reading view in them. */
  commentedOut: Stretch[];
}

const NO_DELETIONS: readonly Deletion[] = [];
const SCHEDULE = /<!--SR:([^<>]*)-->/;
const ASIDE = /^[> \t]*(?:\[!sr\|card-metadata\][-+]?|\^([A-Za-z0-9-]+))?$/;
const TAG = /^#([^\s#]+)\s*/;
const HARD_BREAK = '  ';

export function rowsOf(
  text: string,
  stretch: Stretch,
  syntax: CardSyntax,
  problems: Problem[],
  inProse: boolean,
): Rows {
  const runs: Run[] = [];
  const commentedOut: Stretch[] = [];
  const scanner = new Scanner(text, stretch);
  let run: Run | undefined;
  while (scanner.next()) {
    const { start, end, content, line, lastLine, kind } = scanner;
    if (kind === 'blank' && (scanner.depth === 0 || text.slice(start, end).trim() === '')) {
      run = undefined;
      continue;
    }
    if (scanner.unclosed) problems.push(unclosedFence(line));
    const isCode = kind === 'fence' || kind === 'code';
    const source = lastLine > line ? text.slice(start, end).replace(/\r\n?/g, '\n') : text.slice(start, end);
    const visible = isCode ? source : withoutDeckTags(withoutComments(source), syntax);
    const trimmed = visible.trimEnd();
    const schedule = visible === source ? null : (SCHEDULE.exec(source)?.[1] ?? null);
    const tags = visible === source ? null : tagsCommentIn(source);
    const typed = visible === source ? null : typedIn(source);
    const above = run?.rows.at(-1);
    if (visible === source && trimmed === '') {
      run = undefined;
    } else if (syntax.endMarker !== '' && trimmed.trimStart() === syntax.endMarker) {
      if (runs.length > 0) runs.push({ rows: run ? (runs.pop()?.rows ?? []) : [], ended: true });
      run = undefined;
    } else if (!isCode && (kind !== 'blank' || !above) && ASIDE.test(trimmed)) {
      if (text.startsWith('%%', content))
        commentedOut.push({ start: content + 2, end: text.indexOf('%%', content + 2), line });
      else if (!above && schedule !== null) problems.push(orphanedSchedule(line));
      else if (above) {
        above.schedule ??= schedule;
        if (tags !== null) above.tags = `${above.tags ?? ''} ${tags}`;
        above.typed ??= typed;
        above.blockId ??= ASIDE.exec(trimmed)?.[1] ?? null;
        above.end = end;
        above.lastLine = lastLine;
      }
    } else {
      const mask = isCode ? '' : inProse ? withoutBracketedFields(maskOf(trimmed)) : maskOf(trimmed);
      const row: Row = {
        kind: 'text',
        text: !isCode && source.endsWith(HARD_BREAK) ? trimmed + HARD_BREAK : trimmed,
        mask,
        margin: content - start,
        split: -1,
        bothWays: false,
        deletions: NO_DELETIONS,
        blockId: null,
        schedule,
        tags,
        typed,
        start,
        end,
        textEnd: end,
        line,
        lastLine,
      };
      if (mask.includes('<!--')) problems.push(brokenCard(line, 'a comment is never closed; expected "-->"'));
      // The first line of an answer is an answer, whatever it holds.
      if (above?.kind !== 'separator' || !hasQuestion(run?.rows.at(-2))) classify(row, syntax);
      if (kind === 'fence' && !scanner.unclosed && opensMasks(trimmed)) row.kind = 'cloze';
      if (run) run.rows.push(row);
      else {
        run = { rows: [row], ended: false };
        runs.push(run);
      }
    }
  }
  return { runs, commentedOut };
}

function hasQuestion(row: Row | undefined): boolean {
  return row?.kind === 'text' || row?.kind === 'cloze';
}

function withoutDeckTags(line: string, syntax: CardSyntax): string {
  let rest = line;
  while (rest[0] === '#') {
    const [whole = '', tag = ''] = TAG.exec(rest) ?? [];
    if (whole === '' || !isDeckTag(tag, syntax)) break;
    rest = rest.slice(whole.length);
  }
  return rest;
}

function classify(row: Row, syntax: CardSyntax): void {
  const { inline, inlineBothWays, clozes } = syntax;
  const bare = row.mask.trimStart();
  if (bare === syntax.multiline || bare === syntax.multilineBothWays) {
    row.kind = 'separator';
    row.bothWays = bare !== syntax.multiline;
    return;
  }
  const oneWay = row.mask.indexOf(inline);
  const bothWays = inlineBothWays === inline ? -1 : row.mask.indexOf(inlineBothWays);
  row.bothWays = bothWays >= 0 && (oneWay < 0 || inlineBothWays.length >= inline.length);
  row.split = row.bothWays ? bothWays : oneWay;
  const { split } = row;
  const mayBeInCloze = split < 0 || clozes.some(({ source }) => source.includes(inline));
  const deletions = mayBeInCloze ? deletionsOf(row.text, row.mask, clozes) : NO_DELETIONS;
  if (deletions.some(({ start, end }) => split < 0 || (start < split && split < end))) {
    row.kind = 'cloze';
    row.deletions = deletions;
  } else if (split >= 0 && !hasAnkiCloze(row.mask)) row.kind = 'inline';
}
