import type { Hono } from 'hono';
import { asset } from '../../actions/look/figures.ts';
import { LstackError } from '../../core/errors.ts';
import type { Site } from '../site.ts';

/** Opened in a tab of its own, an SVG is a document. This leaves it its looks, and no script, request or origin. */
const SVG_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox";
/** A browser's own viewer and player do not work in a sandbox. */
const MEDIA_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; media-src 'self'; object-src 'self'";

export function addFile(app: Hono, site: Site): void {
  app.get('/file/:path{.+}', async (c) => {
    const context = site.context();
    const { file, type } = asset(context, { path: c.req.param('path') });
    if (site.figures.isHidden(context, file)) {
      throw new LstackError(
        'refused',
        'This figure is part of an answer. Answer its question, or unfold the answer on its topic.',
      );
    }
    const response = await site.host.sendFile(c, file);
    response.headers.set('Content-Type', type);
    response.headers.set('Content-Security-Policy', type === 'image/svg+xml' ? SVG_POLICY : MEDIA_POLICY);
    return response;
  });
}
