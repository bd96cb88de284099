import { extname, resolve } from 'node:path';
import { valueAt } from '../../../engine/data/json-path.js';
import type { FixbookError } from '../../../engine/errors/fixbook-error.js';
import type { Finding } from '../../../sdk/finding.js';
import { virtualEnvironments } from '../../../sdk/locate-tool.js';
import { hasPyprojectSection } from '../../../sdk/project-files.js';
import { commandLine, nothingChecked, unreadable } from '../../../sdk/report.js';
import { pyrightParser } from '../../tools/pyright/parser.js';
import { ruffParser } from '../../tools/ruff/parser.js';
import { tyParser } from '../../tools/ty/parser.js';
import { parseOutput } from '../parsers/parse-output.js';
import { type Checker, configuredFor, hasAny, readReport } from './checker.js';

const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'];
const NO_FILES = /No python files found/i;
const SKIPPED = /Failed to lint(?: (.+?))?: (.*)/g;

function pythonTool(name: string, configFiles: readonly string[]): Omit<Checker, 'measure'> {
  return {
    name,
    install: `Install it in the project's environment, for example with \`uv add --dev ${name}\` or \`pip install ${name}\`.`,
    accepts: (file) => ['.py', '.pyi', '.ipynb', ''].includes(extname(file)),
    isConfigured: (root) =>
      configuredFor(root, MANIFESTS, (folder) => hasAny(folder, configFiles) || hasPyprojectSection(folder, name)),
  };
}

function noPythonFiles(tool: string): FixbookError {
  return nothingChecked(`${tool} found no Python files to check.`, 'Check the paths, and what its config excludes.');
}

export const ruff: Checker = {
  ...pythonTool('ruff', ['ruff.toml', '.ruff.toml']),
  async measure({ paths, run }) {
    const command = commandLine(['ruff', 'check', ...paths]);
    const args = ['check', '--no-fix', '--no-fix-only', '--no-cache', '--output-format', 'json', ...paths];
    const result = await run(args, { env: { RUFF_OUTPUT_FILE: undefined } });
    if (result.ok && NO_FILES.test(result.stderr)) throw noPythonFiles('ruff');
    const { measurement } = readReport('ruff', command, ruffParser, result);
    // Unless rule E902 is selected, a file that ruff cannot read is only a warning on stderr.
    const skipped = [...result.stderr.matchAll(SKIPPED)].map(
      ([, file, reason]): Finding => ({
        tool: 'ruff',
        kind: 'unreadable',
        file,
        message: `ruff skipped a file: ${reason}`,
      }),
    );
    const crashed = /Panicked while linting/.test(result.stderr)
      ? [unreadable('ruff', command, 'crashed on a file', { ...result, stdout: '' })]
      : [];
    return { ...measurement, findings: [...measurement.findings, ...skipped, ...crashed] };
  },
};

function isInNotebook({ file = '', kind }: Finding): boolean {
  return file.endsWith('.ipynb') && kind !== 'unreadable';
}

export const ty: Checker = {
  ...pythonTool('ty', ['ty.toml']),
  async measure({ root, paths, run }) {
    const environment = virtualEnvironments(root).find((folder) => hasAny(folder, ['pyvenv.cfg']));
    // In GitLab's format, paths are relative to CI_PROJECT_DIR where that is set.
    const env = { CI_PROJECT_DIR: undefined, VIRTUAL_ENV: environment };
    const result = await run(['check', '--output-format', 'gitlab', ...paths], { env });
    if (result.ok && NO_FILES.test(result.stderr)) throw noPythonFiles('ty');
    const { measurement } = readReport('ty', commandLine(['ty', 'check', ...paths]), tyParser, result);
    // That format puts whatever is in a notebook at 1:1. The concise one gives the cell and the line.
    const unplaced = measurement.findings.filter(isInNotebook);
    if (unplaced.length === 0) return measurement;
    const notebooks = new Set(unplaced.map(({ file = '' }) => resolve(root, file)));
    const concise = await run(['check', '--output-format', 'concise', ...notebooks], { env });
    const placed = parseOutput(concise.stdout, [tyParser]).findings.filter(isInNotebook);
    if (placed.length !== unplaced.length) return measurement;
    return { ...measurement, findings: [...measurement.findings.filter((one) => !isInNotebook(one)), ...placed] };
  },
};

export const pyright: Checker = {
  ...pythonTool('pyright', ['pyrightconfig.json']),
  async measure({ paths, run }) {
    const result = await run(['--outputjson', ...paths]);
    const { documents, measurement } = readReport('pyright', commandLine(['pyright', ...paths]), pyrightParser, result);
    const sawNothing = documents.some((report) => valueAt(report, 'summary', 'filesAnalyzed') === 0);
    if (sawNothing && !measurement.findings.some(({ kind }) => kind === 'config')) throw noPythonFiles('pyright');
    return measurement;
  },
};
