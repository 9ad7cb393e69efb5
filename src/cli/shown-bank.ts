import type { show } from '../actions/show.ts';
import { counted } from '../core/counted.ts';
import type { Paint } from './paint.ts';

export function bankLines({ bank = [] }: ReturnType<typeof show>, paint: Paint): string[] {
  if (bank.length === 0) return [];
  const lines = bank.flatMap(({ id, question, options, answer, provenance }, index) => {
    const lettered = options.map((option, place) => `${String.fromCharCode(65 + place)}. ${option}`);
    const below = [answer ?? 'No stored answer', `${provenance} · ${id}`].map((line) => paint.dim(line));
    return `${String(index + 1).padStart(3)}. ${[question, ...lettered, ...below].join('\n').replaceAll('\n', '\n     ')}`;
  });
  return [paint.bold(counted(bank.length, 'bank item')), ...lines];
}
