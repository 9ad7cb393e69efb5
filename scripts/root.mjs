import { fileURLToPath } from 'node:url';

/** The checkout, wherever a script is started from. */
export const ROOT = fileURLToPath(new URL('..', import.meta.url));
