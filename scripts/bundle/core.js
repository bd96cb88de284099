// Bundles all that runs a playbook into one script, dist/core.cjs, whose bytecode V8 can cache. Each entry gets a
// small module that takes its exports from there, so a user's plugin shares the CLI's copy of the library.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { init, parse } from 'es-module-lexer';
import { bundle } from './licences.js';

/** Large, and of no use to most runs. The core is read whole at every start, so they are kept out of it. */
const EXTRAS =
  /^(@hyperjump|@viz-js|@modelcontextprotocol|@agentclientprotocol|@octokit|html-to-text|markdown-it|undici|vscode-languageserver)/;

export const AS_SCRIPT = {
  format: 'cjs',
  banner: { js: "'use strict'; const __url = require('node:url').pathToFileURL(__filename).href;" },
  define: { 'import.meta.url': '__url', IS_BUNDLED: 'true' },
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
};

export async function bundleCore(shared, entries) {
  const extras = [];
  const code = await withoutImportCalls(
    await bundleLazily(shared, Object.entries(entries), [fromExtras(extras), loadedOnCall]),
  );
  const script = `(function (module, require, __import, __filename, __dirname) { ${asAscii(code)}})`;
  writeFileSync('dist/core.cjs', `${script}\n// ${createHash('sha1').update(script).digest('hex').slice(0, 16)}`);
  writeFileSync(
    'dist/extras.cjs',
    await bundleLazily(
      shared,
      extras.sort().map((path) => [path, path]),
    ),
  );

  await bundle({
    ...shared,
    banner: {},
    entryPoints: ['runtime/bundle/core.ts', 'host/unfit-machine.ts'],
    entryNames: '[name]',
  });
  const { core } = await import(pathToFileURL('dist/core.js'));
  for (const name of Object.keys(entries)) {
    const names = Object.keys(core.exports[name]()).join(', ');
    const text = `import { core } from './core.js';\nexport const { ${names} } = core.exports['${name}']();\n`;
    writeFileSync(`dist/${name}.js`, text);
  }
}

/** Has the core require these packages from dist/extras.cjs, and notes which paths of them it uses. */
function fromExtras(used) {
  return {
    name: 'extras',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: EXTRAS }, ({ path }) => ({ path, namespace: 'extras' }));
      onResolve({ filter: /./, namespace: 'extras' }, ({ path }) => ({ path, external: true }));
      onLoad({ filter: /./, namespace: 'extras' }, ({ path }) => {
        used.push(path);
        return { contents: `module.exports = require('./extras.cjs')['${path}']();` };
      });
    },
  };
}

/** Loading string-width makes an Intl.Segmenter, which takes as long as checking a small playbook. */
const loadedOnCall = {
  name: 'loaded-on-call',
  setup({ onResolve, onLoad }) {
    // oclif requires an older one, which has no such cost.
    onResolve({ filter: /^string-width$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'on-call' } : null,
    );
    onLoad({ filter: /./, namespace: 'on-call' }, ({ path }) => ({
      contents: `export default (...values) => require('${path}').default(...values);`,
      resolveDir: '.',
    }));
  },
};

/** A CommonJS bundle that exports a function for each module, which runs it and gives its exports. */
async function bundleLazily(shared, modules, plugins = []) {
  const loaders = modules.map(([name, path]) => `'${name}': () => require('${path}')`);
  const { outputFiles } = await bundle({
    ...shared,
    stdin: { contents: `module.exports = { ${loaders.join(', ')} };`, resolveDir: '.' },
    ...AS_SCRIPT,
    plugins,
    write: false,
  });
  return outputFiles[0].text;
}

/** Turns each `import(...)` that is left into a call of the function that the script is given. */
async function withoutImportCalls(code) {
  await init;
  const starts = parse(code)[0].flatMap(({ d, ss }) => (d >= 0 ? [ss] : []));
  return [0, ...starts].map((start, index) => code.slice(start, starts[index])).join('__');
}

/** esbuild leaves comments and patterns as written, and one such character doubles the size of the text in memory. */
function asAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
