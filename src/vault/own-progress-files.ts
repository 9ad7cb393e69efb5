import { isGenerated } from '../views/marker.ts';
import { PROGRESS_VIEWS } from '../views/progress/pages.ts';
import { readText } from './read.ts';

/** The learner's own files at the names of the views under `progress/`. */
export function ownProgressFiles(root: string): string[] {
  return PROGRESS_VIEWS.map(({ path }) => path).filter((path) => {
    const onDisk = readText(root, path);
    return onDisk !== null && !isGenerated(onDisk);
  });
}
