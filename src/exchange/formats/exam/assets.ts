import { posix } from 'node:path';
import { retargetLinks } from '../../../markdown/links.ts';
import type { Source } from '../../format.ts';
import { type Media, mediaLink } from '../../haul.ts';
import { replaceLinks } from '../../links.ts';
import { mediaIn, NOTE } from '../../source-files.ts';

const ELSEWHERE = /^(?:\/|[a-z][a-z\d+.-]*:)/i;

/** The workspace's files that its questions and pages show. */
export class Assets {
  readonly #source: Source;
  readonly #used = new Map<string, Media>();

  constructor(source: Source) {
    this.#source = source;
  }

  get media(): Media[] {
    return [...this.#used.values()];
  }

  /** The name among the media of what the file `from` calls `written`. Null if it is missing, empty or outside. */
  take(written: string, from: string): string | null {
    const path = written.replaceAll('\\', '/');
    if (ELSEWHERE.test(path)) return null;
    const places = [
      posix.join(posix.dirname(from), path),
      posix.normalize(path),
      posix.join('references', path),
      posix.normalize(path.replace(/^(?:\.\/)?references\//, '')),
    ];
    const spellings = places.flatMap((place) => [place, place.normalize('NFC'), place.normalize('NFD')]);
    for (const name of new Set(spellings)) {
      if (this.#used.has(name)) return name;
      if (name.startsWith('../') || !this.#source.read(name)?.length) continue;
      this.#used.set(name, mediaIn(this.#source, name));
      return name;
    }
    return null;
  }

  /** Markdown of the file `from`, with its pictures and attachments as media. `lost` hears of a missing picture. */
  linked(markdown: string, from: string, lost: (target: string) => void): string {
    const text = replaceLinks({ text: markdown, bodyStart: 0 }, ({ kind, embed, target }) => {
      if (!embed || NOTE.test(target) || (kind === 'wiki' && posix.extname(target) === '')) return null;
      const name = this.take(target, from) ?? (kind === 'wiki' ? this.take(`assets/${target}`, from) : null);
      if (name === null) lost(target);
      return name !== null && kind === 'wiki' ? `![](${mediaLink(name)})` : null;
    });
    // A target is escaped when it is written, and a media link is escaped already, so a number stands in for it.
    const names: string[] = [];
    const marked = retargetLinks({ text, bodyStart: 0 }, (target, kind) => {
      const name = kind === 'wiki' || NOTE.test(target) ? null : this.take(target, from);
      return name === null ? target : `\uFDD0${names.push(name) - 1}\uFDD0`;
    });
    return marked.replace(/\uFDD0(\d+)\uFDD0/g, (_, place: string) => mediaLink(names[Number(place)] ?? ''));
  }
}
