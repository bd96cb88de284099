import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver-protocol/node.js';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { checkout } from '../../support/project.ts';

/** In a text given to the editor, this is the cursor. */
const CURSOR = '‸';

/** A real client of `fixbook lsp`, with the folder `root` open. */
export async function startEditor(root, flags = []) {
  const child = spawn(process.execPath, [join(checkout, 'bin/run.js'), 'lsp', '--stdio', ...flags]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = new Promise((resolve) => child.on('close', resolve));
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const heard = { messages: [], errors: [], watched: [], stderr: '' };
  const [documents, published] = [new Map(), new Map()];
  let onPublished = () => {};
  child.stderr.on('data', (text) => (heard.stderr += text));
  connection.onError(([error]) => heard.errors.push(error.message));
  connection.onNotification('window/logMessage', ({ message }) => heard.errors.push(message));
  connection.onNotification('window/showMessage', ({ message }) => heard.messages.push(message));
  connection.onRequest('client/registerCapability', ({ registrations }) => void heard.watched.push(...registrations));
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, version, diagnostics }) => {
    published.set(uri, diagnostics);
    onPublished(uri, version);
  });
  connection.listen();

  const uriOf = (path) => pathToFileURL(join(root, path)).href;
  const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  await connection.sendRequest('initialize', { processId: null, rootUri: pathToFileURL(root).href, capabilities });
  await connection.sendNotification('initialized', {});

  /** Opens or changes a buffer, and saves nothing. */
  function type(path, marked) {
    const [uri, text] = [uriOf(path), marked.replace(CURSOR, '')];
    const version = (documents.get(uri)?.version ?? 0) + 1;
    const textDocument = { uri, version, languageId: 'yaml', text };
    if (version === 1) connection.sendNotification('textDocument/didOpen', { textDocument });
    else connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    documents.set(uri, TextDocument.create(uri, 'yaml', version, text));
    return { textDocument: { uri }, position: documents.get(uri).positionAt(marked.indexOf(CURSOR)) };
  }
  const documentOf = (uri) =>
    documents.get(uri) ?? TextDocument.create(uri, 'yaml', 0, readFileSync(fileURLToPath(uri), 'utf8'));
  const completions = async (path, marked) =>
    (await connection.sendRequest('textDocument/completion', type(path, marked))) ?? [];

  return {
    heard,
    type,
    uriOf,
    notify: (method, parameters) => connection.sendNotification(method, parameters),
    close(path) {
      documents.delete(uriOf(path));
      connection.sendNotification('textDocument/didClose', { textDocument: { uri: uriOf(path) } });
    },
    /** After the next check: each problem as `file code: the text that it marks`. */
    async problems() {
      await new Promise((resolve) => {
        onPublished = (uri, version) => version === documents.get(uri)?.version && resolve();
      });
      // Its answer comes after the rest of that check's notifications.
      await connection.sendRequest('textDocument/hover', { textDocument: { uri: 'untitled:1' }, position: {} });
      return [...published].flatMap(([uri, diagnostics]) =>
        diagnostics.map(({ code, range }) => `${uri.split('/').at(-1)} ${code}: ${documentOf(uri).getText(range)}`),
      );
    },
    diagnostics: (path) => published.get(uriOf(path)),
    labels: async (path, marked) => (await completions(path, marked)).map(({ label }) => label),
    /** The buffer once this completion is accepted. */
    async accept(path, marked, label) {
      const { textEdit } = (await completions(path, marked)).find((item) => item.label === label);
      return TextDocument.applyEdits(documents.get(uriOf(path)), [textEdit]);
    },
    hover: async (path, marked) =>
      (await connection.sendRequest('textDocument/hover', type(path, marked)))?.contents.value,
    /** Each place as `file: the text from there to the end of its line`. */
    async definition(path, marked) {
      const places = (await connection.sendRequest('textDocument/definition', type(path, marked))) ?? [];
      return places.map(({ uri, range: { start } }) => {
        const line = documentOf(uri).getText({ start, end: { line: start.line + 1, character: 0 } });
        return `${fileURLToPath(uri).replace(`${root}/`, '').replace(checkout, 'fixbook')}: ${line.trimEnd()}`;
      });
    },
    async quit() {
      await connection.sendRequest('shutdown');
      await connection.sendNotification('exit');
      return exited;
    },
  };
}
