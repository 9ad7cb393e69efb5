import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { VERSION } from '../core/version.ts';
import { AUTHORING_TOOLS } from './authoring-tools.ts';
import { callTool, type Setting } from './call.ts';
import { CHANGING_TOOLS } from './changing-tools.ts';
import { EXCHANGE_TOOLS } from './exchange-tools.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { PROCTOR_TOOLS } from './proctor-tools.ts';
import { addPrompts } from './prompts.ts';
import { READING_TOOLS } from './reading-tools.ts';
import { published } from './schema.ts';
import { EFFECTS, type Tool } from './tool.ts';

const TOOLS: readonly Tool[] = [
  ...READING_TOOLS,
  ...PROCTOR_TOOLS,
  ...CHANGING_TOOLS,
  ...AUTHORING_TOOLS,
  ...EXCHANGE_TOOLS,
];

/** Serves until the client closes standard input. */
export function serve(setting: Setting): void {
  serveStdio(() => createServer(setting), { onerror: ({ message }) => setting.warn([message]) });
}

function createServer(setting: Setting): McpServer {
  const server = new McpServer({ name: 'lstack', version: VERSION }, { instructions: INSTRUCTIONS });
  for (const tool of TOOLS) {
    const { name, title, description } = tool;
    const schemas = { inputSchema: published(tool.input, ['yes']), outputSchema: published(tool.output) };
    server.registerTool(name, { title, description, ...schemas, annotations: EFFECTS[tool.effect] }, (input: unknown) =>
      callTool(tool, input, setting),
    );
  }
  addPrompts(server);
  return server;
}
