import { readFileSync } from 'node:fs';
import type { Parser } from 'web-tree-sitter';
import { packagePath } from '../../engine/package-path.js';

const parsers = new Map<string, Promise<Parser>>();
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
  return treeSitter;
}

async function load(grammar: string): Promise<Parser> {
  started ??= start();
  const { Language, Parser } = await started;
  return new Parser().setLanguage(Language.loadSync(compiled(`tree-sitter-${grammar}`)));
}

/** The parser of a grammar, loaded when it is first needed. */
export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, parser);
  return parser;
}
