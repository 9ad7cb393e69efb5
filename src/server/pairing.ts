import { randomBytes } from 'node:crypto';
import type { Context as Exchange, Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { type Device, devices, deviceWith, pair } from '../actions/setup/devices.ts';
import { hashOf } from '../core/digest.ts';
import type { Context } from '../vault/context.ts';
import type { Store } from '../vault/store.ts';
import { accountOf, isFromThisComputer } from './peer.ts';
import { turnAway } from './unpaired.ts';

declare module 'hono' {
  interface ContextVariableMap {
    device: Device | undefined;
  }
}

const INVITATION_LASTS_MS = 15 * 60_000;
/** `maxAge` is in seconds: 400 days, the longest that browsers allow. Opening Today renews the cookie. */
const COOKIE = { maxAge: 400 * 86_400, httpOnly: true, sameSite: 'Lax', path: '/' } as const;
const SYSTEMS = ['iPhone', 'iPad', 'Android', 'Windows', 'Mac', 'Linux'];

/**
 * The links that pair a browser, each of them once. Their codes are too long to guess, so wrong ones are not counted:
 * a limit would only let a stranger lock the learner out.
 */
export class Pairing {
  /** Where browsers find the server. The first is the one that links name. */
  origins: readonly string[] = [];
  /** Called when the terminal's link is used up, with the next one and the name of the device that it paired. */
  onRenewed: (link: string, paired: string) => void = () => {};
  /** The hashes of secrets that a read-only vault could not store. They hold until the server stops. */
  readonly unsaved = new Set<string>();
  #code = newCode();
  #invitation: { code: string; by: string | undefined; until: number } | null = null;

  /** The terminal's link. It works until it is used, however long it has been on the screen. */
  get link(): string {
    return this.#linkTo(this.#code);
  }

  /** The link for Settings. It is not the terminal's, or a browser could keep that and come back once unpaired. */
  invite(by: string | undefined, now: Date): string {
    const open = this.#invitation;
    const code = open !== null && open.by === by && now.getTime() <= open.until ? open.code : newCode();
    this.#invitation = { code, by, until: now.getTime() + INVITATION_LASTS_MS };
    return this.#linkTo(code);
  }

  /** Uses up a link's code, if it is a good one. `name` is the device's, such as "iPhone". */
  redeem(code: string, name: string, context: Context): boolean {
    // Compare hashes, so that the comparison's timing reveals nothing about the code.
    if (hashOf(code) === hashOf(this.#code)) {
      this.#code = newCode();
      this.onRenewed(this.link, name);
      return true;
    }
    const open = this.#invitation;
    if (open === null || hashOf(code) !== hashOf(open.code)) return false;
    this.#invitation = null;
    const isInviterPaired = open.by === undefined || devices(context, {}).some(({ id }) => id === open.by);
    return isInviterPaired && context.now.getTime() <= open.until;
  }

  #linkTo(code: string): string {
    return `${this.origins[0]}/pair/${code}`;
  }
}

/** A browser sends a host's cookies to all its ports, so each vault has a cookie of its own. */
export function cookieName(store: Store): string {
  return `lstack-${hashOf(store.fullPath('')).slice(0, 8)}`;
}

/** Adds the pairing route, and refuses every unpaired browser. */
export function addPairing(app: Hono, pairing: Pairing, store: Store, context: () => Context): void {
  const cookie = cookieName(store);
  /** The request's secret, if it is one that lets the request in. */
  const sessionOf = (c: Exchange): string | null => {
    const secret = getCookie(c, cookie);
    if (secret === undefined || !isHeldByItsAccount(c, secret)) return null;
    if (pairing.unsaved.has(hashOf(secret))) return secret;
    const device = deviceWith(context(), { secret });
    if (device === null) return null;
    c.set('device', device);
    return secret;
  };

  app.get('/pair/:code', (c) => {
    // A program that only checks the link with HEAD must not use it up.
    if (c.req.method === 'HEAD' || sessionOf(c) !== null) return c.redirect('/');
    const name = SYSTEMS.find((system) => c.req.header('user-agent')?.includes(system)) ?? 'Browser';
    if (!pairing.redeem(c.req.param('code'), name, context())) return turnAway(c, 'spent');
    const secret = newSecret(accountOf(c));
    if (!pair(context(), { name, secret })) pairing.unsaved.add(hashOf(secret));
    setCookie(c, cookie, secret, COOKIE);
    return c.redirect('/');
  });

  app.use(async (c, next) => {
    if (!isOpen(c)) {
      const secret = sessionOf(c);
      if (secret === null) return turnAway(c, 'unpaired');
      if (c.req.path === '/') setCookie(c, cookie, secret, COOKIE);
    }
    await next();
    return undefined;
  });
}

/** What needs no pairing: lstack's own styles and scripts, and the edition for a script on this computer. */
function isOpen(c: Exchange): boolean {
  const { method, path } = c.req;
  if (method !== 'GET' && method !== 'HEAD') return false;
  return /^\/static\/[\w.-]+$/.test(path) || (path === '/api/edition' && isFromThisComputer(c));
}

function newCode(): string {
  return randomBytes(16).toString('base64url');
}

/**
 * Another account's server on another port of this host receives the cookie, if the browser is led there. So a secret
 * begins with the account that paired, and works for no other. The stored hash covers that beginning too.
 */
function newSecret(account: string | null): string {
  return `${account === null ? '' : `${account}.`}${randomBytes(32).toString('base64url')}`;
}

function isHeldByItsAccount(c: Exchange, secret: string): boolean {
  return !secret.includes('.') || secret.split('.')[0] === accountOf(c);
}
