import type { Context as Exchange } from 'hono';
import { LstackError } from '../core/errors.ts';

declare module 'hono' {
  interface ContextVariableMap {
    /** Set by a host that other sites can link to, when none of our own pages led here. */
    isFromOutside: boolean | undefined;
  }
}

export const UPLOAD_PATH = '/change/import';
export const MASKS_UPLOAD_PATH = '/change/masks/upload';
/** Its body is a form as JSON, sent as a file because it holds the card's pictures. */
export const CARD_UPLOAD_PATH = '/change/new-card/write';

/** Whether the route's body is a file, with the form's other fields in the query. */
export function takesFile(path: string): boolean {
  return path === UPLOAD_PATH || path === MASKS_UPLOAD_PATH || path === CARD_UPLOAD_PATH;
}

/** The body of a POST, for an action to check. An empty one is `{}`. */
export async function jsonBody(c: Exchange): Promise<unknown> {
  const text = await c.req.text();
  try {
    return text === '' ? {} : JSON.parse(text);
  } catch {
    throw new LstackError('usage', 'The body of the request is not valid JSON.');
  }
}
