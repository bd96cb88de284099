import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { checkout } from '../../support/project.ts';

/** The SDK's client, connected to the built CLI in a project. `errors` holds whatever it could not read as protocol. */
export async function connect(project) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(checkout, 'bin/run.js'), 'mcp'],
    cwd: project.root,
    env: process.env,
    stderr: 'pipe',
  });
  const client = new Client({ name: 'test', version: '1.0.0' });
  const seen = { errors: [], stderr: '' };
  client.onerror = (error) => seen.errors.push(error);
  transport.stderr.on('data', (text) => (seen.stderr += text));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const callTool = (name, given = {}, options = {}) => client.callTool({ name, arguments: given }, options);
  return {
    client,
    transport,
    seen,
    callTool,
    call: async (...args) => (await callTool(...args)).structuredContent,
    tools: async () => Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool])),
  };
}
