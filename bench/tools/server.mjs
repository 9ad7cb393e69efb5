// @ts-check
// `lstack serve`, and the requests that its page would make.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ENV, lstack } from './programs.mjs';

/** The session with the server that is running. */
let cookie = '';

/** @type {<Result>(root: string, day: string, work: (url: string) => Promise<Result>) => Promise<Result>} */
export async function serving(root, day, work) {
  const program = lstack(['serve', '--port', '0'], day);
  const server = spawn(process.execPath, program, { cwd: root, env: ENV, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(server, 'exit');
  try {
    const [printed] = await Promise.race([once(server.stdout, 'data'), ended]);
    const link = /http:\S+\/pair\/\S+/.exec(String(printed))?.[0];
    if (link === undefined) throw new Error('lstack serve printed no link.');
    cookie = (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie')?.split(';')[0] ?? '';
    return await work(new URL(link).origin);
  } finally {
    server.kill();
    await ended;
  }
}

/** @type {(url: string, form?: Record<string, string>) => Promise<string>} */
export async function ask(url, form) {
  const headers = { cookie, 'content-type': 'application/json' };
  const post = form && { method: 'POST', headers, body: JSON.stringify({ fields: Object.entries(form) }) };
  const reply = await fetch(url, post ?? { headers });
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}: ${text.slice(0, 300)}`);
  return text;
}

/**
 * What each form of a quiz page would send, in their order.
 * @type {(page: string) => Record<string, string>[]}
 */
export function movesIn(page) {
  const forms = page.split('action="/quiz/step"').slice(1);
  if (forms.length === 0) throw new Error('The page shows no quiz.');
  return forms.map((form) => {
    const hidden = form.slice(0, form.indexOf('</form>')).matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g);
    return Object.fromEntries([...hidden].map(([, name, value]) => [name, value]));
  });
}
