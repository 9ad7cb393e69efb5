import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import type { Context } from '../../vault/context.ts';
import { CachedNodes } from '../../vault/read/cached-nodes.ts';
import { inspectSettings } from '../../vault/read/settings.ts';
import { stampsBesideKb } from '../../vault/read/stamps.ts';

interface CachedVault {
  /** The context of one request, whose actions open the vault once, and from memory. */
  within(context: Context): Context;
  /** Differs once the vault or the day has changed. Cheap enough to ask for every second. */
  revision(context: Context): string;
  close(): void;
}

/** For a door that runs for long. It keeps no process alive. */
export function cacheVault(root: string): CachedVault {
  const cache = new CachedNodes(root);
  const dayAndNodes = (context: Context): string[] => {
    try {
      const { today, settings } = inspectSettings(context);
      return [today, cache.revision(settings)];
    } catch (error) {
      // A page that shows this trouble must learn when it is mended.
      if (error instanceof LstackError) return [error.message];
      throw error;
    }
  };
  return {
    within: (context) => ({ ...context, cache, request: {} }),
    revision: (context) => hashOf([...dayAndNodes(context), ...stampsBesideKb(root)].join('\n')),
    close: () => cache.close(),
  };
}
