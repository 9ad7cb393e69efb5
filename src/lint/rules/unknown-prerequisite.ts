import { nameKey } from '../../core/natural-order.ts';
import { atField } from '../locate.ts';
import type { Report, Rule, ScannedVault } from '../rule.ts';
import { suggester } from '../suggester.ts';

export const unknownPrerequisite: Rule = {
  id: 'unknown-prerequisite',
  level: 'ERROR',
  reason: 'A prerequisite that is no topic can never be learnt, so the topic that needs it stays blocked.',
  bad: [
    { 'kb/heaps.md': '---\nprereqs: [arays]\n---\n', 'kb/arrays.md': '# Arrays\n' },
    { 'kb/heaps.md': '---\nprereqs: [lists]\n---\n', 'kb/arrays.md': '---\nid: lists\n---\n' },
  ],
  good: [{ 'kb/heaps.md': '---\nprereqs: ["[[Arrays]]"]\n---\n', 'kb/arrays.md': '# Arrays\n' }],
  check,
  fix: { does: 'follows a note that was [renamed](#renamed-note)' },
};

function check({ tree, renamed }: ScannedVault): Report[] {
  const suggest = suggester(() => tree.nodes.map(({ id }) => id));
  const isUnknown = (id: string): boolean => !tree.get(id) && !tree.getUnreadable(id);
  return tree.nodes
    .filter(({ fields }) => fields.prereqs.some(isUnknown))
    .flatMap((node) =>
      node.fields.prereqs.filter(isUnknown).map((id) => {
        const shared = tree.named(id).map((match) => `"${match.id}"`);
        if (shared.length > 1)
          return atField(node, 'prereqs', `several notes are named "${id}"; expected ${shared.join(' or ')}`);
        const meant = renamed.sure.find(({ from }) => nameKey(from) === nameKey(id))?.node.id ?? suggest(id);
        const expected = meant === null || meant === node.id ? 'the name of a topic' : `"${meant}", perhaps`;
        return atField(node, 'prereqs', `the prerequisite "${id}" is no topic; expected ${expected}`);
      }),
    );
}
