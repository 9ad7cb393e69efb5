import { describe, expect, it } from 'vitest';
import { node, vault } from '../vault.ts';
import { site } from '../web/site.ts';

const MASKS =
  'The heart\n![](../assets/heart.png)\n```masks\n1 rect left=.1 top=.2 width=.3 height=.1\n2 rect left=.5 top=.5 width=.2 height=.2\n```';
const heart = () =>
  vault({ 'kb/a.md': node('a', {}, `${MASKS}\n\nThe ==heart== pumps ==blood==`), 'assets/heart.png': 'heart' });

describe('a list of cards', () => {
  it("names an occlusion's mask in the terminal, and prints no shapes", async () => {
    const text = await heart().ok(['cards']);
    expect(text).toContain('The heart\n![](../assets/heart.png) (mask 2)\n  Under mask 2 of');
    expect(text).not.toMatch(/```|rect/);
  });

  it.each(['/node/a', '/cards'])('shows each gap and each mask in %s', async (route) => {
    const page = await site(heart()).text(route);
    expect(page).toContain('The [?] pumps [...]');
    expect(page).toContain('The [...] pumps [?]');
    expect(page.match(/<img[^>]*heart\.png/g)?.length).toBeGreaterThanOrEqual(2);
    expect(page).not.toContain('Folded whole');
  });
});
