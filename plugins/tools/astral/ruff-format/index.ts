import { join } from 'node:path';
import {
  argv,
  defineTool,
  type EditRequest,
  type Finding,
  fixerFailed,
  noPythonFiles,
  parsing,
  plainText,
  pythonTool,
  reportOf,
  setup,
  valueAt,
} from '../../../../sdk/index.js';
import { badSettings } from '../annotated-source.js';
import { ruffFormatParser } from './parser.js';

const CONFIG_FILES = ['ruff.toml', '.ruff.toml'];
const CHECKING = ['--check', '--diff'];
const REPORTING = ['--quiet', '-q', '--silent', '-s', '--no-cache', '-n', '--exit-non-zero-on-format'];
const LAYOUT_FLAGS = ['--preview', '--no-preview', '--isolated'];
const LAYOUT_OPTIONS = [
  '--config',
  '--line-length',
  '--target-version',
  '--extension',
  '--exclude',
  '--extend-exclude',
];
/** Older versions refuse `--output-format`, but ignore the variable. */
const ENVIRONMENT = { RUFF_OUTPUT_FORMAT: 'concise', RUFF_OUTPUT_FILE: undefined };
const FILES_PER_COMMAND = 200;

const SUMMARY = /^\d+ files? (would be reformatted|already formatted)/m;
const PLACE = /(?<file>[^:]+)(?::cell (?<cell>\d+))?(?::(?<line>\d+):(?<column>\d+))?/.source;
const NOT_FORMATTED = [
  new RegExp(`^error: Failed to (?<cause>parse|read|format) ${PLACE}: (?<message>.*)`),
  new RegExp(`^${PLACE}: (?<cause>invalid-syntax|io|panic|internal-error): (?<message>.*)`),
];

/** The files that it could not format, as older and newer versions word it. */
function refusals(lines: readonly string[]): Finding[] {
  return lines.flatMap((line): Finding[] => {
    const match = NOT_FORMATTED.map((pattern) => pattern.exec(line)).find(Boolean);
    if (!match) return [];
    const { cause, message = '' } = match.groups ?? {};
    const isSyntax = cause === 'parse' || cause === 'invalid-syntax';
    const finding = { tool: 'ruff-format', ...parsing.placeIn(match), message };
    return [isSyntax ? { ...finding, kind: 'syntax', code: 'invalid-syntax' } : { ...finding, kind: 'unreadable' }];
  });
}

function isConfigured(folder: string): boolean {
  const configs = CONFIG_FILES.map((name) => setup.tomlOf(join(folder, name)));
  const pyproject = valueAt(setup.tomlOf(join(folder, 'pyproject.toml')), 'tool', 'ruff');
  return [...configs, pyproject].some((config) => valueAt(config, 'format') !== undefined);
}

function isUsedBy(args: readonly string[]): boolean {
  return args[0] === 'format' && !argv.has(args, '--help', '-h', '--stdin-filename', '-');
}

async function format({ args, files, run }: EditRequest): Promise<void> {
  const options = ['format', ...argv.only(args, LAYOUT_FLAGS, LAYOUT_OPTIONS), '--force-exclude', '--no-cache'];
  for (let first = 0; first < files.length; first += FILES_PER_COMMAND) {
    const batch = files.slice(first, first + FILES_PER_COMMAND);
    const { ok, stderr } = await run([...options, '--', ...batch], { env: ENVIRONMENT });
    // A file that does not parse is left as it is, and the others are formatted.
    if (!ok && refusals(plainText(stderr).split('\n')).length === 0) throw fixerFailed(stderr);
  }
}

export const ruffFormat = defineTool({
  name: 'ruff-format',
  role: 'formatter',
  ...pythonTool('ruff', CONFIG_FILES),
  parser: ruffFormatParser,
  isConfigured,
  usual: (paths) => ['ruff', 'format', '--check', ...(paths.length > 0 ? ['--force-exclude', ...paths] : [])],
  understand: (args) => (isUsedBy(args) ? (argv.has(args, ...CHECKING) ? 'checks' : 'rewrites') : null),

  async measure({ args, shown, run }) {
    const own = argv.without(args, [...CHECKING, ...REPORTING], ['--output-format', '--cache-dir', '--color']);
    const result = await run(argv.plus(own, '--check', '--no-cache'), { env: ENVIRONMENT });
    const output = plainText(`${result.stdout}\n${result.stderr}`);
    // It says nothing at all when `format.exclude` leaves it no file.
    if (result.ok && (/No Python files found/i.test(output) || output.trim() === '')) throw noPythonFiles('ruff');
    const lines = output.split('\n');
    const findings = [
      ...ruffFormatParser.text(lines),
      ...refusals(lines),
      ...badSettings(lines, 'ruff').map((finding) => ({ ...finding, tool: 'ruff-format' })),
    ];
    return reportOf('ruff-format', shown, result, { findings, finished: SUMMARY.test(output) });
  },

  fix: format,
  formatter: {
    isUsedBy,
    isConfigured,
    // Ruff takes any file that is named for Python, and a .gitignore may well parse as that.
    format: (request) => format({ ...request, files: request.files.filter((file) => /\.(pyi?|ipynb)$/.test(file)) }),
  },
});
