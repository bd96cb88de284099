import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import {
  argv,
  defineTool,
  disk,
  mapsIn,
  missingTool,
  nothingChecked,
  parsing,
  repairs,
  reportOf,
  setup,
  textAt,
} from '../../../sdk/index.js';
import { eslintParser } from './parser.js';

const CONFIG_FILES = [
  ...['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `eslint.config.${extension}`),
  ...['', '.js', '.cjs', '.json', '.yaml', '.yml'].map((extension) => `.eslintrc${extension}`),
];
const NO_CONFIG = /^ESLint couldn't find an? (eslint\.config|configuration file)/m;
const NO_FILES = /^No files matching the pattern|^You are linting .* ignored/m;
const IGNORED = /^File ignored /;
/** It has checked everything by then, and what is left to do is to prune a file that the fix must not touch. */
const UNUSED_SUPPRESSIONS = /^There are suppressions left that do not occur anymore/m;
const NO_CHECK = [
  '--init',
  '--version',
  '-v',
  '--help',
  '-h',
  '--print-config',
  '--inspect-config',
  '--env-info',
  '--stdin',
  '--suppress-all',
  '--suppress-rule',
  '--prune-suppressions',
];
const INSTALL = "Install the project's dependencies, or add it with `npm install --save-dev eslint`.";

export const eslint = defineTool({
  name: 'eslint',
  role: 'checker',
  programs: ['eslint'],
  install: INSTALL,
  inheritedWith: ['package.json'],
  parser: eslintParser,
  accepts: (file) => !/\.(pyi?|ipynb)$/.test(file),
  isConfigured: (folder) => setup.hasAny(folder, CONFIG_FILES) || setup.manifestKeys(folder, 'eslintConfig').length > 0,
  usual: (paths) => ['eslint', ...(paths.length > 0 ? paths : ['.'])],
  understand: (args) => (argv.has(args, ...NO_CHECK) ? null : argv.has(args, '--fix') ? 'rewrites' : 'checks'),

  async measure({ args, shown, scratch, run }) {
    // Its cache misses what a change does to other files, under rules that use types.
    const own = argv.without(
      args,
      ['--fix', '--fix-dry-run', '--cache', '--color'],
      ['--format', '-f', '--output-file', '-o', '--fix-type', '--cache-location', '--cache-file', '--cache-strategy'],
    );
    // Without --cache, ESLint deletes the cache file that it finds.
    const asJson = argv.plus(own, '--format', 'json', '--cache-location', join(scratch, 'cache'));
    const ran = await run(asJson);
    if (NO_CONFIG.test(ran.stderr)) {
      throw nothingChecked(
        'eslint found no config that it can use.',
        'Add an eslint.config.js, or choose another check.',
      );
    }
    const isUnpruned = ran.exitCode === 2 && UNUSED_SUPPRESSIONS.test(ran.stderr);
    const result = isUnpruned ? await run(argv.plus(asJson, '--pass-on-unpruned-suppressions')) : ran;
    const { findings, documents } = parsing.readJson(result, eslintParser);
    const linted = mapsIn(documents.at(-1)).filter(
      (file) => !IGNORED.test(textAt(mapsIn(file.messages)[0], 'message')),
    );
    if (NO_FILES.test(result.stderr) || (result.ok && documents.length > 0 && linted.length === 0)) {
      throw nothingChecked(
        'eslint found no files to check.',
        'Check the paths, and `files` and `ignores` in its config.',
      );
    }
    const reading = {
      findings: findings.filter(({ message }) => !IGNORED.test(message)),
      finished: documents.length > 0 && (result.ok || result.exitCode === 1),
    };
    return {
      ...reportOf('eslint', shown, result, reading),
      failsOnWarnings: argv.valuesOf(args, '--max-warnings').at(-1) === '0',
    };
  },

  async repair(job, call) {
    const program = setup.locateTool(call.folder, 'eslint');
    const library =
      setup.installedPackage('eslint', call.folder) ??
      (program && setup.installedPackage('eslint', realpathSync(program)));
    if (!library) throw missingTool('The eslint package was not found.', INSTALL);
    return repairs.runWorker(disk.packagePath('dist', 'eslint-fix.worker.js'), library.folder, job, call);
  },
});
