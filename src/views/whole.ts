/**
 * The parts as one string. A template only points at its parts, and for the lines of a large view
 * keeping those until the end takes longer than copying them now.
 */
export function whole(...parts: string[]): string {
  return parts.join('');
}
