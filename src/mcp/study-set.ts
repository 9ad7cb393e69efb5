import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Tool } from './tool.ts';

/** All that every style of quiz needs. A chat client sends each tool's description with every message. */
const NAMES = `briefing due list cards read_file source source_search
  apply discard undo proctor_status proctor_start proctor_add proctor_predict
  proctor_next proctor_answer proctor_confidence proctor_probe proctor_reveal proctor_grade proctor_hint proctor_skip
  proctor_void proctor_hand_in proctor_finish`.split(/\s+/);
const LISTS = ['due', 'list'];
const DEFAULT_LIMIT = 20;

export const STUDY_INSTRUCTIONS = `Only the tools for quizzes are here, and lists stop at ${DEFAULT_LIMIT} unless you give \`limit\`. Leave out any step that needs another tool, such as \`build\` or \`lint\`. To drop an open quiz, start the next with \`replace\`.`;

/** With no output schemas, which are most of the full list's size. */
export function studyTools(tools: readonly Tool[]): Tool[] {
  return tools
    .filter(({ name }) => NAMES.includes(name))
    .map((tool) => ({
      ...tool,
      isUnstructured: true,
      call: (context, input): Promise<CallToolResult> =>
        tool.call(
          context,
          LISTS.includes(tool.name) && typeof input === 'object' ? { limit: DEFAULT_LIMIT, ...input } : input,
        ),
    }));
}
