import { resolve } from 'node:path';
import {
  argv,
  type EditRequest,
  type ExecResult,
  type FixRequest,
  fixerFailed,
  groupBy,
  parsing,
} from '../../../sdk/index.js';
import { AS_JSON, readCall } from './call.js';
import { biomeParser, isReport } from './parser.js';

const FIXABLE = /^(lint\/|assist\/|organizeImports$|format$)/;
/** The options of `check` that `format` has too, in every version. */
const SHARED_WITH_FORMAT =
  /^--(config-path|vcs-|files-|use-editorconfig|indent-|line-|(javascript|json)-formatter-|json-parse-|css-parse-|(jsx-)?quote-|trailing-|semicolons|arrow-|attribute-|bracket-|delimiter-|expand)/;
const LACKS_ONLY = /^Error: .*`--only`/m;

/** The project's options, without those that choose files or that only `ci` has. */
function optionsFor(args: readonly string[]): string[] {
  return argv.without(readCall(args).options, ['--staged', '--changed', '--since', '--threads', '--only']);
}

function write(subcommand: string, options: readonly string[], { files, run }: EditRequest): Promise<ExecResult> {
  return run([subcommand, '--write', ...options, ...AS_JSON, '--', ...files]);
}

/** Its exit code only tells whether findings are left. */
function assertFinished(result: ExecResult): void {
  if (parsing.readJson(result, biomeParser).documents.some(isReport)) return;
  throw fixerFailed(result.stderr.replaceAll('━', ' '));
}

export async function formatWithBiome(request: EditRequest): Promise<void> {
  // With no files, it would take the whole project.
  if (request.files.length === 0) return;
  const options = optionsFor(request.args).filter(
    (option) => request.args[0] === 'format' || SHARED_WITH_FORMAT.test(option),
  );
  assertFinished(await write('format', options, request));
}

export async function fixWithBiome(request: FixRequest): Promise<void> {
  const { root, folder, files, diagnostics } = request;
  const fixable = diagnostics.filter(({ code }) => FIXABLE.test(code));
  const byFile = groupBy(fixable, ({ file }) => resolve(root, file));
  const codesIn = (file: string): string =>
    [...new Set(byFile.get(resolve(folder, file))?.map(({ code }) => code))].sort().join(' ');
  // `--only` also turns a rule on, so each file gets just the rules that were reported in it.
  for (const [codes, group] of groupBy(files, codesIn)) {
    if (codes === 'format') await formatWithBiome({ ...request, files: group });
    else if (codes !== '') await fixRules(codes.split(' '), { ...request, files: group });
  }
}

async function fixRules(codes: readonly string[], request: EditRequest): Promise<void> {
  const subcommand = request.args[0] === 'lint' ? 'lint' : 'check';
  const options = optionsFor(request.args);
  const only = codes.filter((code) => code !== 'format').map((code) => `--only=${code.replace(/^\w+\//, '')}`);
  const result = await write(subcommand, [...options, ...only], request);
  if (!LACKS_ONLY.test(result.stderr)) return assertFinished(result);

  // An older `check` can only be told to leave out the whole linter.
  const lints = codes.some((code) => code.startsWith('lint/'));
  const broader = lints ? options : [...argv.without(options, ['--linter-enabled']), '--linter-enabled=false'];
  assertFinished(await write(subcommand, broader, request));
}
