import { serverApp } from '../../src/server/app.ts';
import type { TestVault } from '../vault.ts';

/** The pages of a vault, asked for in this process, on the vault's own clock. */
export function site(v: TestVault) {
  const app = serverApp({ store: v.store, today: undefined, now: v.tick, warn: () => {} });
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
