import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkout } from '../../support/project.ts';

// With both stores off, the server has nothing to fetch.
const SETTINGS = {
  yaml: {
    validate: true,
    hover: true,
    completion: true,
    schemaStore: { enable: false },
    kubernetesCRDStore: { enable: false },
  },
};
const CURSOR = '‸';

/** The real yaml-language-server, over stdio. Texts are opened as unsaved files, with ‸ for the cursor. */
export async function startLanguageServer() {
  const program = join(checkout, 'node_modules/yaml-language-server/bin/yaml-language-server');
  const child = spawn(process.execPath, [program, '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  // Each open document waits on it.
  const events = new EventEmitter().setMaxListeners(0);
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  onMessages(child.stdout, ({ id, method, params, result, error }) => {
    if (method === 'textDocument/publishDiagnostics') events.emit(params.uri, params.diagnostics);
    else if (!method) events.emit(error ? 'error' : `reply ${id}`, error ?? result);
    else if (id !== undefined)
      send({ id, result: params?.items?.map(({ section }) => SETTINGS[section] ?? {}) ?? null });
  });

  let count = 0;
  const request = async (method, params) => {
    send({ id: ++count, method, params });
    return (await once(events, `reply ${count}`))[0];
  };
  const open = (file, marked) => {
    // A new name each time, so that no answer can be about an earlier text.
    const uri = pathToFileURL(file.replace(/(?=\.ya?ml$)/, `.${++count}`)).href;
    const textDocument = { uri, languageId: 'yaml', version: 1, text: marked.replace(CURSOR, '') };
    send({ method: 'textDocument/didOpen', params: { textDocument } });
    const lines = marked.split(CURSOR)[0].split('\n');
    return { textDocument: { uri }, position: { line: lines.length - 1, character: lines.at(-1).length } };
  };

  await request('initialize', {
    processId: process.pid,
    rootUri: null,
    capabilities: { workspace: { configuration: true } },
  });
  send({ method: 'initialized', params: {} });
  return {
    /** Each as the line that it marks and its message. */
    async diagnostics(file, text) {
      const [found] = await once(events, open(file, text).textDocument.uri);
      return found.map(({ range, message }) => `${text.split('\n')[range.start.line].trim()} => ${message}`);
    },
    async completions(file, text) {
      const { items } = await request('textDocument/completion', open(file, text));
      return items.map(({ label }) => label);
    },
    hover: async (file, text) =>
      (await request('textDocument/hover', open(file, text)))?.contents.value.replaceAll('\\', ''),
    stop: () => child.kill(),
  };
}

function onMessages(stream, handle) {
  let pending = Buffer.alloc(0);
  stream.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    for (;;) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(pending.toString('latin1', 0, 40));
      const end = header && header[0].length + Number(header[1]);
      if (!header || pending.length < end) return;
      handle(JSON.parse(pending.toString('utf8', header[0].length, end)));
      pending = pending.subarray(end);
    }
  });
}
