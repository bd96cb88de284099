import { readFileSync } from 'node:fs';
import type { Language, Parser, Query, Tree } from 'web-tree-sitter';
import { packagePath } from '../../engine/package-path.js';

const parsers = new Map<string, Promise<Parser>>();
const ready = new Map<Language, Parser>();
const queries = new Map<Language, Map<string, Query | Error>>();
let loaded: typeof import('web-tree-sitter') | undefined;
let started: Promise<typeof import('web-tree-sitter')> | undefined;

/** The build copies these from their packages. Compiled at once, since a helper thread would first finish other work. */
function compiled(name: string): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(packagePath('dist', 'grammars', `${name}.wasm`)));
}

async function start(): Promise<typeof import('web-tree-sitter')> {
  const treeSitter = await import('web-tree-sitter');
  const core = compiled('web-tree-sitter');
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
  const language = Language.loadSync(compiled(`tree-sitter-${grammar}`));
  const parser = new Parser().setLanguage(language);
  ready.set(language, parser);
  return parser;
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
