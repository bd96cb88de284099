// Writes dist/types, and keeps only the declarations that the public library leads to.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

execFileSync(process.execPath, ['node_modules/typescript7/bin/tsc', '--emitDeclarationOnly'], { stdio: 'inherit' });

const kept = new Map();
function keep(file) {
  if (kept.has(file)) return;
  kept.set(file, readFileSync(file, 'utf8'));
  for (const [, path] of kept.get(file).matchAll(/(?:from |import\()['"](\.[^'"]+)\.js['"]/g))
    keep(join(dirname(file), `${path}.d.ts`));
}
for (const { types } of Object.values(JSON.parse(readFileSync('package.json', 'utf8')).exports))
  if (types) keep(join(types));

// web-tree-sitter is bundled and not installed, so its types come along. They name one of Emscripten's without having it.
const TREE_SITTER = 'dist/types/web-tree-sitter';
const ambient = readFileSync('node_modules/web-tree-sitter/web-tree-sitter.d.ts', 'utf8');
const declarations = ambient.slice(ambient.indexOf('{') + 1, ambient.lastIndexOf('}'));
kept.set(`${TREE_SITTER}.d.ts`, `${declarations}type EmscriptenModule = object;\n`);

rmSync('dist/types', { recursive: true });
for (const [file, text] of kept) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text.replaceAll("'web-tree-sitter'", `'./${relative(dirname(file), TREE_SITTER)}.js'`));
}
