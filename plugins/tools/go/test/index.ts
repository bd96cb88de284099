import { defineTool, groupBy, jsonIn, mapsIn, nothingChecked, reportOf, textAt } from '../../../../sdk/index.js';
import { ALL_ERRORS, flagsOf, goCommand, goTool, hasFlag, isCallOf, patternsFor } from '../command.js';
import { buildFailures, lostACompiler, packageOf, packageOutputs } from '../compiler-output.js';
import { listPackages, nothingLoaded, testFilesOf, withLoadErrors } from '../packages.js';
import { outputOf, packageRun } from './package-run.js';
import { goTestParser } from './parser.js';

const NAME = 'go-test';
const WRITING = ['o', 'coverprofile', 'cpuprofile', 'memprofile', 'blockprofile', 'mutexprofile', 'trace'];
/** With coverage, the compiler reads rewritten source, and its errors have other columns. */
const COVERING = ['cover', 'covermode', 'coverpkg', 'outputdir'];
const NOT_BUILT = /^FAIL\t(\S+) \[(?:build|setup) failed\]$/gm;

export const goTest = defineTool({
  name: NAME,
  role: 'test-runner',
  ...goTool,
  parser: goTestParser,
  usual: (paths) => ['go', 'test', ...patternsFor(paths)],
  understand(args, folder) {
    const command = goCommand(args, folder);
    if (!isCallOf('test', command) || hasFlag(command, 'c', 'list', 'fuzz')) return null;
    return hasFlag(command, ...WRITING) ? 'builds' : 'checks';
  },

  async measure(request) {
    const command = goCommand(request.args, request.folder);
    const { cwd } = command;
    const listing = await listPackages(NAME, request, command);
    if ('exitCode' in listing) return listing;
    if (listing.patterns.length === 0) return { ...nothingLoaded(listing), tests: [] };

    const dropped = ['failfast', ...(request.build ? [] : [...WRITING, ...COVERING])];
    const flags = flagsOf(command, (name) => !dropped.includes(name));
    // On the command line, these outrank GOFLAGS and leave the rest of it alone.
    const ours = ['-json', '-count=1', '-failfast=false', ALL_ERRORS];
    const rest = command.rest.filter((arg) => !/^--?test\.failfast/.test(arg));
    const result = await request.run(['test', ...ours, ...listing.patterns, ...flags, ...rest], { cwd });

    // Before Go 1.24, what concerns the build is plain text.
    const lines = result.stdout.split('\n');
    const events = lines.flatMap((line) => mapsIn(jsonIn(line)));
    const byPackage = groupBy(events, (event) => textAt(event, 'Package'));
    const summaries = [outputOf(events.filter((event) => !event.Test)), result.stdout].join('\n');
    const notBuilt = new Set([...summaries.matchAll(NOT_BUILT)].map(([, path = '']) => path));
    const buildOutput = `${outputOf(byPackage.get('') ?? [])}\n${result.stderr}`;
    const broken = buildFailures(NAME, result.ok ? [] : packageOutputs(buildOutput.split('\n')), cwd);

    const expected = listing.loaded.filter((entry) => testFilesOf(entry).length > 0 && !notBuilt.has(entry.ImportPath));
    const runs = expected.flatMap((entry) => {
      const own = byPackage.get(entry.ImportPath);
      return own ? { path: entry.ImportPath, ...packageRun(entry, own) } : [];
    });
    const tests = runs.flatMap((run) => run.tests);
    const findings = [...broken.findings, ...runs.flatMap((run) => run.findings)];
    const finished =
      runs.length === expected.length &&
      (result.ok || result.exitCode === 1) &&
      (notBuilt.size === 0 || broken.findings.length > 0) &&
      !lostACompiler(buildOutput);
    const cutShort = runs.filter(({ isWhole }) => !isWhole).map(({ path }) => path);
    const unchecked = new Set([...listing.unloaded, ...broken.failed.map(packageOf), ...notBuilt, ...cutShort]);
    const ran = reportOf(NAME, request.shown, result, { findings, finished });
    const report = withLoadErrors(listing, ran, [...unchecked].sort());
    if (report.findings.length === 0 && tests.every(({ status }) => status === 'skipped')) {
      throw nothingChecked(`\`${request.shown}\` ran no test.`, 'Check its packages, build tags and -run.');
    }
    return { ...report, tests, output: `${outputOf(events)}\n${result.stderr}` };
  },
});
