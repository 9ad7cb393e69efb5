import fs from 'node:fs';
import { hostname } from 'node:os';
import { hashText } from '../core/hash.ts';
import { attempt, systemCode } from './disk.ts';
import { randomHex } from './random-hex.ts';

/** Process id, its start time (0 where the system does not tell), machine, and a random part. */
const OWNER = /^([1-9]\d{0,8})-(\d+)-([0-9a-z]+)-[0-9a-f]+$/;
const START_TIME_FIELD = 19;

/** A name for one holding of the lock. It never comes again, so removing it can harm no later holder. */
export function newOwner(): string {
  return [process.pid, linuxProcess(process.pid)?.start ?? 0, machine(), randomHex(8)].join('-');
}

/** Ask only while not holding the lock: a name with this process's own id counts as left over. */
export function stateOfOwner(owner: string): 'running' | 'gone' | 'elsewhere' {
  const [, id, start, where] = OWNER.exec(owner) ?? [];
  if (id === undefined) return 'gone';
  if (where !== machine()) return 'elsewhere';
  const pid = Number(id);
  if (pid === process.pid) return 'gone';
  const seen = linuxProcess(pid);
  // A killed process answers signals until its parent collects it, and ids are used again.
  if (seen) return seen.isZombie || (start !== '0' && seen.start !== start) ? 'gone' : 'running';
  try {
    process.kill(pid, 0);
    return 'running';
  } catch (error) {
    return systemCode(error) === 'ESRCH' ? 'gone' : 'running';
  }
}

/** Process ids mean something only on one host and, on Linux, within one container. */
function machine(): string {
  let container = '';
  attempt(() => {
    container = fs.readlinkSync('/proc/self/ns/pid');
  });
  return hashText(`${hostname()} ${container}`);
}

function linuxProcess(pid: number): { start: string; isZombie: boolean } | null {
  let stat = '';
  attempt(() => {
    stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  });
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const start = fields[START_TIME_FIELD];
  return start === undefined ? null : { start, isZombie: fields[0] === 'Z' };
}
