import fs from 'node:fs';
import path from 'node:path';
import { assembleSkills } from './assemble-skills.mjs';
import { ROOT } from './root.mjs';

const files = assembleSkills(path.join(ROOT, 'skill-sources'));
for (const [name, text] of files) {
  const file = path.join(ROOT, 'skills', name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
console.log(`Wrote ${files.size} files in skills/.`);
