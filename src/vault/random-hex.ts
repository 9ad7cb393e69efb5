/**
 * For names that must not collide, never for secrets. Node seeds `Math.random` from the system,
 * and loading node:crypto would add a tenth to every step of a quiz.
 */
export function randomHex(digits: number): string {
  return Array.from({ length: digits }, () => Math.floor(Math.random() * 16).toString(16)).join('');
}
