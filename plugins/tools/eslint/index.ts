import { join } from 'node:path';
import { textAt } from '../../../engine/data/json-path.js';
import { manifestKeys } from '../../../sdk/project-files.js';
import { mapsIn } from '../../../sdk/reading/json-documents.js';
import { commandLine, nothingChecked } from '../../../sdk/report.js';
import { type Checker, configuredFor, hasAny, readReport } from '../../check/checkers/checker.js';
import { eslintParser } from './parser.js';

const CONFIG_FILES = [
  ...['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `eslint.config.${extension}`),
  ...['', '.js', '.cjs', '.json', '.yaml', '.yml'].map((extension) => `.eslintrc${extension}`),
];
const NO_CONFIG = /^ESLint couldn't find an? (eslint\.config|configuration file)/m;
const NO_FILES = /^No files matching the pattern|^You are linting .* ignored/m;
const IGNORED = /^File ignored /;

const hasConfig = (folder: string): boolean =>
  hasAny(folder, CONFIG_FILES) || manifestKeys(folder, 'eslintConfig').length > 0;

export const eslint: Checker = {
  name: 'eslint',
  install: "Install the project's dependencies, or add it with `npm install --save-dev eslint`.",
  accepts: (file) => !/\.(pyi?|ipynb)$/.test(file),
  isConfigured: (root) => configuredFor(root, ['package.json'], hasConfig),
  async measure({ paths, scratch, run }) {
    const targets = paths.length > 0 ? paths : ['.'];
    // Without --cache, ESLint deletes the cache file that it finds.
    const result = await run(['--format', 'json', '--cache-location', join(scratch, 'cache'), ...targets]);
    if (NO_CONFIG.test(result.stderr)) {
      throw nothingChecked(
        'eslint found no config that it can use.',
        'Add an eslint.config.js, or choose another check.',
      );
    }
    const { documents, measurement } = readReport('eslint', commandLine(['eslint', ...targets]), eslintParser, result);
    const linted = mapsIn(documents.at(-1)).filter(
      (file) => !IGNORED.test(textAt(mapsIn(file.messages)[0], 'message')),
    );
    if (NO_FILES.test(result.stderr) || (result.ok && documents.length > 0 && linted.length === 0)) {
      throw nothingChecked(
        'eslint found no files to check.',
        'Check the paths, and `files` and `ignores` in its config.',
      );
    }
    return { ...measurement, findings: measurement.findings.filter(({ message }) => !IGNORED.test(message)) };
  },
};
