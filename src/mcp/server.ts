import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { VERSION } from '../core/version.ts';
import { callTool, type Setting } from './call.ts';
import { addPrompts, INSTRUCTIONS } from './prompts.ts';
import { EFFECTS, published, type Tool } from './tool.ts';
import { AUTHORING_TOOLS } from './tools/authoring.ts';
import { CHANGING_TOOLS } from './tools/changing.ts';
import { EXCHANGE_TOOLS } from './tools/exchange.ts';
import { PROCTOR_TOOLS } from './tools/proctor.ts';
import { READING_TOOLS } from './tools/reading.ts';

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
