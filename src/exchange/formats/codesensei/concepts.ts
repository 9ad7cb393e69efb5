import { nameKey } from '../../../core/natural-order.ts';
import { found, isRawItem, type RawItem, textOf, textsOf } from '../../../quiz/item.ts';
import type { Skipped, Topic } from '../../haul.ts';
import { malformed } from '../../json-file.ts';

/** The topics, by CodeSensei's own name for each concept. */
export class Concepts {
  readonly topics: Topic[] = [];
  readonly #byName = new Map<string, Topic>();
  readonly #categories = new Set<string>();

  /** One that the tree lacks is made, outside every category. */
  of(name: string): Topic {
    const known = this.#byName.get(nameKey(name));
    if (known !== undefined) return known;
    // A concept of another category is written `category.concept`.
    const [, category = '', own = ''] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
    return this.#categories.has(category) ? this.of(own) : this.#add(name, [], spelledOut(name));
  }

  plant(tree: RawItem, file: string, skipped: Skipped[]): void {
    const { categories } = tree;
    if (!isRawItem(categories)) throw malformed(file, `categories is ${found(categories)}; expected them by name`);
    for (const [key, category] of Object.entries(categories)) {
      const where = `${file}, ${key}`;
      if (!isRawItem(category) || !isRawItem(category.concepts)) {
        skipped.push({ where, why: `it is ${found(category)}; expected a name, and concepts by name` });
        continue;
      }
      this.#categories.add(key);
      const path = [textOf(category.name) ?? spelledOut(key)];
      this.topics.push({ path, prose: textOf(category.description), cards: [], items: [] });
      for (const [name, concept] of Object.entries(category.concepts)) {
        if (this.#byName.has(nameKey(name))) {
          skipped.push({ where: `${where}, ${name}`, why: 'an earlier category has this concept too' });
          continue;
        }
        const fields = isRawItem(concept) ? concept : { description: concept };
        const topic = this.#add(name, path, textOf(fields.name) ?? spelledOut(name));
        topic.prose = textOf(fields.description);
        topic.prereqs = textsOf(fields.prerequisites);
      }
    }
    for (const topic of [...this.topics]) topic.prereqs &&= topic.prereqs.map((name) => this.of(name).name ?? name);
    const why = 'triggers, icons, belt requirements and XP to master have no counterpart here';
    skipped.push({ where: file, why });
  }

  #add(name: string, above: readonly string[], title: string): Topic {
    const topic: Topic = { path: [...above, title], name, key: nameKey(name), cards: [], items: [] };
    this.#byName.set(nameKey(name), topic);
    this.topics.push(topic);
    return topic;
  }
}

function spelledOut(name: string): string {
  const words = name.replace(/[-_]+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || 'Other questions';
}
