// The smallest host: the pages over a store in memory. It is bundled, and runs in Chromium.
import staticFiles from '../../.lstack/lib/web.json';
import { MemoryStore } from '../../src/memory/store.ts';
import { createApp } from '../../src/web/app.ts';

const store = new MemoryStore('Biology');
let time = 0;
const app = createApp({
  store,
  today: undefined,
  now: () => new Date(time++),
  warn: (warnings) => void (warnings.length > 0 && console.error(...warnings)),
  staticFiles: () => staticFiles,
  sendFile: async (_, path) => new Response(store.read(path)),
});

Object.assign(globalThis, {
  host: {
    open(files: Record<string, string>, now: number) {
      time = now;
      store.commit(Object.entries(files).map(([path, text]) => ({ path, after: new TextEncoder().encode(text) })));
    },
    async answer(url: string, method: string, headers: Record<string, string>, sent: number[]) {
      const response = await app.fetch(
        new Request(url, { method, headers, body: method === 'GET' ? null : new Uint8Array(sent) }),
      );
      const body = new Uint8Array(await response.arrayBuffer());
      return { status: response.status, headers: Object.fromEntries(response.headers), body };
    },
    read: (path: string) => new TextDecoder().decode(store.read(path) ?? undefined),
    names: (folder: string) => store.list(folder).map(({ name }) => name),
  },
});
