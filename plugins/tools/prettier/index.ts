import { join } from 'node:path';
import {
  argv,
  defineTool,
  type EditRequest,
  type ExecResult,
  type Finding,
  fixerFailed,
  interruptionOf,
  missingTool,
  nothingChecked,
  parsing,
  reportOf,
  setup,
  valueAt,
} from '../../../sdk/index.js';
import { CHECKING, CLASSIC_CLI as env, ownArguments, settingsIn, unbundled, WRITING } from './call.js';
import { isUnmatchedPattern, prettierParser } from './parser.js';

const SCRIPTS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'];
const CONFIG_FILES = [
  '.prettierrc',
  ...['json', 'json5', 'yaml', 'yml', 'toml', ...SCRIPTS].map((extension) => `.prettierrc.${extension}`),
  ...SCRIPTS.map((extension) => `prettier.config.${extension}`),
];
const LANGUAGES = /\.([cm]?[jt]sx?|json[c5]?|css|scss|less|html?|vue|svelte|astro|mdx?|ya?ml|graphql|gql|hbs)$/;
const NO_CHECK = ['--help', '-h', '--version', '-v', '--stdin-filepath', '--file-info', '--find-config-path'];
const SUMMARY = /^(All matched files use|Error occurred when checking|\[warn\] Code style issues found)/m;
const NO_PLUGIN = /^\[error\] Cannot find (?:package|module) '(.+?)'/m;
const INSTALL = "Install the project's dependencies, or add it with `npm install --save-dev prettier`.";

function isConfigured(folder: string): boolean {
  return setup.hasAny(folder, CONFIG_FILES) || valueAt(setup.manifestIn(folder), 'prettier') !== undefined;
}

function findingsIn({ stdout, stderr }: ExecResult): Finding[] {
  const plugin = NO_PLUGIN.exec(stderr)?.[1];
  if (plugin) throw missingTool(`prettier cannot load ${plugin}.`, "Install the project's dependencies.");
  return parsing.read(`${stdout}\n${stderr}`, [prettierParser]).findings;
}

async function format({ args, files, scratch, run }: EditRequest): Promise<void> {
  if (files.length === 0) return;
  const lenient = ['--ignore-unknown', '--no-error-on-unmatched-pattern'];
  // Unless it is given another, Prettier deletes the project's cache.
  const cache = `--cache-location=${join(scratch, 'cache.json')}`;
  const result = await run(['--write', ...lenient, cache, ...settingsIn(args), ...files], { env });
  // A file that does not parse is left as it is, and the others are formatted.
  if (result.ok || (!interruptionOf(result) && findingsIn(result).length > 0)) return;
  throw fixerFailed(result.stderr);
}

export const prettier = defineTool({
  name: 'prettier',
  role: 'formatter',
  programs: ['prettier'],
  install: INSTALL,
  parser: prettierParser,
  accepts: (file) => LANGUAGES.test(file),
  isConfigured,
  usual: (paths) => ['prettier', '--check', ...(paths.length > 0 ? ['--ignore-unknown', ...paths] : ['.'])],
  understand(bundled) {
    const args = unbundled(bundled);
    if (argv.has(args, ...NO_CHECK)) return null;
    if (argv.has(args, ...WRITING)) return 'rewrites';
    return argv.has(args, ...CHECKING) ? 'checks' : null;
  },

  async measure({ args, shown, scratch, run }) {
    const own = ownArguments(args);
    // A kept cache would miss a change to a plugin, or to the files that a plugin reads.
    const cache = join(scratch, 'cache.json');
    const result = await run(argv.plus(own, '--check', '--cache', `--cache-location=${cache}`), { env });
    const findings = findingsIn(result);
    const hasSummary = SUMMARY.test(`${result.stdout}\n${result.stderr}`);

    /** It passes in the same words when all files are ignored. Its cache is quick to ask, and a second run is sure. */
    async function checkedAnyFile(): Promise<boolean> {
      if (setup.textOf(cache).includes('"hashOfOptions"')) return true;
      const { stdout } = await run(argv.plus(own, '--debug-check', `--cache-location=${cache}`), { env });
      return stdout.trim() !== '';
    }

    // Exit code 2 is for an error, which a list of unformatted files does not explain.
    const isExplained = result.exitCode === 2 ? findings.some(({ kind }) => kind) : result.ok || result.exitCode === 1;
    const finished = hasSummary && isExplained;
    const isSilent = findings.length > 0 ? findings.every(isUnmatchedPattern) : result.ok;
    if (finished && isSilent && !(await checkedAnyFile())) {
      throw nothingChecked('prettier found no files to check.', 'Check the paths, .prettierignore and .gitignore.');
    }
    return reportOf('prettier', shown, result, { findings, finished });
  },

  fix: format,
  formatter: { isUsedBy: (args) => argv.has(unbundled(args), ...CHECKING, ...WRITING), isConfigured, format },
});
