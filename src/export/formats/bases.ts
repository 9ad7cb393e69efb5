import { stringify } from 'yaml';
import { VIEW_PATHS } from '../../core/model/file-names.ts';
import type { Export, Exported, ExportSource } from '../format.ts';

const COLUMNS = ['file.name', 'status', 'next_review', 'last_result', 'confidence', 'hint_count'];

export const basesExport: Export = {
  name: 'bases',
  extensions: ['.base'],
  unit: 'node',
  advice: 'Keep it in the vault and open it in Obsidian 1.9 or later. Its tables keep themselves up to date.',
  write,
};

function write({ branch, nodes }: ExportSource): Exported {
  const isFile = (path: string): string => `file.path == ${JSON.stringify(path)}`;
  const inFolder = (path: string): string => `file.inFolder(${JSON.stringify(path)})`;
  const scope = branch === null ? inFolder('kb') : { or: [isFile(branch.path), inFolder(branch.path.slice(0, -3))] };
  const base = {
    filters: { and: [scope, 'file.ext == "md"', { not: VIEW_PATHS.map(isFile) }] },
    formulas: { stage: 'if(status, status, "new")' },
    properties: { 'formula.stage': { displayName: 'Status' } },
    views: [
      table('Due', 'next_review', { filters: { and: ['next_review', 'date(next_review) <= today()'] } }),
      table('Weak', 'last_tested', {
        filters: { or: [{ and: ['status == "learning"', 'last_tested'] }, { and: ['hint_count', 'hint_count > 0'] }] },
      }),
      table('By status', 'file.path', { groupBy: { property: 'formula.stage', direction: 'ASC' } }),
    ],
  };
  return { text: stringify(base, { lineWidth: 0, aliasDuplicateObjects: false }), count: nodes.length };
}

/** `order` lists the columns; `sort` orders the rows. */
function table(name: string, property: string, rows: object): object {
  return { type: 'table', name, ...rows, order: COLUMNS, sort: [{ property, direction: 'ASC' }] };
}
