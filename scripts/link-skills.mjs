import fs from 'node:fs';
import path from 'node:path';

/** Between them, these reach Claude Code, Codex, Cursor, Gemini CLI and Copilot. */
export const AGENT_FOLDERS = ['.agents/skills', '.claude/skills'];

/** Tells a copy made here, which may be replaced, from a skill that someone wrote. */
const COPY_MARK = '.copied-from-skills';

/**
 * Shows each folder of skills/ to coding agents. Other skills in their folders stay, even of the same name.
 * @param {string} root
 * @returns {void}
 */
export function linkSkills(root) {
  const skills = path.join(root, 'skills');
  const names = fs.existsSync(skills) ? fs.readdirSync(skills) : [];
  for (const agentFolder of AGENT_FOLDERS) {
    const folder = path.join(root, agentFolder);
    fs.mkdirSync(folder, { recursive: true });
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const place = path.join(folder, entry.name);
      if (!entry.isSymbolicLink()) {
        if (fs.existsSync(path.join(place, COPY_MARK))) fs.rmSync(place, { recursive: true });
      } else if (path.resolve(folder, fs.readlinkSync(place)) === path.join(skills, entry.name)) fs.unlinkSync(place);
    }
    const taken = new Set(fs.readdirSync(folder));
    for (const name of names) {
      const skill = path.join(skills, name);
      if (!taken.has(name) && fs.statSync(skill).isDirectory()) linkOrCopy(skill, path.join(folder, name));
    }
  }
}

/**
 * @param {string} skill
 * @param {string} place
 * @returns {void}
 */
function linkOrCopy(skill, place) {
  try {
    fs.symlinkSync(path.relative(path.dirname(place), skill), place, 'dir');
  } catch {
    // Windows allows links only in developer mode, and a FAT drive has none.
    fs.cpSync(skill, place, { recursive: true });
    fs.writeFileSync(path.join(place, COPY_MARK), '');
  }
}
