import type { Tree } from 'web-tree-sitter';
import { grammarOf, isAmong, type Language, type Layout, parserFor } from '../../../sdk/index.js';
import type { Terms } from '../terms-schema.js';
import { SourceText } from './source-text.js';
import { tokensByPatterns, tokensInTree, without } from './tokens.js';

/** A longer text is generated, and its tree would take seconds and hundreds of megabytes. */
const MOST_PARSED = 2 ** 21;

/** A file that only the policy gives to a language is read with its first grammar. */
export const layoutOf = (language: Language, path: string, text = ''): Layout =>
  language.layoutOf?.(path, text) ?? { grammar: grammarOf(language, path) ?? Object.keys(language.grammars)[0] ?? '' };

/** Reads files as syntax trees where it can, and by their language's patterns where it cannot. */
export class SourceReader {
  readonly #languages: Terms['languages'];
  readonly #provided: readonly Language[];
  readonly #trees: Tree[] = [];

  constructor(languages: Terms['languages'], provided: readonly Language[]) {
    this.#provided = provided;
    this.#languages = languages;
  }

  languageOf(path: string): string | undefined {
    return Object.entries(this.#languages).find(([, { files }]) => isAmong(path, files))?.[0];
  }

  async read(path: string, text: string): Promise<SourceText> {
    const name = this.languageOf(path) ?? '';
    const [language, syntax] = [this.#languages[name], this.#provided.find((one) => one.name === name)];
    if (!language || !syntax || text.length > MOST_PARSED) return new SourceText(path, text, language);

    const { grammar, isGuess, markup } = layoutOf(syntax, path, text);
    const program = markup ? without(text, [{ start: 0, end: text.length, holes: markup.scripts }]) : text;
    const tree = (await parserFor(grammar)).parse(program);
    if (tree) this.#trees.push(tree);
    if (!tree || (isGuess && tree.rootNode.hasError)) return new SourceText(path, text, language);

    const tokens = [
      ...tokensInTree(tree.rootNode, syntax),
      ...(markup?.expressions ?? []).flatMap((span) => tokensByPatterns(text, language, span)),
      ...(markup?.strings ?? []).map((span) => ({ ...span, isComment: false })),
    ];
    return new SourceText(path, text, language, tree.rootNode, tokens, syntax);
  }

  /** Trees live in WebAssembly memory, which is not garbage-collected. None may be used after this. */
  free(): void {
    for (const tree of this.#trees.splice(0)) tree.delete();
  }
}
