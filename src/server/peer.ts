import fs from 'node:fs';
import { Socket } from 'node:net';
import { endianness } from 'node:os';
import type { Context as Exchange } from 'hono';

/** Linux lists every TCP socket here, with its owner. Other systems have no such file. */
const SOCKET_TABLE = '/proc/net/tcp';
const ESTABLISHED = '01';

const accounts = new WeakMap<Socket, string>();

/** Whether the request was made on this computer, and not passed on by a tunnel that ends here. */
export function isFromThisComputer(c: Exchange): boolean {
  const isPassedOn = c.req.header('x-forwarded-for') !== undefined || c.req.header('forwarded') !== undefined;
  return localSocket(c) !== null && !isPassedOn;
}

/** The user id of the program that sent the request. Null for another device, or if the system does not tell. */
export function accountOf(c: Exchange): string | null {
  const socket = localSocket(c);
  if (socket === null || !fs.existsSync(SOCKET_TABLE)) return null;
  const account = accounts.get(socket) ?? ownerOfFarEnd(socket);
  if (account !== null) accounts.set(socket, account);
  return account;
}

function localSocket(c: Exchange): Socket | null {
  const socket: unknown = c.env?.incoming?.socket;
  if (!(socket instanceof Socket) || socket.remoteAddress === undefined) return null;
  return socket.remoteAddress === socket.localAddress ? socket : null;
}

function ownerOfFarEnd({ localAddress = '', localPort = 0, remotePort = 0 }: Socket): string | null {
  const bytes = Buffer.from(localAddress.split('.').map(Number));
  const address = (endianness() === 'LE' ? bytes.reverse() : bytes).toString('hex');
  const end = (port: number): string => `${address}:${port.toString(16).padStart(4, '0')}`.toUpperCase();
  // A socket that its program has closed is listed as root's, so only an established one counts.
  const wanted = ` ${end(remotePort)} ${end(localPort)} ${ESTABLISHED} `;
  const rows = fs.readFileSync(SOCKET_TABLE, 'latin1').split('\n');
  const columns = rows
    .find((row) => row.includes(wanted))
    ?.trim()
    .split(/\s+/);
  return columns?.[7] ?? null;
}
