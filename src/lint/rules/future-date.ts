import { addDays, type Day } from '../../core/model/day.ts';
import { redatedToToday } from '../../core/schedule/clock.ts';
import { setProperties } from '../../markdown/frontmatter/edit.ts';
import { underKeys } from '../../markdown/frontmatter/prefix.ts';
import { atField } from '../locate.ts';
import type { Report, Rule } from '../rule.ts';

export const futureDate: Rule = {
  id: 'future-date',
  level: 'WARN',
  reason:
    '`last_studied`, `last_tested`, `sessions` and `placed` record the past. A later date is a slip or a wrong clock, and ' +
    'can keep tests from counting until that day. Tomorrow is let pass, as a flight west can turn the date back.',
  bad: [{ 'kb/heaps.md': '---\nlast_tested: 2062-03-09\n---\n' }],
  good: [{ 'kb/heaps.md': '---\nlast_tested: 2026-03-10\nnext_review: 2026-03-13\n---\n' }],
  check({ tree, today }) {
    const reports: Report[] = [];
    const tomorrow = addDays(today, 1);
    const isFuture = (day: Day | null): boolean => day !== null && day > tomorrow;
    for (const node of tree.nodes) {
      for (const field of ['last_studied', 'last_tested', 'sessions', 'placed'] as const) {
        const day = field === 'sessions' ? (node.fields.sessions.find(isFuture) ?? null) : node.fields[field];
        if (day === true || !isFuture(day)) continue;
        reports.push(atField(node, field, `${field} has ${day}, in the future; expected ${today} or earlier`));
      }
    }
    return reports;
  },
  fix: {
    does: 'dates to today what is more than two days ahead, in the notes and in the evidence. The next test keeps its distance from the last',
    text(node, { today }) {
      const changed = redatedToToday(node.fields, today);
      return Object.keys(changed).length === 0 ? node.text : setProperties(node.text, underKeys(changed, node.layout));
    },
  },
};
