import {
  createConnection,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  MessageType,
  type ServerCapabilities,
  ShowMessageNotification,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node.js';
import { asFixbookError, FixbookError } from '../../engine/errors/fixbook-error.js';
import { EditingSession } from '../../runtime/editing/editing-session.js';
import type { Answer } from '../../runtime/editing/names-at.js';
import { reserveStdout } from '../reserve-stdout.js';
import { completionOf, definitionOf, hoverOf } from './answers.js';
import { Diagnostics } from './diagnostics.js';
import { OpenFiles, pathOf } from './open-files.js';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ['.', "'"] },
  hoverProvider: true,
  definitionProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const WATCHED = ['**/*.{yaml,yml,md}', '**/.fixbook/playbooks/**'];

interface ServeOptions {
  /** In place of the editor's folders. */
  readonly folder: string | undefined;
  readonly runsPlugins: boolean;
  readonly version: string;
}

/** Serves until the editor says `exit` or goes, when the library ends the process. */
export function serve({ folder, runsPlugins, version }: ServeOptions): void {
  const connection = createConnection(process.stdin, reserveStdout().stream);
  const log = (thrown: unknown): void => connection.console.error(asFixbookError(thrown).message);
  // A plugin's stray failure must not take the editor's help away.
  process.on('uncaughtException', log);

  let client: InitializeParams['capabilities'] = {};
  let folderUris: readonly string[] = [];
  const files = new OpenFiles();
  const session = new EditingSession({
    runsPlugins,
    folders() {
      const open = folder ? [folder] : folderUris.flatMap((uri) => pathOf(uri) ?? []);
      return open.length > 0 ? open : [process.cwd()];
    },
    onPlugin(specifier, root) {
      const message = `fixbook is loading the plugin ${specifier}, which the config of ${root} names.`;
      void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
    },
  });
  const diagnostics = new Diagnostics(connection, files, session);
  const refresh = (): void => diagnostics.refresh();

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    folderUris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    return { capabilities: CAPABILITIES, serverInfo: { name: 'fixbook', version } };
  });
  connection.onInitialized(() => {
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      const watchers = WATCHED.map((globPattern) => ({ globPattern }));
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(log);
    }
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = folderUris.filter((uri) => !removed.some((gone) => gone.uri === uri));
      folderUris = [...kept, ...added.map(({ uri }) => uri)];
      refresh();
    });
  });

  const answering =
    <Result>(present: (answer: Answer, uri: string, files: OpenFiles) => Result) =>
    async ({ textDocument: { uri }, position }: TextDocumentPositionParams): Promise<Result | null> => {
      const [path, offset] = [pathOf(uri), files.offsetAt(uri, position)];
      if (path === undefined || offset === undefined) return null;
      try {
        const answer = await session.namesAt(files.buffers(), path, offset);
        return answer ? present(answer, uri, files) : null;
      } catch (thrown) {
        // An expected failure, such as two configs, is among the diagnostics already.
        if (!(thrown instanceof FixbookError)) log(thrown);
        return null;
      } finally {
        diagnostics.postpone();
      }
    };
  connection.onCompletion(answering(completionOf));
  connection.onHover(answering(hoverOf));
  connection.onDefinition(answering(definitionOf));

  connection.onDidChangeWatchedFiles(refresh);
  files.documents.onDidChangeContent(refresh);
  files.documents.onDidSave(refresh);
  files.documents.onDidClose(refresh);
  files.documents.listen(connection);
  connection.listen();
}
