import * as z from 'zod/mini';
import { openSettings } from '../../vault/read/settings.ts';
import { action } from '../action.ts';

/** For what a door says before there is a quiz to take the language from. */
export const language = action(z.strictObject({}), (context) => openSettings(context).settings.language);
