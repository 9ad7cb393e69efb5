import type { GetPromptResult, McpServer } from '@modelcontextprotocol/server';
import { parse } from 'yaml';
import * as z from 'zod/mini';
import dojo from '../../skills/dojo/SKILL.md' with { type: 'text' };
import drill from '../../skills/drill/SKILL.md' with { type: 'text' };
import examQuiz from '../../skills/exam-quiz/SKILL.md' with { type: 'text' };
import flash from '../../skills/flash/SKILL.md' with { type: 'text' };
import giveUp from '../../skills/give-up/SKILL.md' with { type: 'text' };
import hint from '../../skills/hint/SKILL.md' with { type: 'text' };
import quiz from '../../skills/quiz/SKILL.md' with { type: 'text' };
import setupVault from '../../skills/setup-vault/SKILL.md' with { type: 'text' };
import unitQuiz from '../../skills/unit-quiz/SKILL.md' with { type: 'text' };
import wrapUp from '../../skills/wrap-up/SKILL.md' with { type: 'text' };
import { COMMANDS_AS_TOOLS } from './instructions.ts';
import { published } from './schema.ts';

const SKILLS = [quiz, drill, unitQuiz, examQuiz, dojo, flash, hint, giveUp, wrapUp, setupVault];

const PREFACE = `Follow the skill below with the lstack server's tools. The server knows the vault's folder, so there is nothing to find or install.
${COMMANDS_AS_TOOLS}`;

const header = z.object({ name: z.string(), description: z.string() });
const promptInput = z.object({
  request: z.optional(z.string()).check(z.describe('A topic, or anything else that you want to say.')),
});

export function addPrompts(server: McpServer): void {
  for (const skill of SKILLS) {
    const [, frontmatter = '', ...rest] = skill.split(/^---\r?\n/m);
    const { name, description } = header.parse(parse(frontmatter));
    const body = rest.join('---\n');
    const config = { title: /^# (.+)/m.exec(body)?.[1], description, argsSchema: published(promptInput) };
    server.registerPrompt(name, config, (input: unknown) => promptOf(body, promptInput.parse(input ?? {}).request));
  }
}

function promptOf(body: string, request = ''): GetPromptResult {
  const said = request.trim() === '' ? [] : [`The learner's request: ${request}`];
  return { messages: [{ role: 'user', content: { type: 'text', text: [PREFACE, body, ...said].join('\n\n') } }] };
}
