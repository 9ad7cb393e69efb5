import type { ForeignCard, Haul, Topic } from '../../haul.ts';

export interface Filed {
  /** Titles from the top down. */
  deck: string[];
  card: ForeignCard;
}

export function deckPath(name: string): string[] {
  return name
    .normalize()
    .split('::')
    .map((title) => title.replace(/\s+/g, ' ').trim())
    .filter((title) => title !== '');
}

export function tagList(cell: string): string[] {
  const tags = cell.split(/[,;]/.test(cell) ? /[,;]/ : /\s+/);
  return tags.map((tag) => tag.trim().replace(/^#/, '').replace(/\s+/g, '-')).filter((tag) => tag !== '');
}

/** A deck that holds every card names the whole; otherwise the file does. */
export function topicsOf(filed: readonly Filed[], fileTitle: string): Pick<Haul, 'title' | 'topics'> {
  const top = filed[0]?.deck[0];
  const isShared = top !== undefined && filed.every(({ deck }) => deck[0] === top);
  const topics = new Map<string, Topic>();
  for (const { deck, card } of filed) {
    const path = isShared ? deck.slice(1) : deck;
    const key = path.join('\n').toLowerCase();
    const topic = topics.get(key) ?? { path, cards: [], items: [] };
    topics.set(key, topic);
    topic.cards.push(card);
  }
  return { title: isShared && top !== 'Default' ? top : fileTitle, topics: [...topics.values()] };
}
