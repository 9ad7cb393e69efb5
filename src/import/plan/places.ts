import { idFromTitle, whyNotAnId } from '../../changes/node/id.ts';
import { oneLine } from '../../changes/node/new-text.ts';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { composed, nameKey } from '../../core/natural-order.ts';
import type { Deck, Topic } from '../deck.ts';
import { MARK_STEP, topicMarkOf } from './marks.ts';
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

interface PlacesInput {
  namer: Namer;
  /** The top node's mark, with which every other mark begins. */
  origin: string;
  title: string;
  byMark: ReadonlyMap<string, Node>;
  /** Nodes by a topic's path, for the topics that no mark finds. */
  homes: ReadonlyMap<string, Node>;
  into: Node | undefined;
}

/** Where each topic of the deck goes. The top node comes first, and each parent before its children. */
export function placesOf(deck: Deck, vault: PlacesInput): Place[] {
  const { namer, into } = vault;
  const placed = new Map<Branch | undefined, Place>();
  for (const branch of outlineOf(deck, vault)) {
    const { title, mark, order, existing, topics } = branch;
    const parent = placed.get(branch.parent);
    const { id, path } = existing ?? namer.claim(title, topics.find(({ name }) => name)?.name, parent ?? into);
    placed.set(branch, { id, path, title, mark, order, parent, existing, topics });
  }
  return [...placed.values()];
}

export function markStep(title: string): string {
  return titleOf(title).replaceAll(MARK_STEP, '/');
}

/** A topic's titles below the top. */
function stepsIn({ title, topics }: Deck): (topic: Topic) => string[] {
  const repeatsTitle = topics.every(({ path }) => path[0] === title);
  return ({ path }) => path.slice(repeatsTitle ? 1 : 0);
}

/** A topic's path is its mark without the origin, such as " / Verbs". The top node's path is empty. */
export function pathsIn(deck: Deck): (topic: Topic) => string {
  const stepsOf = stepsIn(deck);
  return (topic) => pathOf(stepsOf(topic));
}

function pathOf(steps: readonly string[]): string {
  return ['', ...steps.map(markStep)].join(MARK_STEP);
}

interface Branch extends Pick<Place, 'title' | 'mark' | 'order' | 'existing' | 'topics'> {
  parent: Branch | undefined;
  children: number;
}

function outlineOf(deck: Deck, { origin, title: topTitle, byMark, homes }: PlacesInput): Branch[] {
  const branches = new Map<Node | string, Branch>();
  const branchAt = (parent: Branch | undefined, title: string, wanted: string, home?: Node): Branch => {
    const existing = byMark.get(wanted) ?? home;
    const known = branches.get(existing ?? wanted);
    if (known) return known;
    if (parent) parent.children += 1;
    const mark = (existing && topicMarkOf(existing)) ?? wanted;
    const branch = { title: titleOf(title), mark, order: parent?.children, existing, topics: [], parent, children: 0 };
    branches.set(existing ?? wanted, branch);
    return branch;
  };
  const top = branchAt(undefined, topTitle, origin, homes.get(''));
  const stepsOf = stepsIn(deck);
  for (const topic of deck.topics) {
    let branch = stepsOf(topic).reduce((parent, title, at, steps) => {
      const key = at === steps.length - 1 ? topic.key : undefined;
      const mark = key === undefined ? parent.mark + pathOf([title]) : origin + pathOf([key]);
      return branchAt(parent, title, mark, homes.get(pathOf(steps.slice(0, at + 1))));
    }, top);
    // Two notes of one folder can have the same heading.
    if (topic.name !== undefined && branch.topics.some(({ name }) => name !== undefined && name !== topic.name)) {
      const parent = branch.parent ?? top;
      branch = branchAt(parent, branch.title, parent.mark + pathOf([`${branch.title} (${topic.name})`]));
    }
    branch.topics.push(topic);
  }
  return [...branches.values()];
}

function titleOf(text: string): string {
  return oneLine(text.toWellFormed()).normalize() || 'Untitled';
}
