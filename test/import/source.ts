import type { Source } from '../../src/import/format.ts';

type Content = string | Uint8Array;

export function fileSource(name: string, content: Content): Source {
  return { ...folderSource(name, { [name]: content }), kind: 'file' };
}

/** As on disk, hidden files can be read but are not listed. */
export function folderSource(name: string, contents: Record<string, Content>): Source {
  const byPath = new Map(Object.entries(contents));
  return {
    name,
    kind: 'folder',
    files: [...byPath.keys()].filter((path) => !/(^|\/)\./.test(path)).sort(),
    read: (file) => {
      const content = byPath.get(file);
      return typeof content === 'string' ? new TextEncoder().encode(content) : (content ?? null);
    },
  };
}
