const REASON = /^(.+?) (?:today|on ([\d-]+), (?:which is later|less than (\d+) days ago))$/;
const EVENTS = new Map([
  ['you studied it', '你学过它'],
  ['you were tested on it', '你测验过它'],
  ['another quiz showed you its answers', '另一次测验显示过它的答案'],
]);

/** A reason from `whyNotDelayed`, which replies and the evidence keep in English. One that is not known stays as it is. */
export function tooSoon(why: string): string {
  const [, what = '', day, days] = REASON.exec(why) ?? [];
  const event = EVENTS.get(what);
  if (event === undefined) return why;
  if (day === undefined) return `今天${event}`;
  return `${day} ${event}，${days === undefined ? '该日期晚于今天' : `距今不足 ${days} 天`}`;
}
