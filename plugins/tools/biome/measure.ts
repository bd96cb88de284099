import {
  argv,
  type Finding,
  isError,
  type MeasureRequest,
  nothingChecked,
  numberAt,
  parsing,
  type Report,
  reportOf,
} from '../../../sdk/index.js';
import { AS_JSON, readCall } from './call.js';
import { biomeParser, CONFIG_FILE, isReport } from './parser.js';

const STOPPED_BY_CONFIG = /^(\S.* )?configuration ━/m;

export async function measureWithBiome({ args, shown, run }: MeasureRequest): Promise<Report> {
  const { subcommand, options, paths } = readCall(args);
  const result = await run([subcommand, ...options, ...AS_JSON, '--', ...paths]);
  const output = parsing.readJson(result, biomeParser);
  const report = output.documents.find(isReport);
  if (report === undefined) {
    const errors = STOPPED_BY_CONFIG.test(result.stderr) ? output.findings.filter(isError) : [];
    const findings = errors.map((error): Finding => ({ ...error, kind: 'config' }));
    return reportOf('biome', shown, result, { findings, finished: false });
  }

  /** Biome 2 checks its own config whatever that includes, and its JSON only counts the files. */
  async function sawOnlyConfig(): Promise<boolean> {
    const { stdout, stderr } = await run([subcommand, ...options, '--verbose', '--colors=off', '--', ...paths]);
    return CONFIG_FILE.test(/Files processed:\s+- (.*)/.exec(stdout + stderr)?.[1] ?? '');
  }

  // What it says of its config is in the report, and on stderr as well.
  const findings = biomeParser.json(report);
  const checked = numberAt(report, 'summary', 'unchanged');
  const mayBeConfig = checked === 1 && !paths.some((path) => /\w\.\w+$/.test(path));
  if (!findings.some(isError) && (checked === 0 || (mayBeConfig && (await sawOnlyConfig())))) {
    throw nothingChecked('biome found no files to check.', 'Check the paths, and `files.includes` in its config.');
  }
  return {
    ...reportOf('biome', shown, result, { findings, finished: result.ok || result.exitCode === 1 }),
    failsOnWarnings: argv.has(args, '--error-on-warnings'),
  };
}
