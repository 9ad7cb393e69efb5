import { randomBytes } from 'node:crypto';
import type { Context as Exchange, Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { type Device, deviceWith, pair } from '../actions/setup/devices.ts';
import { hashOf } from '../core/digest.ts';
import type { Context } from '../vault/context.ts';

declare module 'hono' {
  interface ContextVariableMap {
    device: Device | undefined;
  }
}

const LINK_LASTS_MS = 15 * 60_000;
/** The limit on guessing: after `most` wrong codes within `withinMs`, every code is refused, the right one too. */
const GUESSES = { most: 5, withinMs: 60_000 };
/** `maxAge` is in seconds: 400 days, the longest that browsers allow. Opening Today renews the cookie. */
const COOKIE = { maxAge: 400 * 86_400, httpOnly: true, sameSite: 'Lax', path: '/' } as const;
const HOW_TO_PAIR = 'Scan the code that "lstack serve --lan" shows, or the one under Settings on a paired device.';
const SYSTEMS = ['iPhone', 'iPad', 'Android', 'Windows', 'Mac', 'Linux'];

/** Who may use a server that others can reach. One link is open at a time, and it pairs one browser. */
export class Pairing {
  /** Where other devices find the server. The first is the one that links name. */
  origins: readonly string[] = [];
  /**
   * Called with the new link when a visit uses up the old one. `paired` names the device, or is null if the old link
   * had expired.
   */
  onRenewed: (link: string, paired: string | null) => void = () => {};
  readonly #now: () => Date;
  #open: { code: string; until: number };
  #wrongAt: number[] = [];

  constructor(now: () => Date) {
    this.#now = now;
    this.#open = this.#fresh();
  }

  get link(): string {
    if (this.#now().getTime() > this.#open.until) this.#open = this.#fresh();
    return `${this.origins[0]}/pair/${this.#open.code}`;
  }

  /** Tries a link's code. `name` is the device's, such as "iPhone", and is passed on to `onRenewed`. */
  redeem(code: string, name: string): 'paired' | 'wrong' | 'expired' | 'too_many' {
    const now = this.#now().getTime();
    this.#wrongAt = this.#wrongAt.filter((at) => now - at < GUESSES.withinMs);
    if (this.#wrongAt.length >= GUESSES.most) return 'too_many';
    // Compare hashes, so that the comparison's timing reveals nothing about the code.
    if (hashOf(code) !== hashOf(this.#open.code)) {
      this.#wrongAt.push(now);
      return 'wrong';
    }
    const hasExpired = now > this.#open.until;
    this.#open = this.#fresh();
    this.onRenewed(this.link, hasExpired ? null : name);
    return hasExpired ? 'expired' : 'paired';
  }

  #fresh(): { code: string; until: number } {
    return { code: randomBytes(16).toString('base64url'), until: this.#now().getTime() + LINK_LASTS_MS };
  }
}

/**
 * Adds the pairing route, and refuses every unpaired browser. One on this machine must pair too, as a tunnel makes
 * every request seem local.
 */
export function addPairing(app: Hono, pairing: Pairing, context: () => Context): void {
  // A browser sends a host's cookies to all its ports, and two vaults may be served side by side.
  const cookie = `lstack-${hashOf(context().store.fullPath('')).slice(0, 8)}`;
  const deviceOf = (c: Exchange): Device | null => deviceWith(context(), { secret: getCookie(c, cookie) ?? '' });

  app.get('/pair/:code', (c) => {
    if (deviceOf(c) !== null) return c.redirect('/');
    const name = SYSTEMS.find((system) => c.req.header('user-agent')?.includes(system)) ?? 'Browser';
    const outcome = pairing.redeem(c.req.param('code'), name);
    if (outcome === 'too_many') {
      return c.text('Too many wrong links were tried. Wait a minute, then try again.', 429, { 'Retry-After': '60' });
    }
    if (outcome !== 'paired') return c.text(`This link was used already, or has expired. ${HOW_TO_PAIR}`, 403);
    const secret = randomBytes(32).toString('base64url');
    pair(context(), { name, secret });
    setCookie(c, cookie, secret, COOKIE);
    return c.redirect('/');
  });

  app.use(async (c, next) => {
    const [device, secret] = [deviceOf(c), getCookie(c, cookie)];
    if (device === null || secret === undefined) {
      if (secret !== undefined) deleteCookie(c, cookie, { path: '/' });
      return c.text(`This browser is not paired. ${HOW_TO_PAIR}`, 401);
    }
    c.set('device', device);
    if (c.req.path === '/') setCookie(c, cookie, secret, COOKIE);
    await next();
    return undefined;
  });
}
