import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { Registry } from '../../engine/actions/registry.js';
import type { JsonMap } from '../../engine/data/json.js';
import { Problems } from '../../engine/errors/problem.js';
import { Loader } from '../../engine/playbook/loader.js';
import { builtInPlugins } from '../../runtime/project/built-in-plugins.js';
import { shelfOf } from '../../runtime/project/project.js';
import { plain } from '../output/terminal.js';
import { reserveStdout } from '../reserve-stdout.js';
import { callTool, readMore } from './call-tool.js';
import { Pages, READ_MORE } from './pages.js';
import { playbookTools } from './playbook-tools.js';
import { resumeTool } from './resume-tool.js';
import type { Tool } from './tool.js';
import { toolkitTools } from './toolkit-tools.js';

const INSTRUCTIONS = `Each tool runs a fixbook playbook in the project, and gives its outcome, message and outputs.
The outcome "paused" is no failure: the run waits for an edit, an answer or an approval. Do what its "next" says.
A result with "more" is cut. Read the rest of its message before you act on it.`;

/** Serves until the client goes or a signal comes. Either pauses the runs in hand, and the process ends after them. */
export function serve(root: string, version: string): void {
  const server = serveStdio(() => createServer(root, version), {
    transport: new StdioServerTransport(process.stdin, reserveStdout().stream),
    onerror: ({ message }) => process.stderr.write(`fixbook mcp: ${plain(message)}\n`),
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void server.close());
}

function toolsOf(root: string): Tool[] {
  const shelf = shelfOf(root);
  // Listing tools runs none of the project's code. A call loads its plugins, and validates with their types too.
  const loader = new Loader(shelf, new Problems(), new Registry(builtInPlugins));
  const playbooks = new Map(shelf.names().map((name) => [name, loader.load(name)]));
  const fixed = [...toolkitTools(root, playbooks), resumeTool(root)];
  const reserved = fixed.map(({ name }) => name);
  return [...fixed, ...playbookTools(root, playbooks, reserved)];
}

function createServer(root: string, version: string): McpServer {
  const server = new McpServer({ name: 'fixbook', version }, { instructions: INSTRUCTIONS });
  const tools = toolsOf(root);
  // A project's playbook keeps its name.
  let reader = 'read_more';
  while (tools.some(({ name }) => name === reader)) reader = `fixbook_${reader}`;
  const pages = new Pages(reader);
  for (const tool of tools) {
    const { name, description, inputSchema, annotations } = tool;
    server.registerTool(
      name,
      { description, annotations, inputSchema: fromJsonSchema<JsonMap>(inputSchema) },
      (given, context) => callTool(tool, given, context, pages),
    );
  }
  server.registerTool(reader, { ...READ_MORE, inputSchema: fromJsonSchema<JsonMap>(READ_MORE.inputSchema) }, (given) =>
    readMore(given, pages),
  );
  return server;
}
