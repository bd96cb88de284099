import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  argv,
  defineTool,
  type ExecResult,
  fixerFailed,
  isError,
  missingTool,
  nothingChecked,
  parsing,
  reportOf,
  setup,
  valueAt,
} from '../../../sdk/index.js';
import { oxlintParser } from './parser.js';

const CONFIG_FILES = ['.oxlintrc.json', '.oxlintrc.jsonc', 'oxlint.config.ts', 'oxlint.config.mts'];
const FIXING = ['--fix', '--fix-suggestions', '--fix-dangerously'];
const NO_CHECK = [
  '--init',
  '--rules',
  '--lsp',
  '--print-config',
  '--help',
  '-h',
  '--version',
  '-V',
  '--suppress-all',
  '--prune-suppressions',
];
const VALUED =
  /^(-[cAWD]|--(config|tsconfig|allow|warn|deny|ignore-path|ignore-pattern|max-warnings|threads|[a-z-]+-severity))$/;
/** It has checked everything by then, and what is left to do is to prune a file that the fix must not touch. */
const UNUSED_SUPPRESSIONS = /^There are suppressions that do not occur anymore/;

/** `--quiet` would hide the very warnings that can fail the check. */
function forJson(args: readonly string[]): string[] {
  const own = argv.without(args, [...FIXING, '--quiet', '--silent'], ['--format', '-f', '--debug']);
  return argv.plus(own, '--format=json');
}

function read(result: ExecResult) {
  if (/^Failed to find (type-aware linter|tsgolint) executable/m.test(result.stdout)) {
    throw missingTool(
      "oxlint's type-aware linter is not installed.",
      "Install the project's dependencies, or add it with `npm install --save-dev oxlint-tsgolint`.",
    );
  }
  const { findings, documents } = parsing.readJson(result, oxlintParser);
  return { findings: parsing.withoutRepeats(findings), fileCount: valueAt(documents.at(-1), 'number_of_files') };
}

export const oxlint = defineTool({
  name: 'oxlint',
  role: 'checker',
  programs: ['oxlint'],
  install: "Install the project's dependencies, or add it with `npm install --save-dev oxlint`.",
  parser: oxlintParser,
  accepts: (file) => /\.([cm]?[jt]sx?|vue|svelte|astro)$/.test(file),
  isConfigured: (folder) => setup.hasAny(folder, CONFIG_FILES),
  usual: (paths) => ['oxlint', ...paths],
  understand(args) {
    if (argv.has(args, ...NO_CHECK) || argv.valuesOf(args, '--debug').join().includes('files')) return null;
    return argv.has(args, ...FIXING) ? 'rewrites' : 'checks';
  },

  async measure({ args, shown, run }) {
    const ran = await run(forJson(args));
    const { findings: all, fileCount } = read(ran);
    if (fileCount === 0) {
      throw nothingChecked('oxlint found no files to check.', 'Check the paths, and `ignorePatterns` in its config.');
    }
    const findings = all.filter(({ message }) => !UNUSED_SUPPRESSIONS.test(message));
    const allowed = argv.has(args, '--deny-warnings')
      ? 0
      : Number(argv.valuesOf(args, '--max-warnings')[0] ?? Infinity);
    const passesOncePruned = findings.length < all.length && !findings.some(isError) && findings.length <= allowed;
    const result = passesOncePruned && ran.exitCode === 1 ? { ...ran, ok: true, exitCode: 0 } : ran;
    const finished = fileCount !== undefined && (result.ok || result.exitCode === 1);
    return { ...reportOf('oxlint', shown, result, { findings, finished }), failsOnWarnings: allowed === 0 };
  },

  async fix({ args, folder, files, run }) {
    // With no files, it would take the whole project.
    if (files.length === 0) return;
    const { options } = argv.separatePaths(forJson(args), (name) => VALUED.test(name));
    // `--fix` also prunes this file.
    const suppressions = join(folder, 'oxlint-suppressions.json');
    const before = existsSync(suppressions) ? readFileSync(suppressions) : null;
    const result = await run([...options, '--fix', ...files]).finally(() => {
      if (before) writeFileSync(suppressions, before);
    });
    if (read(result).fileCount !== undefined) return;
    throw fixerFailed(`${result.stdout} ${result.stderr}`);
  },
});
