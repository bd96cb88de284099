import { type Connection, type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver/node.js';
import { groupBy } from '../../engine/data/group-by.js';
import type { Problem } from '../../engine/errors/problem.js';
import type { EditingSession } from '../../runtime/editing/editing-session.js';
import type { OpenFiles } from './open-files.js';

/** A pause in typing. A check that began at every key would hold up completion. */
const QUIET_MS = 200;

/** Any file may bear on any other, so every change has all of them checked again. */
export class Diagnostics {
  #timer: NodeJS.Timeout | undefined;
  #changes = 0;
  #marked: readonly string[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly files: OpenFiles,
    private readonly session: EditingSession,
  ) {}

  refresh(): void {
    this.#changes += 1;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#publish(), QUIET_MS);
  }

  /** Time that went into an answer was no pause. */
  postpone(): void {
    this.#timer?.refresh();
  }

  async #publish(): Promise<void> {
    this.#timer = undefined;
    const changes = this.#changes;
    const problems = await this.session.problems(this.files.buffers());
    if (changes !== this.#changes) return;
    const { documents } = this.files;
    const byUri = groupBy(problems, ({ file }) => this.files.uriOf(file));
    const uris = new Set([...this.#marked, ...byUri.keys(), ...documents.keys()]);
    this.#marked = [...byUri.keys()];
    for (const uri of uris) {
      const diagnostics = (byUri.get(uri) ?? []).map((problem) => this.#diagnosticOf(uri, problem));
      void this.connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics });
    }
  }

  #diagnosticOf(uri: string, problem: Problem): Diagnostic {
    const { severity, code, message, hint, excerpt } = problem;
    const start = this.files.position(uri, problem);
    const underlined = /\^*$/.exec(excerpt)?.[0].length ?? 0;
    return {
      range: { start, end: { ...start, character: start.character + underlined } },
      severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
      source: 'fixbook',
      code,
      message: `${message}\n${hint}`.trim(),
    };
  }
}
