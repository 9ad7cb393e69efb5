import { describe, expect, it } from 'vitest';
import { folder, node, vault } from '../vault.ts';

describe('a home vault', () => {
  it('serves where no vault is found, and says so; the vault around the folder comes first', async () => {
    const options = { home: folder().root, homeVault: vault({ 'kb/a.md': node('a') }).root };
    expect(await folder().run(['list'], options)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(options.homeVault),
    });
    expect((await vault().json(['list'], options)).nodes).toEqual([]);
    const lost = await folder().refuses(['list'], { ...options, homeVault: options.home });
    expect(lost).toMatchObject({ code: 'no_vault', message: expect.stringContaining('LSTACK_VAULT') });
  });

  it("is named once after a yes, spares a skill of the user's own, and can be taken back", async () => {
    const [user, v, project] = [folder(), vault({ 'kb/a.md': node('a') }), folder()];
    const options = { home: user.root };
    user.write('.claude/skills/dojo/SKILL.md', 'Mine.');
    expect(await v.json(['home-vault'], options)).toMatchObject({
      pending: true,
      warnings: [expect.stringContaining('dojo')],
    });
    expect(user.has('.lstack')).toBe(false);
    await v.ok(['home-vault', '--yes'], options);
    expect(user.read('.agents/skills/dojo/SKILL.md')).toContain('--code');
    expect((await project.json(['list'], options)).nodes).toHaveLength(1);
    await project.ok(['home-vault', '--off', '--yes'], options);
    expect(await project.refuses(['list'], options)).toMatchObject({ code: 'no_vault' });
    expect([user.has('.agents/skills/dojo'), user.read('.claude/skills/dojo/SKILL.md')]).toEqual([false, 'Mine.']);
  });

  it('is not where a new vault is made', async () => {
    const [project, options] = [folder(), { home: folder().root, homeVault: vault().root }];
    await project.ok(['init'], options);
    await project.ok(['apply'], options);
    expect(project.has('lstack.yaml')).toBe(true);
  });
});
