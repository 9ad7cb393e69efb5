// @ts-check
// Loaded ahead of a program, it writes that program's peak resident kilobytes to descriptor 3.
const fs = require('node:fs');

const STATUS = '/proc/self/status';

process.on('exit', () => {
  // On Linux, maxRSS starts at the size of the parent process, and VmHWM does not.
  const own = fs.existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(fs.readFileSync(STATUS, 'utf8'))?.[1] : undefined;
  fs.writeSync(3, own ?? String(process.resourceUsage().maxRSS));
});
