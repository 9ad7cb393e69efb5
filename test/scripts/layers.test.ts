import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from './folder.ts';

const cruiser = path.resolve('node_modules/dependency-cruiser/bin/dependency-cruise.mjs');

it('the import check reports each wrong direction and none of the right ones', () => {
  const root = folderWith({
    'src/core/day.ts': 'export type Day = string;',
    'src/core/upward.ts': "import '../vault/open.ts';",
    'src/vault/open.ts': "import '../core/day.ts'; export type Vault = object;",
    'src/vault/bare.ts': "import 'path';",
    'src/disk/store.ts': "import 'node:fs'; import '../vault/open.ts';",
    'src/web/stored.ts': "import '../disk/store.ts';",
    'src/server/app.ts': "import 'node:http'; import '../web/app.ts';",
    'src/views/disk.ts': "import 'node:fs/promises';",
    'src/quiz/loop.ts': "import './pool.ts';",
    'src/changes/edit.ts': "import '../quiz/tally.ts';",
    'src/quiz/tally.ts': '',
    'src/quiz/upward.ts': "import '../changes/edit.ts';",
    'src/quiz/pool.ts': "import './loop.ts';",
    'src/actions/due.ts': "import '../vault/open.ts';",
    'src/cli/main.ts':
      "import '../actions/due.ts'; import type { Vault } from '../vault/open.ts'; import('../web/app.ts');",
    'src/cli/shortcut.ts': "import '../vault/open.ts';",
    'src/web/app.ts': "import './page.ts';",
    'src/web/page.ts': "import '../core/day.ts';",
    'src/mcp/sideways.ts': "import '../server/app.ts';",
  });
  const args = [cruiser, 'src', '--config', path.resolve('.dependency-cruiser.cjs'), '--output-type', 'json'];
  const { summary } = JSON.parse(spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' }).stdout);
  expect(summary.violations.map(({ rule, from }) => `${rule.name} ${from}`).sort()).toEqual([
    'doors-go-through-actions src/cli/shortcut.ts',
    'imports-run-downward src/core/upward.ts',
    'imports-run-downward src/quiz/upward.ts',
    'no-cycles src/quiz/loop.ts',
    'no-imports-within-a-row src/mcp/sideways.ts',
    'no-imports-within-a-row src/web/stored.ts',
    'the-engine-needs-no-node src/vault/bare.ts',
    'the-engine-needs-no-node src/views/disk.ts',
  ]);
});
