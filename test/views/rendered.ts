import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { Tree } from '../../src/core/model/tree.ts';
import { accountOf } from '../../src/core/schedule/account.ts';
import { queueOf } from '../../src/core/schedule/queue.ts';
import { renderViews } from '../../src/views/views.ts';
import { courseOf, TODAY } from '../core/sample-nodes.ts';

const GFM = remark().use(remarkGfm);
const WITH_MATH = remark().use(remarkGfm).use(remarkMath);

/** Each view's text, by its name. */
export function viewsOf(nodes, unreadable = []) {
  const tree = new Tree(nodes, unreadable);
  const course = courseOf(tree, DEFAULT_SETTINGS);
  const queue = queueOf(tree, DEFAULT_SETTINGS, TODAY);
  const account = accountOf(queue, DEFAULT_SETTINGS, course.facts());
  const views = renderViews({ tree, settings: DEFAULT_SETTINGS, queue, account, course });
  return Object.fromEntries(
    views.map(({ path, bytes }) => [path.slice('kb/'.length, -'.md'.length), new TextDecoder().decode(bytes)]),
  );
}

/** Every element of one type, as a renderer of GitHub's Markdown finds them. */
export function elements(markdown, type, { math = false } = {}) {
  const within = (element) => [element, ...(element.children ?? []).flatMap(within)];
  const parser = math ? WITH_MATH : GFM;
  return within(parser.parse(markdown)).filter((element) => element.type === type);
}

/** What a reader sees: HTML shows nothing. */
export function shown(element) {
  return element.type === 'html' ? '' : (element.value ?? element.children?.map(shown).join('') ?? '');
}
