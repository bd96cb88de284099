import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { JsonMap } from '../../engine/data/json.js';
import { plain } from '../output/terminal.js';
import { reserveStdout } from '../reserve-stdout.js';
import { callTool } from './call-tool.js';
import { playbookTools } from './playbook-tools.js';
import { resumeTool } from './resume-tool.js';

const INSTRUCTIONS = `Each tool runs a fixbook playbook in the project, and gives its outcome, message and outputs.
The outcome "paused" is no failure: the run waits for an edit, an answer or an approval. Do what its "next" says.`;

/** Serves until the client goes or a signal comes. Either pauses the runs in hand, and the process ends after them. */
export function serve(root: string, version: string): void {
  const server = serveStdio(() => createServer(root, version), {
    transport: new StdioServerTransport(process.stdin, reserveStdout()),
    onerror: ({ message }) => process.stderr.write(`fixbook mcp: ${plain(message)}\n`),
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void server.close());
}

function createServer(root: string, version: string): McpServer {
  const server = new McpServer({ name: 'fixbook', version }, { instructions: INSTRUCTIONS });
  const resume = resumeTool(root);
  for (const tool of [...playbookTools(root, [resume.name]), resume]) {
    const { name, description, inputSchema, annotations } = tool;
    server.registerTool(
      name,
      { description, annotations, inputSchema: fromJsonSchema<JsonMap>(inputSchema) },
      (given, context) => callTool(tool, given, context),
    );
  }
  return server;
}
