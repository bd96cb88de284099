import { resolve } from 'node:path';
import {
  argv,
  defineTool,
  type Finding,
  noPythonFiles,
  parsing,
  pythonTool,
  reportOf,
  setup,
} from '../../../../sdk/index.js';
import { tyParser } from './parser.js';

const NO_FILES = /No python files found/i;

function isInNotebook({ file = '', kind }: Finding): boolean {
  return file.endsWith('.ipynb') && kind !== 'unreadable';
}

export const ty = defineTool({
  name: 'ty',
  role: 'checker',
  ...pythonTool('ty', ['ty.toml']),
  parser: tyParser,
  usual: (paths) => ['ty', 'check', ...paths],
  understand(args) {
    if (args[0] !== 'check' || argv.has(args, '--watch', '-W', '--add-ignore', '--help')) return null;
    return argv.has(args, '--fix') ? 'rewrites' : 'checks';
  },

  async measure({ folder, args, shown, run }) {
    const environment = setup.virtualEnvironments(folder).find((candidate) => setup.hasAny(candidate, ['pyvenv.cfg']));
    // In GitLab's format, paths are relative to CI_PROJECT_DIR where that is set.
    const env = { CI_PROJECT_DIR: undefined, VIRTUAL_ENV: environment };
    const own = argv.without(args, ['--fix', '--exit-zero', '--quiet', '-q'], ['--output-format']);
    const result = await run(argv.plus(own, '--output-format', 'gitlab'), { env });
    if (result.ok && NO_FILES.test(result.stderr)) throw noPythonFiles('ty');
    const { findings, documents } = parsing.readJson(result, tyParser);
    const finished = documents.length > 0 && (result.ok || result.exitCode === 1);
    const report = {
      ...reportOf('ty', shown, result, { findings, finished }),
      failsOnWarnings: argv.has(args, '--error-on-warning'),
    };

    // That format puts whatever is in a notebook at 1:1. The concise one gives the cell and the line.
    const unplaced = report.findings.filter(isInNotebook);
    if (unplaced.length === 0) return report;
    const notebooks = new Set(unplaced.map(({ file = '' }) => resolve(folder, file)));
    const concise = await run([...argv.plus(own, '--output-format', 'concise'), ...notebooks], { env });
    const placed = parsing.read(concise.stdout, [tyParser]).findings.filter(isInNotebook);
    if (placed.length !== unplaced.length) return report;
    return { ...report, findings: [...report.findings.filter((one) => !isInNotebook(one)), ...placed] };
  },
});
