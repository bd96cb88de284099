// Between the editor's URIs and positions, and the checker's paths and offsets, whose texts have no BOM and no CR.
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Location, type Position, type Range, TextDocuments } from 'vscode-languageserver/node.js';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { positionOf, type Span } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { decodeText } from '../../engine/source/read-text.js';
import { realPathOf } from '../../engine/source/unsaved.js';
import type { Buffers } from '../../runtime/editing/editing-session.js';

/** Nothing for a document that is no file, such as one side of a diff. */
export const pathOf = (uri: string): string | undefined => unlessItFails(() => fileURLToPath(uri));

const plainTextOf = (document: TextDocument): string => decodeText(Buffer.from(document.getText()));

/** Most editors keep the BOM to themselves. For one that sends it, it is a character of the first line. */
const shiftOf = (document: TextDocument | undefined, line: number): number =>
  line === 0 && document?.getText().startsWith('\uFEFF') ? 1 : 0;

export class OpenFiles {
  readonly documents = new TextDocuments(TextDocument);

  buffers(): Buffers {
    return new Map(
      this.documents.all().flatMap((document) => {
        const path = pathOf(document.uri);
        return path === undefined ? [] : [[path, plainTextOf(document)]];
      }),
    );
  }

  offsetAt(uri: string, { line, character }: Position): number | undefined {
    const document = this.documents.get(uri);
    if (!document) return undefined;
    const plain = TextDocument.create(uri, '', 0, plainTextOf(document));
    return plain.offsetAt({ line, character: character - shiftOf(document, line) });
  }

  /** The editor's own name for a file, which may lead through a link. */
  uriOf(file: string): string {
    const real = realPathOf(file);
    return this.documents.keys().find((uri) => realPathOf(pathOf(uri) ?? '') === real) ?? pathToFileURL(file).href;
  }

  /** Both count in UTF-16 units: the checker from 1, and the protocol from 0. */
  position(uri: string, { line, column }: { line: number; column: number }): Position {
    return { line: line - 1, character: column - 1 + shiftOf(this.documents.get(uri), line - 1) };
  }

  range(uri: string, span: Span): Range {
    const at = (start: number): Position => this.position(uri, positionOf({ ...span, start }));
    return { start: at(span.start), end: at(span.end) };
  }

  location(span: Span): Location {
    const uri = this.uriOf(span.file);
    return { uri, range: this.range(uri, span) };
  }
}
