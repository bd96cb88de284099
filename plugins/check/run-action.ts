import { realpathSync } from 'node:fs';
import type { Workplace } from '../../engine/actions/action-context.js';
import { defineAction, type Shape } from '../../engine/actions/define.js';
import { durationSchema, toMilliseconds } from '../../engine/data/duration.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { type Diagnostic, diagnosticsSchema, fingerprintsSchema } from '../../sdk/diagnostic.js';
import { type Measurement, nothingChecked } from '../../sdk/report.js';
import { compare } from './identity/compare.js';
import { diagnosticMaker, isOutside, projectRelative } from './identity/to-diagnostics.js';
import { type Limits, runChecker } from './run-checker.js';
import { runCommand } from './run-command.js';
import { checksSettings, resolveSources, type Source } from './sources.js';

const checkSchema = {
  type: 'object',
  properties: {
    source: { type: 'string', description: 'The check, as it was named.' },
    command: { type: 'string', description: 'What a person would type to see the same.' },
    status: { enum: ['clean', 'findings'], description: 'Whether it gave any diagnostic.' },
    exit_code: { type: 'integer', description: 'Its exit code, or -1 when a signal ended it.' },
    seconds: { type: 'number', description: 'How long it took.' },
  },
  required: ['source', 'command', 'status', 'exit_code', 'seconds'],
  additionalProperties: false,
} as const;

const outputSchema = {
  type: 'object',
  properties: {
    clean: { type: 'boolean', description: 'Every check ran and none gave a diagnostic, not even a warning.' },
    diagnostics: { ...diagnosticsSchema, description: 'What the checks found, in the order of `sources`.' },
    checks: { type: 'array', items: checkSchema, description: 'One entry for each check.' },
    fixed: { ...diagnosticsSchema, description: 'Those of `baseline` that are gone. Empty without one.' },
    introduced: { ...fingerprintsSchema, description: 'Fingerprints that are not in `baseline`. Empty without one.' },
    persisting: { ...fingerprintsSchema, description: 'Fingerprints that are in `baseline` too. Empty without one.' },
  },
  required: ['clean', 'diagnostics', 'checks', 'fixed', 'introduced', 'persisting'],
  additionalProperties: false,
} as const;

export const runAction = defineAction({
  description: 'Runs checkers or commands and reports their diagnostics. A check that could not run is an error.',
  effect: 'measure',
  input: {
    type: 'object',
    properties: {
      sources: {
        type: 'array',
        items: { type: 'string' },
        description: "Names from the config's `checks`, tsc, eslint, ruff, ty, pyright, or commands. `+` joins them.",
      },
      paths: { type: 'array', items: { type: 'string' }, description: 'Check only these files and folders.' },
      baseline: {
        ...diagnosticsSchema,
        description: 'An earlier measurement. Those that persist keep its fingerprints.',
      },
      timeout: {
        ...durationSchema,
        default: '10m',
        description: 'The time allowed to each check, such as 90s or 10m.',
      },
    },
    required: ['sources'],
    additionalProperties: false,
  },
  output: outputSchema,
  effectOf: ({ sources }, context) =>
    resolveSources(sources, context.settings(checksSettings)).some((source) => 'command' in source)
      ? 'write'
      : 'measure',
  describe: ({ sources }) => `run ${sources.join(', ')}`,
  standIn: ({ sources, baseline }) => assumedResult(sources, baseline),
  async run({ sources: entries, paths = [], baseline, timeout }, context) {
    const sources = resolveSources(entries, context.settings(checksSettings));
    if (sources.length === 0) {
      throw nothingChecked(
        'There is no check to run.',
        'Name one: tsc, eslint, ruff, ty, pyright, or a command such as `npm test`.',
      );
    }
    const limits = { paths: paths.map((path) => asArgument(path, context.root)), timeoutMs: toMilliseconds(timeout) };
    const measurements = await measureAll(sources, limits, context);
    const measured = measurements.flatMap(({ diagnostics }) => diagnostics);
    const comparison = baseline && compare(baseline, measured);
    return {
      clean: measured.length === 0,
      diagnostics: comparison?.diagnostics ?? measured,
      checks: measurements.map(({ source, command, diagnostics, exitCode, seconds }): Shape<typeof checkSchema> => {
        return {
          source,
          command,
          status: diagnostics.length > 0 ? 'findings' : 'clean',
          exit_code: exitCode ?? -1,
          seconds,
        };
      }),
      fixed: comparison?.fixed ?? [],
      introduced: comparison?.introduced.map(({ fingerprint }) => fingerprint) ?? [],
      persisting: comparison?.persisting.map(({ fingerprint }) => fingerprint) ?? [],
    };
  },
});

/** A path inside the project, which no program can take for an option. */
function asArgument(path: string, root: string): string {
  const inside = projectRelative(root, realpathSync(root), path) || '.';
  if (!isOutside(inside)) return /^[-@]/.test(inside) ? `./${inside}` : inside;
  throw new FixbookError('outside-project', `"${path}" is outside the project.`, {
    hint: `Give a path inside ${root}.`,
  });
}

interface Checked extends Omit<Measurement, 'findings'> {
  readonly source: string;
  readonly seconds: number;
  readonly diagnostics: Diagnostic[];
}

/** Built-in checkers only read, so they run side by side. Commands may write, so each runs alone, afterwards. */
async function measureAll(sources: readonly Source[], limits: Limits, place: Workplace): Promise<Checked[]> {
  const whileUnchanged = diagnosticMaker(place.root);
  async function measure(source: Source): Promise<Checked> {
    const started = performance.now();
    const { command, exitCode, findings } = await ('checker' in source
      ? runChecker(source.checker, limits, place)
      : runCommand(source.command, limits, place));
    const seconds = Math.round(performance.now() - started) / 1000;
    const complete = 'checker' in source ? whileUnchanged : diagnosticMaker(place.root);
    const diagnostics = findings.map((finding) => complete(finding, source.name));
    return { source: source.name, command, exitCode, seconds, diagnostics };
  }

  const checkers = new Map(sources.filter((source) => 'checker' in source).map((source) => [source, measure(source)]));
  // When one fails the others are still waited for, so that none outlives this step.
  await Promise.allSettled(checkers.values());
  await Promise.all(checkers.values());
  const measurements: Checked[] = [];
  for (const source of sources)
    measurements.push(await (('checker' in source && checkers.get(source)) || measure(source)));
  return measurements;
}

/** A first measurement is assumed to find something and a later one to find it fixed, so a dry run shows a repair. */
function assumedResult(sources: readonly string[], baseline: Diagnostic[] | undefined): Shape<typeof outputSchema> {
  const placeholder: Diagnostic = {
    source: sources[0] ?? '',
    tool: 'command',
    kind: 'finding',
    severity: 'error',
    file: '',
    line: 0,
    column: 0,
    code: '',
    message: 'A placeholder error: the check was not run.',
    suggestion: '',
    fingerprint: 'placeholder',
  };
  const checks = sources.map((source, index): Shape<typeof checkSchema> => {
    const failing = !baseline && index === 0;
    return { source, command: source, status: failing ? 'findings' : 'clean', exit_code: failing ? 1 : 0, seconds: 0 };
  });
  const diagnostics = baseline ? [] : [placeholder];
  return {
    clean: diagnostics.length === 0,
    diagnostics,
    checks,
    fixed: baseline ?? [],
    introduced: [],
    persisting: [],
  };
}
