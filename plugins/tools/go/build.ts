import { devNull } from 'node:os';
import { defineTool, reportOf } from '../../../sdk/index.js';
import { ALL_ERRORS, flagsOf, goCommand, goTool, hasFlag, isCallOf, patternsFor } from './command.js';
import { buildFailures, errorsInLog, lostACompiler, moduleErrors, packageOutputs } from './compiler-output.js';
import { hasSource, listPackages, noPackages, nothingLoaded, uncheckedPackages, withLoadErrors } from './packages.js';

const NAME = 'go-build';

export const goBuild = defineTool({
  name: NAME,
  role: 'checker',
  ...goTool,
  parser: { text: (lines) => [...errorsInLog(NAME, lines, false), ...moduleErrors(NAME, lines)] },
  usual: (paths) => ['go', 'build', ...patternsFor(paths)],
  understand(args, folder) {
    const command = goCommand(args, folder);
    if (!isCallOf('build', command)) return null;
    // Go keeps a binary only when it is told where, or is given a single package.
    return !hasFlag(command, 'o') && command.packages.some((pattern) => pattern.includes('...')) ? 'checks' : 'builds';
  },

  async measure(request) {
    const { args, folder, shown, run } = request;
    const command = goCommand(args, folder);
    const { cwd } = command;
    const listing = await listPackages(NAME, request, command);
    if ('exitCode' in listing) return listing;
    if (listing.patterns.length === 0) return nothingLoaded(listing);
    if (!listing.loaded.some(hasSource)) throw noPackages(request);

    const flags = flagsOf(command, (name) => name !== 'o');
    const checked = await run(['build', ALL_ERRORS, '-o', devNull, ...flags, ...listing.patterns], { cwd });
    const result = request.build && checked.ok && listing.unloaded.length === 0 ? await run(args) : checked;
    const { findings, failed } = buildFailures(NAME, result.ok ? [] : packageOutputs(result.stderr.split('\n')), cwd);
    const finished = result.ok || (result.exitCode === 1 && !lostACompiler(result.stderr));
    const report = reportOf(NAME, shown, result, { findings, finished });
    return withLoadErrors(listing, report, uncheckedPackages(listing, failed));
  },
});
