import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import type { Context } from '../../vault/context.ts';
import { KeptNodes } from '../../vault/read/cached-nodes.ts';
import { inspectSettings } from '../../vault/read/settings.ts';
import { stampsBesideKb } from '../../vault/read/stamps.ts';

interface KeptVault {
  /** The same context, whose actions read the nodes from memory. */
  within(context: Context): Context;
  /** Differs once the vault or the day has changed. Cheap enough to ask for every second. */
  edition(context: Context): string;
  close(): void;
}

/** For a door that runs for long. It keeps no process alive. */
export function keepVault(root: string): KeptVault {
  const kept = new KeptNodes(root);
  const dayAndNodes = (context: Context): string[] => {
    try {
      const { today, settings } = inspectSettings(context);
      return [today, kept.edition(settings.ignore)];
    } catch (error) {
      // A page that shows this trouble must learn when it is mended.
      if (error instanceof LstackError) return [error.message];
      throw error;
    }
  };
  return {
    within: (context) => ({ ...context, kept }),
    edition: (context) => hashOf([...dayAndNodes(context), ...stampsBesideKb(root)].join('\n')),
    close: () => kept.close(),
  };
}
