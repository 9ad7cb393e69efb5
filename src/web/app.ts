import { Hono } from 'hono';
import { addFailures } from './failure.ts';
import { addFollowing } from './following.ts';
import { addFile } from './pages/file.ts';
import { addMap } from './pages/map.ts';
import { addProgress } from './pages/progress.ts';
import { addToday } from './pages/today.ts';
import { addSafety } from './safety.ts';
import type { Site } from './site.ts';
import { addStatic } from './static.ts';

const ROUTES: readonly ((app: Hono, site: Site) => void)[] = [
  // These two come first, so that they stand before every route.
  addSafety,
  addFollowing,
  addFailures,
  addStatic,
  addProgress,
  addMap,
  addFile,
  addToday,
];

export function createApp(site: Site): Hono {
  const app = new Hono({ strict: false });
  for (const add of ROUTES) add(app, site);
  return app;
}
