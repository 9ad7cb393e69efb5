import { Hono } from 'hono';
import { addFailures } from './failure.ts';
import { addFollowing } from './following.ts';
import { addFile } from './pages/file.ts';
import { addGlossary } from './pages/glossary.ts';
import { addMap } from './pages/map.ts';
import { addNode } from './pages/node.ts';
import { addProgress } from './pages/progress.ts';
import { addQuiz } from './pages/quiz.ts';
import { addSearch } from './pages/search.ts';
import { addToday } from './pages/today.ts';
import { addSafety } from './safety.ts';
import type { Site } from './site.ts';
import { addStatic } from './static.ts';

const ROUTES: readonly ((app: Hono, site: Site) => void)[] = [
  // These two come first, so that they stand before every route.
  addSafety,
  addFollowing,
  addQuiz,
  addFailures,
  addStatic,
  addProgress,
  addMap,
  addFile,
  addToday,
  addNode,
  addSearch,
  addGlossary,
];

export function createApp(site: Site): Hono {
  const app = new Hono({ strict: false });
  for (const add of ROUTES) add(app, site);
  return app;
}
