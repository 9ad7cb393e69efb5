import type { TooSoon } from '../core/schedule/scoring.ts';

const WHAT_HAPPENED: Record<TooSoon['what'], string> = {
  studied: '你学过它',
  tested: '你测验过它',
  keys_shown: '你看过它的答案',
};

export function tooSoonInChinese({ what, on, today, min_days }: TooSoon): string {
  if (on === today) return `今天${WHAT_HAPPENED[what]}`;
  return `${on} ${WHAT_HAPPENED[what]}，${on > today ? '该日期晚于今天' : `距今不足 ${min_days} 天`}`;
}
