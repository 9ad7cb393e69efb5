import type { Hono } from 'hono';
import { discardOutdated, pendingIds } from '../../actions/edit/outdated.ts';
import type { Site } from '../site.ts';

/**
 * Back leaves a preview undecided, and the corrected form makes a second one. Once that is written the first never can
 * be, so it is discarded. A proposal of an agent or a command is left for its maker to refresh.
 */
export function dropLeftPreviews(app: Hono, site: Site): void {
  let madeHere: string[] = [];
  app.on('POST', ['/change/*', '/proposal/*'], async (_, next) => {
    const before = pendingIds(site.context(), {});
    await next();
    const context = site.context();
    const made = pendingIds(context, {}).filter((id) => !before.includes(id));
    madeHere = [...new Set([...discardOutdated(context, { proposals: madeHere }).kept, ...made])];
  });
}
