import type { Tree } from 'web-tree-sitter';
import { isAmong, parserFor } from '../../../sdk/index.js';
import { SYNTAXES } from '../../languages/index.js';
import type { Terms } from '../terms-schema.js';
import { SourceText } from './source-text.js';
import { tokensByPatterns, tokensInTree, without } from './tokens.js';

/** A longer text is generated, and its tree would take seconds and hundreds of megabytes. */
const MOST_PARSED = 2 ** 21;

/** Reads files as syntax trees where it can, and by their language's patterns where it cannot. */
export class SourceReader {
  readonly #languages: Terms['languages'];
  readonly #trees: Tree[] = [];

  constructor(languages: Terms['languages']) {
    this.#languages = languages;
  }

  languageOf(path: string): string | undefined {
    return Object.entries(this.#languages).find(([, { files }]) => isAmong(path, files))?.[0];
  }

  async read(path: string, text: string): Promise<SourceText> {
    const name = this.languageOf(path) ?? '';
    const [language, syntax] = [this.#languages[name], SYNTAXES.get(name)];
    if (!language || !syntax || text.length > MOST_PARSED) return new SourceText(path, text, language);

    const { grammar, isGuess, markup } = syntax.layoutOf(path, text);
    const program = markup ? without(text, [{ start: 0, end: text.length, holes: markup.scripts }]) : text;
    const tree = (await parserFor(grammar)).parse(program);
    if (tree) this.#trees.push(tree);
    if (!tree || (isGuess && tree.rootNode.hasError)) return new SourceText(path, text, language);

    return new SourceText(path, text, language, tree.rootNode, [
      ...tokensInTree(tree.rootNode, syntax),
      ...(markup?.expressions ?? []).flatMap((span) => tokensByPatterns(text, language, span)),
      ...(markup?.strings ?? []).map((span) => ({ ...span, isComment: false })),
    ]);
  }

  /** Trees live in WebAssembly memory, which is not garbage-collected. None may be used after this. */
  free(): void {
    for (const tree of this.#trees.splice(0)) tree.delete();
  }
}
