import {
  defineTool,
  type ExecResult,
  type Json,
  parsing,
  repairs,
  reportOf,
  type ToolCall,
} from '../../../sdk/index.js';
import { analyses, hasFailedAnalyzer } from './analyses.js';
import { ALL_ERRORS, flagsOf, type GoCommand, goCommand, goTool, hasFlag, isCallOf, patternsFor } from './command.js';
import {
  type BuildFailures,
  buildFailures,
  errorsInLog,
  lostACompiler,
  packageOf,
  packageOutputs,
} from './compiler-output.js';
import { goList, listPackages, nothingLoaded, uncheckedPackages, withLoadErrors } from './packages.js';

const NAME = 'go-vet';

export const goVet = defineTool({
  name: NAME,
  role: 'checker',
  ...goTool,
  parser: {
    text: (lines) => errorsInLog(NAME, lines, true),
    json: (document) => analyses(document).map(({ finding }) => finding),
  },
  usual: (paths) => ['go', 'vet', ...patternsFor(paths)],
  understand(args, folder) {
    const command = goCommand(args, folder);
    if (!isCallOf('vet', command)) return null;
    return hasFlag(command, 'fix') && !hasFlag(command, 'diff') ? 'rewrites' : 'checks';
  },

  async measure(request) {
    const command = goCommand(request.args, request.folder);
    const listing = await listPackages(NAME, request, command);
    if ('exitCode' in listing) return listing;
    if (listing.patterns.length === 0) return nothingLoaded(listing);

    const loaded = { ...command, packages: listing.patterns };
    const { result, documents, rest } = await vet(request, loaded);
    const broken = result.ok ? { findings: [], failed: [] } : await compileErrors(request, loaded, rest);
    const found = parsing.withoutRepeats(documents.flatMap(analyses).map(({ finding }) => finding));
    const ended = result.ok ? documents.length > 0 : broken.findings.length > 0 && !lostACompiler(rest);
    const report = reportOf(NAME, request.shown, result, {
      findings: [...broken.findings, ...found],
      finished: ended && !documents.some(hasFailedAnalyzer),
    });
    // Only -json makes it exit 0 on findings.
    const exitCode = result.ok && found.length > 0 ? 1 : report.exitCode;
    return withLoadErrors(listing, { ...report, exitCode }, uncheckedPackages(listing, broken.failed));
  },

  async fix(request) {
    const command = goCommand(request.args, request.folder);
    const listing = await listPackages(NAME, request, command);
    if ('exitCode' in listing || listing.patterns.length === 0) return;
    const { documents } = await vet(request, { ...command, packages: listing.patterns });
    repairs.applyByteFixes(documents.flatMap(analyses), request);
  },
});

async function vet(
  { run }: ToolCall,
  command: GoCommand,
): Promise<{ result: ExecResult; documents: Json[]; rest: string }> {
  const flags = flagsOf(command, (name) => !['fix', 'diff', 'c'].includes(name));
  const result = await run(['vet', '-json', ...flags, ...command.packages], { cwd: command.cwd });
  // The JSON is on stderr before Go 1.26.
  return { result, ...parsing.splitJson(`${result.stdout}\n${result.stderr}`) };
}

/** Vet gives only a package's first error, and in other words than the compiler, so the compiler is asked. */
async function compileErrors(call: ToolCall, command: GoCommand, vetOutput: string): Promise<BuildFailures> {
  const { result, entries } = await goList(call, command, ['-test', '-export', ALL_ERRORS]);
  const errors = entries.flatMap(({ Error: own, DepsErrors = [] }) => [...(own ? [own] : []), ...DepsErrors]);
  const text = [...new Set(errors.map(({ Err }) => Err)), result.stderr].join('\n');
  const compiled = packageOutputs(text.split('\n'));
  const explained = new Set(compiled.map(({ id }) => packageOf(id)));
  // Vet heads a package's external tests with a name of their own.
  const isVetsAlone = (id: string): boolean => !explained.has(id) && !explained.has(id.replace(/_test$/, ''));
  const vetsAlone = packageOutputs(vetOutput.split('\n')).filter(
    ({ id, lines }) => isVetsAlone(packageOf(id)) && lines.some((line) => line.startsWith('vet: ')),
  );
  return buildFailures(NAME, [...compiled, ...vetsAlone], command.cwd);
}
