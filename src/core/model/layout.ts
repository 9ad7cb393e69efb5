import { type Area, adoptedArea, homeArea, namedArea } from './area.ts';
import { VIEW_NAMES, type ViewName } from './file-names.ts';
import { isWithinFolder } from './paths.ts';

const KB = 'kb';
/** The folders that `init` makes beside `kb/`. */
export const INIT_FOLDERS = /^(?:log|sources|notes|problems)(?:\/|$)/i;
/** Where the learner of a vault that `init` laid out keeps their own material. */
export const LEARNERS_OWN = ['sources', 'notes', 'problems/attempts'];

type LayoutSettings = Pick<Layout, 'folders' | 'tags' | 'cards' | 'property_prefix' | 'home'>;

/**
 * Where a vault keeps what lstack reads and writes. The public fields are exactly the settings under `layout` in
 * `lstack.yaml`, and are listed and saved as such, so whatever follows from them is a getter or a method.
 */
export class Layout {
  /** Every note under one of these is a topic. Relative to the vault, as `home` is. */
  readonly folders: readonly string[];
  /** Anywhere in the vault, a note with one of these tags, or one nested under it, is a topic. */
  readonly tags: readonly string[];
  /** Whether cards are read from a note's Cards section or from the whole note. See `cardReaderOf`. */
  readonly cards: 'section' | 'note';
  /** Stands before the name of each of our properties, so that the learner's `status` stays theirs. */
  readonly property_prefix: string;
  /** The folder for views and new nodes. */
  readonly home: string;

  readonly #isDefault: boolean;
  readonly #areas: Record<'named' | 'home' | 'adopted', Area>;

  constructor({ folders, tags, cards, property_prefix, home }: LayoutSettings) {
    this.folders = folders;
    this.tags = tags;
    this.cards = cards;
    this.property_prefix = property_prefix;
    this.home = home;
    this.#isDefault = this.#hasOnlyKb && folders.length === 1 && cards === 'section' && property_prefix === '';
    this.#areas = {
      named: namedArea(home),
      home: homeArea(home, this.progressFolder),
      adopted: adoptedArea(home, this.progressFolder),
    };
  }

  with(changes: Partial<LayoutSettings>): Layout {
    return new Layout({ ...this, ...changes });
  }

  /** Whether every setting is as `init` leaves it. */
  get isDefault(): boolean {
    return this.#isDefault;
  }

  /** A note in a home of `kb/` goes by its name under any layout, so that adding a tag or folder costs no history. */
  areaOf(path: string): Area {
    if (this.#isDefault || (this.home === KB && `${path}/`.startsWith(`${KB}/`))) return this.#areas.named;
    return isWithinFolder(this.home, path) ? this.#areas.home : this.#areas.adopted;
  }

  /** The area by which a folder with no note moves. Its id is a path, even where the home is `kb/`. */
  get folderArea(): Area {
    return this.#areas.home;
  }

  /** The id of the note at `path`, whether or not it is a topic. */
  idAt(path: string): string {
    return this.areaOf(path).idAt(path);
  }

  /** Whether the folders in a prerequisite such as `[[Bio/Overview]]` count, as two notes may share a name. */
  get linksByPath(): boolean {
    return !this.#isDefault;
  }

  /** New nodes go to `home`, so it holds topics whether or not `folders` names it. */
  get topicFolders(): string[] {
    return [...new Set([this.home, ...this.folders])];
  }

  /** The property that makes a note a topic when it is true. It always has a prefix, as many notes have a `topic`. */
  get topicProperty(): string {
    return `${this.property_prefix || 'lstack_'}topic`;
  }

  /** Whether a new note at `path` could be given the id of a topic. */
  mayHoldTopic(path: string): boolean {
    return !this.#isDefault || isWithinFolder(this.home, path);
  }

  /** Whether `path` lies in one of `INIT_FOLDERS`. In a vault from `init --adopt`, those names are the learner's. */
  isReserved(path: string): boolean {
    const wasAdopted = this.tags.length > 0 && (this.home !== KB || this.property_prefix !== '');
    return !wasAdopted && INIT_FOLDERS.test(path);
  }

  /** The folders in which a topic may be written, even if they have a name from `LEARNERS_OWN`. */
  get writableFolders(): string[] {
    return [...this.folders, ...LEARNERS_OWN.filter((folder) => !this.isReserved(folder))];
  }

  viewPath(name: ViewName): string {
    return `${this.home}/${name}.md`;
  }

  get viewPaths(): string[] {
    return VIEW_NAMES.map((name) => this.viewPath(name));
  }

  /** Beside `kb/`, but inside any other home, so that an adopted vault gains one folder for all views. */
  get progressFolder(): string {
    return this.home === KB ? 'progress' : `${this.home}/progress`;
  }

  /** What `due` leaves off each path: `kb/` where all nodes are in it, else nothing. */
  get pathPrefix(): string {
    return this.#hasOnlyKb ? `${KB}/` : '';
  }

  /** What a quiz records when it starts, so that its steps can place its notebook page without reading the settings. */
  get recordedInQuiz(): { home?: string; folders?: string[] } {
    return this.home === KB ? {} : { home: this.home, folders: [...this.folders] };
  }

  get #hasOnlyKb(): boolean {
    return this.tags.length === 0 && this.topicFolders.every((folder) => folder === KB);
  }
}

export const DEFAULT_LAYOUT = new Layout({ folders: [KB], tags: [], cards: 'section', property_prefix: '', home: KB });
