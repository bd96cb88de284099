import { resolve } from 'node:path';
import {
  argv,
  defineTool,
  isError,
  type MeasureRequest,
  nothingChecked,
  parsing,
  type Report,
  reportOf,
  setup,
} from '../../../../sdk/index.js';
import { svelteCheckParser } from './parser.js';
import { projectsOf } from './projects.js';

const COMPLETED = /^\d+ COMPLETED (\d+) FILES (\d+) ERRORS/m;
/** These write generated sources into the project. */
const WRITING = ['--incremental', '--tsgo'];

async function measureOne(args: readonly string[], { shown, run }: MeasureRequest): Promise<Report> {
  // `--threshold` could hide the very warnings that fail the check.
  const hiding = argv.has(args, '--fail-on-warnings') ? ['--threshold'] : [];
  const own = argv.without(args, [...WRITING, '--color'], ['--output', ...hiding]);
  const result = await run(argv.plus(own, '--output', 'machine-verbose'));
  // The lines are not cut, as a log's are, since a message about types can be of any length.
  const findings = svelteCheckParser.text(`${result.stdout}\n${result.stderr}`.split(/\r?\n/));
  const [, files, errors] = COMPLETED.exec(result.stdout) ?? [];
  if (files === '0' && findings.length === 0) {
    throw nothingChecked('svelte-check found no files to check.', 'Check its paths, and `include` in the tsconfig.');
  }
  const finished = errors === '0' || (errors !== undefined && findings.some(isError));
  return reportOf('svelte-check', shown, result, { findings, finished });
}

/** Given a tsconfig that only refers to others, svelte-check passes without reading any source. */
function callsFor({ args, folder }: MeasureRequest): (readonly string[])[] {
  const workspace = argv.valuesOf(args, '--workspace').at(-1) ?? '.';
  const config = resolve(folder, workspace, argv.valuesOf(args, '--tsconfig').at(-1) ?? 'tsconfig.json');
  const projects = projectsOf(config);
  if (argv.has(args, '--no-tsconfig') || projects.includes(config)) return [args];
  return projects.map((project) => argv.plus(argv.without(args, [], ['--tsconfig']), '--tsconfig', project));
}

export const svelteCheck = defineTool({
  name: 'svelte-check',
  role: 'checker',
  programs: ['svelte-check'],
  install: "Install the project's dependencies, or add it with `npm install --save-dev svelte-check`.",
  replaces: ['tsc'],
  parser: svelteCheckParser,
  accepts: (file) => /\.(svelte|[cm]?[jt]sx?|json)$/.test(file),
  isConfigured: (folder) => setup.dependsOn(folder, 'svelte-check'),
  usual: () => ['svelte-check'],
  understand: (args) => (argv.has(args, '--watch', '--version', '-v', '--help', '-h') ? null : 'checks'),

  async measure(request) {
    const reports: Report[] = [];
    for (const args of callsFor(request)) reports.push(await measureOne(args, request));
    const failed = reports.find(({ exitCode }) => exitCode !== 0);
    return {
      exitCode: failed ? failed.exitCode : 0,
      findings: parsing.withoutRepeats(reports.flatMap(({ findings }) => findings)),
      failsOnWarnings: argv.has(request.args, '--fail-on-warnings'),
    };
  },
});
