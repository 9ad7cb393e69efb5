import fc from 'fast-check';
import { addDays, day } from '../../src/core/model/day.ts';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { MISSING_FIELDS, STATUSES } from '../../src/core/model/node.ts';
import { Tree } from '../../src/core/model/tree.ts';
import { USUAL_PACE } from '../../src/core/schedule/pace.ts';
import { tooSoonOf } from '../../src/core/schedule/scoring.ts';

export const TODAY = day('2026-09-15');
export const SEEDED = { seed: 20260915, numRuns: 200 };

export const inDays = (days) => addDays(TODAY, days);
export const idsOf = (nodes) => nodes.map(({ id }) => id);
export const treeOf = (...nodes) => new Tree(nodes, []);

/** `place` is the path below `kb/` without `.md`. */
export function nodeAt(place, fields = {}, rest = {}) {
  const id = place.split('/').at(-1).normalize('NFC');
  return {
    id,
    path: `kb/${place}.md`,
    title: id,
    aliases: [],
    order: null,
    paused: null,
    examDate: null,
    fields: { ...MISSING_FIELDS, ...fields },
    properties: {},
    text: '',
    bodyStart: 0,
    layout: DEFAULT_LAYOUT,
    area: DEFAULT_LAYOUT.areaOf(`kb/${place}.md`),
    problems: [],
    ...rest,
  };
}

export function unreadableAt(place, message = 'status is "done"') {
  const { id, path } = nodeAt(place);
  return { id, path, problems: [{ level: 'ERROR', rule: 'field', line: 3, message }] };
}

const nearbyDay = fc.integer({ min: -5, max: 5 }).map(inDays);

export const anyResult = fc.constantFrom('0/3', '2/3', '3/3', '4/5', 'pass', 'fail', 'gave-up');

/** Any mixture, also those that only an edit by hand gives. */
export const anyFields = fc
  .record({
    status: fc.constantFrom(...STATUSES),
    confidence: fc.constantFrom(null, 1, 2, 3, 4),
    last_studied: fc.option(nearbyDay, { freq: 2 }),
    last_tested: fc.option(nearbyDay, { freq: 2 }),
    next_review: fc.option(nearbyDay, { freq: 2 }),
    last_result: fc.option(anyResult),
    passes_in_a_row: fc.nat(8),
    hint_count: fc.nat(3),
    sessions: fc.uniqueArray(nearbyDay, { maxLength: 3 }).map((days) => days.sort()),
  })
  .map((fields) => ({ ...MISSING_FIELDS, ...fields }));

/** A day's facts where the frontmatter tells all. `cards` has any of the supply's numbers. */
export function factsOf({ scheduling }, today = TODAY, cards = {}) {
  return {
    pace: USUAL_PACE,
    cards: {
      onTime: 0,
      overdue: 0,
      fresh: 0,
      freshThisMorning: cards.fresh ?? 0,
      final: 0,
      done: 0,
      laterDay: null,
      ...cards,
    },
    examIn: null,
    known: new Set(),
    tooSoon: ({ fields }) => tooSoonOf(fields, today, scheduling),
    wasQuizzed: () => false,
    hasQuestions: () => true,
    hasCards: () => false,
  };
}

/** A course with no cards. */
export function courseOf(tree, settings) {
  const cards = () => ({
    scheduled: [],
    unseen: new Map(),
    limits: { vault: settings.schedule.new_cards_per_day, branches: new Map() },
    metToday: new Map(),
    lackingFinal: new Map(),
  });
  return { tree, settings, today: TODAY, facts: () => factsOf(settings), cards };
}
