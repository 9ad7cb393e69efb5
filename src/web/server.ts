import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { LstackError } from '../core/errors.ts';
import { createApp } from './app.ts';
import { openSite, type Setting } from './site.ts';

const LOOPBACK = '127.0.0.1';

export interface Serving {
  url: string;
  stop(): void;
}

/** Port 0 takes any free one. */
export async function serve(setting: Setting, port: number): Promise<Serving> {
  const server = createServer(getRequestListener(createApp(openSite(setting)).fetch));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    throw explainPort(error, port);
  }
  const bound = server.address();
  if (bound === null || typeof bound === 'string') throw new Error('The server has no port');
  return {
    url: `http://${bound.address}:${bound.port}`,
    stop: (): void => {
      server.close();
      server.closeAllConnections();
    },
  };
}

function explainPort(error: unknown, port: number): unknown {
  const code = error instanceof Error && 'code' in error ? error.code : null;
  const way = `choose another port: \`lstack serve --port ${port < 1024 || port === 65535 ? 4173 : port + 1}\``;
  if (code === 'EACCES') return new LstackError('refused', `The system does not let you use port ${port}, so ${way}.`);
  if (code !== 'EADDRINUSE') return error;
  const ours = `If lstack is serving there, open http://${LOOPBACK}:${port}`;
  return new LstackError('refused', `Port ${port} is already in use. ${ours}; if not, ${way}.`);
}
