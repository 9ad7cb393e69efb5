import { once } from 'node:events';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { renderUnicodeCompact } from 'uqr';
import { LstackError } from '../core/errors.ts';
import { type Setting, serverApp } from './app.ts';
import { Pairing } from './pairing.ts';

const LOOPBACK = '127.0.0.1';
const EVERY_ADDRESS = '0.0.0.0';
/** The adapters of containers and virtual machines, which no phone can reach. */
const VIRTUAL = /^(?:docker|br-|veth|virbr|vmnet|vboxnet|vEthernet|bridge)/;

export interface Reach {
  /** 0 takes any free port. */
  port: number;
  /** `true` listens on every address of the machine, and a string on that one address. */
  lan?: string | true | undefined;
  /** The origin at which a tunnel offers the server. */
  tunnel?: string | undefined;
}

export interface Serving {
  url: string;
  pairing: Pairing;
  stop(): void;
}

export async function serve(setting: Setting, { port, lan, tunnel }: Reach): Promise<Serving> {
  const pairing = new Pairing();
  const server = createServer(getRequestListener(serverApp(setting, pairing).fetch));
  const address = lan === true ? EVERY_ADDRESS : (lan ?? LOOPBACK);
  try {
    await once(server.listen(port, address), 'listening');
  } catch (error) {
    throw explainPort(error, port, address);
  }
  const bound = server.address();
  if (bound === null || typeof bound === 'string') throw new Error('The server has no port');
  const originAt = (host: string): string => `http://${host}:${bound.port}`;
  const hosts = address === EVERY_ADDRESS ? [...ownAddresses(), LOOPBACK] : [address];
  pairing.origins = [...(tunnel === undefined ? [] : [tunnel]), ...hosts.map(originAt)];
  return {
    url: originAt(hosts.at(-1) ?? LOOPBACK),
    pairing,
    stop: (): void => {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** For a terminal. The colours are fixed, as a scanner needs dark on light whatever the theme. */
export function qrCode(link: string, coloured: boolean): string {
  const lines = renderUnicodeCompact(link, { border: 2 }).split('\n');
  return lines.map((line) => (coloured ? `\x1b[97;40m${line}\x1b[0m` : line)).join('\n');
}

/** This machine's IPv4 addresses, with the one most likely to be on the home network first. */
function ownAddresses(): string[] {
  const found = Object.entries(networkInterfaces()).flatMap(([name, all = []]) =>
    all
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address }) => ({ address, rank: VIRTUAL.test(name) ? 2 : address.startsWith('192.168.') ? 0 : 1 })),
  );
  return found.sort((a, b) => a.rank - b.rank).map(({ address }) => address);
}

function explainPort(error: unknown, port: number, address: string): unknown {
  const code = error instanceof Error && 'code' in error ? error.code : null;
  const way = `choose another port: \`lstack serve --port ${port < 1024 || port === 65535 ? 4173 : port + 1}\``;
  if (code === 'EADDRNOTAVAIL') {
    return new LstackError('refused', `${address} is no address of this machine. Give --lan alone, or one that is.`);
  }
  if (code === 'EACCES') return new LstackError('refused', `The system does not let you use port ${port}, so ${way}.`);
  if (code !== 'EADDRINUSE') return error;
  const ours = `If lstack is serving there, open http://${LOOPBACK}:${port}`;
  return new LstackError('refused', `Port ${port} is already in use. ${ours}; if not, ${way}.`);
}
