import { hashOf } from '../../src/core/digest.ts';
import { serverApp } from '../../src/server/app.ts';
import { cookieName, Pairing } from '../../src/server/pairing.ts';
import type { TestVault } from '../vault.ts';

/** The pages of a vault, asked for in this process by a paired browser, on the vault's own clock. */
export function site(v: TestVault) {
  const pairing = new Pairing();
  pairing.origins = ['http://127.0.0.1'];
  pairing.unsaved.add(hashOf('secret'));
  const app = serverApp({ store: v.store, today: undefined, now: v.tick, warn: () => {} }, pairing);
  const answer = app.fetch;
  app.fetch = (request, ...rest) => {
    request.headers.set('cookie', `${cookieName(v.store)}=secret`);
    return answer(request, ...rest);
  };
  return {
    app,
    get: async (path: string) => app.request(path),
    text: async (path: string) => (await app.request(path)).text(),
    post: async (path: string, body: unknown = {}) =>
      app.request(path, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      }),
  };
}
