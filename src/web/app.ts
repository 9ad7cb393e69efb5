import fs from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import { etag } from 'hono/etag';
import { getMimeType } from 'hono/utils/mime';
import * as z from 'zod/mini';
import { LstackError } from '../core/errors.ts';
import { addChanges } from './change/changes.ts';
import { addProposal } from './change/proposal.ts';
import { addUndo } from './change/undo.ts';
import { addFailures } from './failure.ts';
import { addFollowing } from './following.ts';
import { addAdding } from './pages/add.ts';
import { addCard } from './pages/card.ts';
import { addCheck } from './pages/check.ts';
import { addFile } from './pages/file.ts';
import { addGlossary } from './pages/glossary.ts';
import { addMap } from './pages/map.ts';
import { addNode } from './pages/node/node.ts';
import { addProgress } from './pages/progress/progress.ts';
import { addQuiz } from './pages/quiz.ts';
import { addSearch } from './pages/search.ts';
import { addSettings } from './pages/settings.ts';
import { addSource } from './pages/source.ts';
import { addToday } from './pages/today/today.ts';
import { addViews } from './pages/views.ts';
import { addPairing } from './pairing.ts';
import { addBodyLimits, addSafety } from './safety.ts';
import type { Site } from './site.ts';

const ROUTES: readonly ((app: Hono, site: Site) => void)[] = [
  // These four come first, so that they stand before every route.
  addSafety,
  addPairing,
  addBodyLimits,
  addFollowing,
  addQuiz,
  addFailures,
  addStatic,
  addProgress,
  addMap,
  addFile,
  addSource,
  addToday,
  addNode,
  addSearch,
  addGlossary,
  addCard,
  addAdding,
  addSettings,
  addCheck,
  addChanges,
  addProposal,
  addUndo,
  addViews,
];

export function createApp(site: Site): Hono {
  const app = new Hono({ strict: false });
  for (const add of ROUTES) add(app, site);
  return app;
}

/** The build packs the styles, scripts and fonts into this file, beside every chunk of the program. */
const PACK = 'web.json';
const packSchema = z.record(z.string(), z.object({ encoding: z.enum(['utf8', 'base64']), content: z.string() }));

/** Lets a phone add the page to its home screen. */
const MANIFEST = {
  name: 'lstack',
  short_name: 'lstack',
  start_url: '/',
  display: 'standalone',
  background_color: '#f8f8fb',
  theme_color: '#4f46e5',
  icons: [
    { src: '/static/icon.png', sizes: '512x512', type: 'image/png', purpose: 'any maskable' },
    { src: '/static/icon.svg', sizes: 'any', type: 'image/svg+xml' },
  ],
};

function addStatic(app: Hono): void {
  let files: Map<string, Uint8Array<ArrayBuffer>> | undefined;
  app.get('/favicon.ico', (c) => c.redirect('/static/icon.svg'));
  app.get('/manifest.webmanifest', (c) => c.json(MANIFEST, 200, { 'Content-Type': 'application/manifest+json' }));
  app.get('/static/:name', etag(), (c) => {
    files ??= unpack();
    const name = c.req.param('name');
    const bytes = files.get(name);
    if (bytes === undefined) return c.notFound();
    // The next version is served at the same address, so the browser has to ask whether its copy still holds.
    return c.body(bytes, 200, { 'Content-Type': getMimeType(name) ?? 'text/plain', 'Cache-Control': 'no-cache' });
  });
}

function unpack(): Map<string, Uint8Array<ArrayBuffer>> {
  const file = join(LIB_PATH, PACK);
  if (!fs.existsSync(file))
    throw new LstackError('unreadable', '.lstack/lib/web.json is missing.', {
      action: 'upgrade',
      meaning: 'install it again',
    });
  const pack = packSchema.parse(JSON.parse(fs.readFileSync(file, 'utf8')));
  return new Map(Object.entries(pack).map(([name, { content, encoding }]) => [name, Buffer.from(content, encoding)]));
}
