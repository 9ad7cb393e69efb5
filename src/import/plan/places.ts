import { idFromTitle, whyNotAnId } from '../../changes/node/id.ts';
import { oneLine } from '../../changes/node/new-text.ts';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { composed, nameKey } from '../../core/natural-order.ts';
import type { Deck, Topic } from '../deck.ts';
import { MARK_STEP } from './known.ts';
import type { HashAt } from './media.ts';

/** A node of the import: one that an earlier import made, or one that may be made now. */
export interface Place {
  id: string;
  path: string;
  title: string;
  mark: string;
  order: number | undefined;
  parent: Place | undefined;
  existing: Node | undefined;
  topics: Topic[];
}

/** Windows allows 260 characters to a whole path. Deeper topics become siblings. */
const LONGEST_FOLDER = 150;

/** Hands out ids that no node has, and paths at which there is no file. */
export class Namer {
  readonly #tree: Tree;
  readonly #hashAt: HashAt;
  readonly #home: string;
  readonly #taken = new Set<string>();
  readonly #wished: Set<string>;

  constructor(tree: Tree, hashAt: HashAt, topics: readonly Topic[], home: string) {
    this.#home = home;
    this.#tree = tree;
    this.#hashAt = hashAt;
    this.#wished = new Set(topics.flatMap(({ name }) => (name === undefined ? [] : [nameKey(name)])));
  }

  claim(title: string, wish: string | undefined, parent?: Pick<Node, 'id' | 'path'>): Pick<Node, 'id' | 'path'> {
    const below = parent?.path.slice(0, -'.md'.length) ?? this.#home;
    const folder = below.length > LONGEST_FOLDER ? below.slice(0, below.lastIndexOf('/')) : below;
    const isTaken = (id: string): boolean =>
      this.#taken.has(nameKey(id)) ||
      id === 'node_modules' ||
      (this.#tree.get(id) ?? this.#tree.getUnreadable(id) ?? this.#hashAt(`${folder}/${id}.md`)) !== null;
    const isSpokenFor = (id: string): boolean => this.#wished.has(nameKey(id)) || isTaken(id);
    const isGranted = wish !== undefined && whyNotAnId(wish) === null && !isTaken(wish);
    const id = composed(isGranted ? wish : idFromTitle(title, isSpokenFor, parent?.id));
    this.#taken.add(nameKey(id));
    return { id, path: `${folder}/${id}.md` };
  }
}

interface Existing {
  namer: Namer;
  /** The mark of the top, with which every other begins. */
  origin: string;
  byMark: ReadonlyMap<string, Node>;
  into: Node | undefined;
}

/** The top first, and each place before those under it. */
export function placesOf(deck: Deck, { namer, origin, byMark, into }: Existing): Place[] {
  const outline = outlineOf(deck, origin);
  const placed = new Map<Branch | undefined, Place>();
  for (const branch of outline) {
    const { title, mark, order, topics } = branch;
    const parent = placed.get(branch.parent);
    const existing = byMark.get(mark);
    const { id, path } = existing ?? namer.claim(title, topics.find(({ name }) => name)?.name, parent ?? into);
    placed.set(branch, { id, path, title, mark, order, parent, existing, topics });
  }
  return [...placed.values()];
}

export function markStep(title: string): string {
  return titleOf(title).replaceAll(MARK_STEP, '/');
}

/** A topic's titles below the top. */
export function stepsIn({ title, topics }: Pick<Deck, 'title' | 'topics'>): (topic: Topic) => string[] {
  const repeatsTitle = topics.every(({ path }) => path[0] === title);
  return ({ path }) => path.slice(repeatsTitle ? 1 : 0);
}

interface Branch extends Pick<Place, 'title' | 'mark' | 'order' | 'topics'> {
  parent: Branch | undefined;
  children: number;
}

function outlineOf({ title, topics }: Deck, origin: string): Branch[] {
  const top: Branch = {
    title: titleOf(title),
    mark: origin,
    order: undefined,
    topics: [],
    parent: undefined,
    children: 0,
  };
  const branches = new Map([[origin, top]]);
  const under = (parent: Branch, own: string, step = own, above = parent.mark): Branch => {
    const mark = above + MARK_STEP + markStep(step);
    const known = branches.get(mark);
    if (known) return known;
    parent.children += 1;
    const branch = { title: titleOf(own), mark, order: parent.children, topics: [], parent, children: 0 };
    branches.set(mark, branch);
    return branch;
  };
  const stepsOf = stepsIn({ title, topics });
  for (const topic of topics) {
    const steps = stepsOf(topic);
    let branch = steps.reduce(
      (parent, own, at) =>
        topic.key !== undefined && at === steps.length - 1 ? under(parent, own, topic.key, origin) : under(parent, own),
      top,
    );
    // Two notes of one folder can have the same heading.
    if (topic.name !== undefined && branch.topics.some(({ name }) => name !== undefined && name !== topic.name)) {
      branch = under(branch.parent ?? top, branch.title, `${branch.title} (${topic.name})`);
    }
    branch.topics.push(topic);
  }
  return [...branches.values()];
}

function titleOf(text: string): string {
  return oneLine(text.toWellFormed()).normalize() || 'Untitled';
}
