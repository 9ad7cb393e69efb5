import type { Context as Exchange, Hono, Next } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { LstackError } from '../core/errors.ts';

/** Room for the longest answer that the proctor takes, in any script. */
const LARGEST_BODY_BYTES = 1024 * 1024;

/** Any other name that leads here is another site's, rebound to this machine. A tunnel may change the port. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  // KaTeX places its glyphs by style attributes. A note's own are removed when it is rendered.
  "style-src-attr 'unsafe-inline'",
  "img-src 'self' data:",
  "media-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** A route that sets one of these itself keeps its own. */
const HEADERS = {
  'Content-Security-Policy': POLICY,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-DNS-Prefetch-Control': 'off',
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

export function addSafety(app: Hono): void {
  app.use(addHeaders, refuseStrangers);
  app.post('*', requireJson, bodyLimit({ maxSize: LARGEST_BODY_BYTES, onError: refuseLarge }));
}

/** The body of a POST, for an action to check. An empty one is `{}`. */
export async function jsonBody(c: Exchange): Promise<unknown> {
  const text = await c.req.text();
  try {
    return text === '' ? {} : JSON.parse(text);
  } catch {
    throw new LstackError('usage', 'The body of the request is not valid JSON.');
  }
}

async function addHeaders(c: Exchange, next: Next): Promise<void> {
  await next();
  for (const [name, value] of Object.entries(HEADERS)) {
    if (!c.res.headers.has(name)) c.res.headers.set(name, value);
  }
}

async function refuseStrangers(c: Exchange, next: Next): Promise<Response | undefined> {
  const url = new URL(c.req.url);
  if (!OWN_HOST.test(url.host) || !OWN_HOST.test(c.req.header('host') ?? url.host)) {
    return refusal(c, 403, 'lstack answers only at 127.0.0.1 and localhost. Open the address that it printed.');
  }
  const sentByUs = ['same-origin', 'none'].includes(c.req.header('sec-fetch-site') ?? 'none');
  // Another site may link to a page, which it cannot read. With a query, the link could begin a quiz.
  const isPlainLink = c.req.method === 'GET' && c.req.header('sec-fetch-dest') === 'document' && url.search === '';
  if ((c.req.header('origin') ?? url.origin) !== url.origin || !(sentByUs || isPlainLink)) {
    return refusal(c, 403, 'lstack takes no requests from other sites. Open the address that it printed.');
  }
  await next();
  return undefined;
}

/** A browser sends no JSON to another site without asking it first, and that question is never granted. */
async function requireJson(c: Exchange, next: Next): Promise<Response | undefined> {
  if (!/^application\/json *(?:;|$)/i.test(c.req.header('content-type') ?? '')) {
    return refusal(c, 415, 'Send the body as JSON, with Content-Type: application/json.');
  }
  await next();
  return undefined;
}

function refuseLarge(): never {
  throw new LstackError('too_large', 'The request is larger than 1 MB. Send less text.');
}

function refusal(c: Exchange, status: 403 | 415, message: string): Response {
  return c.json({ error: { code: 'refused', message } }, status);
}
