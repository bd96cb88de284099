import { isUtf8 } from 'node:buffer';
import { type ActionContext, groupBy, type StoredFile } from '../../../sdk/index.js';
import { languageOf } from '../recipe.js';
import type { RecipeLanguage, Search } from '../recipe-schema.js';
import { BadRule, type Match, searcherOf } from '../syntax/ast-grep.js';
import { spanKey } from '../syntax/parts.js';
import { type Parse, parserOf, type Source } from '../syntax/source.js';

/** A larger file is generated, and is not worth parsing. */
const LARGEST_FILE = 4 * 2 ** 20;
const BOM = '\uFEFF';

/** The files that a recipe works on. Each is read, parsed and searched at most once. */
export class CodeBase {
  readonly #texts = new Map<string, string | null>();
  readonly #sources = new Map<string, Source | null>();
  readonly #searchers = new Map<Source, (search: Search) => Match[]>();
  readonly #matches = new Map<Search, Map<Source, Map<string, Match[]>>>();

  constructor(
    readonly paths: readonly string[],
    private readonly readAll: (paths: readonly string[]) => Promise<(string | null)[]>,
    readonly parse: Parse,
  ) {}

  static ofOneFile(path: string, text: string, parse: Parse): CodeBase {
    return new CodeBase([path], async (paths) => paths.map((one) => (one === path ? text : null)), parse);
  }

  /** A snapshot has no file that git ignores, and so none whose change could not be taken back. */
  static async at(snapshot: string, { snapshots, provided }: ActionContext): Promise<CodeBase> {
    const files = (await snapshots.files(snapshot)).filter(({ path, isLink }) => !isLink && languageOf(path));
    const stored = new Map<string, StoredFile>(files.map((file) => [file.path, file]));
    const readAll = async (paths: readonly string[]): Promise<(string | null)[]> => {
      const contents = await snapshots.contents(paths.flatMap((path) => stored.get(path) ?? []));
      return paths.map((path) => {
        const bytes = contents.get(stored.get(path)?.hash ?? '');
        return bytes && bytes.length <= LARGEST_FILE && isUtf8(bytes) ? bytes.toString() : null;
      });
    };
    return new CodeBase([...stored.keys()], readAll, parserOf(provided.languages));
  }

  /** Reading many at once starts one process for all. */
  async load(paths: readonly string[]): Promise<void> {
    const unread = [...new Set(paths)].filter((path) => !this.#texts.has(path));
    if (unread.length === 0) return;
    for (const [at, text] of (await this.readAll(unread)).entries()) this.#texts.set(unread[at] as string, text);
  }

  /** Null if it is not there, or is no UTF-8 text in a known language. */
  async source(path: string): Promise<Source | null> {
    if (!this.#sources.has(path)) {
      await this.load([path]);
      const text = this.#texts.get(path) ?? null;
      this.#sources.set(path, text === null ? null : await this.parse(path, text.slice(this.bomOf(path).length)));
    }
    return this.#sources.get(path) ?? null;
  }

  /** What a source's text leaves out. */
  bomOf(path: string): string {
    return this.#texts.get(path)?.startsWith(BOM) ? BOM : '';
  }

  async mentioning(words: readonly string[], language: RecipeLanguage): Promise<Source[]> {
    const paths = this.paths.filter((path) => languageOf(path) === language);
    await this.load(paths);
    const found = paths.filter((path) => words.every((word) => this.#texts.get(path)?.includes(word)));
    return (await Promise.all(found.map((path) => this.source(path)))).filter((source) => source !== null);
  }

  /** By `spanKey`. */
  async matches(source: Source, search: Search): Promise<Map<string, Match[]>> {
    const known = this.#matches.get(search) ?? new Map<Source, Map<string, Match[]>>();
    this.#matches.set(search, known);
    if (!known.has(source)) {
      const searcher = this.#searchers.get(source) ?? (await searcherOf(source));
      this.#searchers.set(source, searcher);
      known.set(source, groupBy(matchesOf(search, searcher), spanKey));
    }
    return known.get(source) as Map<string, Match[]>;
  }
}

/** A rule about JSX is refused by the grammar of a file that can have none. `fixbook check` tells of a wrong one. */
function matchesOf(search: Search, searcher: (search: Search) => Match[]): Match[] {
  try {
    return searcher(search);
  } catch (error) {
    if (error instanceof BadRule) return [];
    throw error;
  }
}
