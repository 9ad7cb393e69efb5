import type { Context as Exchange, Hono, MiddlewareHandler, Next } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { LstackError } from '../core/errors.ts';
import { takesFile } from '../web/request.ts';
import type { Pairing } from './pairing.ts';

/** Room for the longest answer that the proctor takes, in any script. */
const LARGEST_BODY_MB = 1;
const LARGEST_UPLOAD_MB = 500;

/**
 * This machine's own names. Refusing any other `Host` stops DNS rebinding. Any port is allowed, as a tunnel may change
 * it.
 */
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
  "manifest-src 'self'",
  "connect-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Defaults: a header that a route has set is kept. */
const HEADERS = {
  'Content-Security-Policy': POLICY,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-DNS-Prefetch-Control': 'off',
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

export function addOriginGuards(app: Hono, pairing: Pairing): void {
  app.use(addHeaders, (c, next) => refuseStrangers(c, next, pairing.origins));
}

export function addBodyLimits(app: Hono): void {
  const limit = (megabytes: number, way: string): MiddlewareHandler =>
    bodyLimit({
      maxSize: megabytes * 1024 * 1024,
      onError: () => {
        throw new LstackError('too_large', `The request is larger than ${megabytes} MB. ${way}.`);
      },
    });
  const ofText = limit(LARGEST_BODY_MB, 'Send less text');
  const ofFile = limit(
    LARGEST_UPLOAD_MB,
    'For a package of up to 10 GB, run `lstack import` with its path in a terminal',
  );
  app.post('*', requireType, (c, next) => (takesFile(c.req.path) ? ofFile : ofText)(c, next));
}

/**
 * Where a request came from, as a value of `Sec-Fetch-Site`. A browser omits that header over plain HTTP to another
 * machine, so the referrer stands in.
 */
function siteOf(c: Exchange): string {
  const referrer = c.req.header('referer') ?? '';
  const byReferrer = URL.canParse(referrer) && new URL(referrer).host === new URL(c.req.url).host;
  return c.req.header('sec-fetch-site') ?? (referrer === '' ? 'none' : byReferrer ? 'same-origin' : 'cross-site');
}

async function addHeaders(c: Exchange, next: Next): Promise<void> {
  await next();
  for (const [name, value] of Object.entries(HEADERS)) {
    if (!c.res.headers.has(name)) c.res.headers.set(name, value);
  }
}

/** Refuses a request for a foreign host or from another site. `origins` are those that the server printed. */
async function refuseStrangers(c: Exchange, next: Next, origins: readonly string[]): Promise<Response | undefined> {
  const url = new URL(c.req.url);
  const isOurs = (host: string): boolean =>
    OWN_HOST.test(host) || origins.some((origin) => new URL(origin).host === host.toLowerCase());
  if (!isOurs(url.host) || !isOurs(c.req.header('host') ?? url.host)) {
    return refusal(c, 403, 'lstack answers only at its own addresses. Open the address that it printed.');
  }
  const sentByUs = ['same-origin', 'none'].includes(siteOf(c));
  // Another site may link to a page, as it cannot read the reply. A link with a query is refused: it could begin a
  // quiz.
  const isPlainLink =
    c.req.method === 'GET' &&
    (c.req.header('sec-fetch-dest') ?? (c.req.header('sec-fetch-site') ? '' : 'document')) === 'document' &&
    url.search === '';
  if (![url.origin, ...origins].includes(c.req.header('origin') ?? url.origin) || !(sentByUs || isPlainLink)) {
    return refusal(c, 403, 'lstack takes no requests from other sites. Open the address that it printed.');
  }
  c.set('isFromOutside', siteOf(c) !== 'same-origin');
  await next();
  return undefined;
}

/**
 * Guards against forged forms. Before a browser posts JSON or raw bytes to another site it sends a CORS preflight,
 * which this server never grants.
 */
async function requireType(c: Exchange, next: Next): Promise<Response | undefined> {
  const [what, type] = takesFile(c.req.path) ? ['bytes', 'application/octet-stream'] : ['JSON', 'application/json'];
  if (c.req.header('content-type')?.split(';')[0]?.trim().toLowerCase() !== type) {
    return refusal(c, 415, `Send the body as ${what}, with Content-Type: ${type}.`);
  }
  await next();
  return undefined;
}

function refusal(c: Exchange, status: 403 | 415, message: string): Response {
  return c.json({ error: { code: 'refused', message } }, status);
}
