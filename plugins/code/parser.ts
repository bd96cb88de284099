import { readFile } from 'node:fs/promises';
import type { Parser } from 'web-tree-sitter';
import { packagePath } from '../../engine/package-path.js';

const parsers = new Map<string, Promise<Parser>>();
let started: Promise<typeof import('web-tree-sitter')> | undefined;

/** The build copies these from their packages, which hold many that we do not need. */
const wasm = (name: string): Promise<Buffer> => readFile(packagePath('dist', 'grammars', `${name}.wasm`));

async function start(): Promise<typeof import('web-tree-sitter')> {
  const [treeSitter, wasmBinary] = await Promise.all([import('web-tree-sitter'), wasm('web-tree-sitter')]);
  await treeSitter.Parser.init({ wasmBinary });
  return treeSitter;
}

async function load(grammar: string): Promise<Parser> {
  started ??= start();
  const { Language, Parser } = await started;
  return new Parser().setLanguage(await Language.load(await wasm(`tree-sitter-${grammar}`)));
}

/** The parser of a grammar, loaded when it is first needed. */
export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, parser);
  return parser;
}
