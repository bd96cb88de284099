import { readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Language, Parser, Query, Tree } from 'web-tree-sitter';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { packagePath } from '../../engine/package-path.js';

const parsers = new Map<string, Promise<Parser>>();
const ready = new Map<Language, Parser>();
const queries = new Map<Language, Map<string, Query | Error>>();
let loaded: typeof import('web-tree-sitter') | undefined;
let started: Promise<typeof import('web-tree-sitter')> | undefined;

/** The build copies these from their packages. */
const shipped = (name: string): string => packagePath('dist', 'grammars', `${name}.wasm`);

/** Compiled at once, since a helper thread would first finish other work. */
const compiled = (path: string): WebAssembly.Module => new WebAssembly.Module(readFileSync(path));

async function start(): Promise<typeof import('web-tree-sitter')> {
  const treeSitter = await import('web-tree-sitter');
  const core = compiled(shipped('web-tree-sitter'));
  await treeSitter.Parser.init({
    instantiateWasm: (imports: WebAssembly.Imports, receive: (...made: object[]) => void) =>
      receive(new WebAssembly.Instance(core, imports), core),
  });
  loaded = treeSitter;
  return treeSitter;
}

async function load(grammar: string): Promise<Parser> {
  started ??= start();
  const { Language, Parser } = await started;
  try {
    const language = Language.loadSync(compiled(isAbsolute(grammar) ? grammar : shipped(`tree-sitter-${grammar}`)));
    const parser = new Parser().setLanguage(language);
    ready.set(language, parser);
    return parser;
  } catch (cause) {
    const hint = "In the language's `grammars`, give the absolute path of a tree-sitter grammar's wasm file.";
    const message = `The grammar "${grammar}" cannot be loaded: ${(cause as Error).message}`;
    throw new FixbookError('bad-plugin', message, { hint, cause });
  }
}

/** The parser of a grammar, loaded when it is first needed. */
export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, parser);
  return parser;
}

/** Parses more code with the grammar of a tree, which is loaded already. The caller deletes the new tree. */
export const parseLike = ({ language }: Tree, code: string): Tree | null => ready.get(language)?.parse(code) ?? null;

/** A query for the grammar of a loaded parser, or why it does not fit. Compiling one is slow, so each is kept. */
export function queryOf(language: Language, source: string): Query | Error {
  const known = queries.get(language) ?? new Map<string, Query | Error>();
  const query = known.get(source) ?? compileQuery(language, source);
  queries.set(language, known.set(source, query));
  return query;
}

function compileQuery(language: Language, source: string): Query | Error {
  const { Query } = loaded as NonNullable<typeof loaded>;
  try {
    return new Query(language, source);
  } catch (error) {
    return error as Error;
  }
}
