import { realpathSync } from 'node:fs';
import {
  argv,
  type Diagnostic,
  defineAction,
  diagnosticsSchema,
  durationSchema,
  FixbookError,
  flag,
  inputOf,
  NOTHING,
  nothingChecked,
  texts,
  toMilliseconds,
  wording,
} from '../../sdk/index.js';
import { isOutside, projectRelative } from './identity/to-diagnostics.js';
import { type CheckResult, earlierSchema, type Measurement, measurementSchema } from './measure/results.js';
import { planSchema } from './plan/job.js';
import { knownTo, sourceNames } from './sources.js';

export const runAction = defineAction({
  description: 'Runs checks and reports their diagnostics. A check that was named and could not run is an error.',
  effect: 'measure',
  input: inputOf(
    {
      sources: texts(
        "Names from the config's `checks` or from `plan`, tools such as tsc, or commands. `+` joins them.",
      ),
      plan: planSchema,
      paths: texts('Check only these files and folders.'),
      baseline: {
        ...diagnosticsSchema,
        description: 'An earlier measurement. Those that persist keep its fingerprints.',
      },
      earlier: earlierSchema,
      list_tests: flag("False leaves `tests` empty, which keeps the journal small. Each job's `test_record` has them."),
      timeout: { ...durationSchema, default: '10m', description: 'The time allowed to each job, such as 90s or 10m.' },
    },
    ['sources'],
  ),
  output: measurementSchema,
  claims: () => NOTHING,
  effectOf({ sources, plan, baseline }, context) {
    // A dry run's first measurement is real, and leaves out the jobs that write.
    if (context.dryRun && !baseline) return 'measure';
    const known = knownTo(context);
    const onlyReads = (name: string): boolean =>
      !Object.hasOwn(known.config, name) &&
      known.tools.some((tool) => tool.name === name && tool.role !== 'test-runner');
    const names = sourceNames(sources, known, plan?.sources);
    return names.every(onlyReads) && !plan?.jobs.some(({ writes }) => writes) ? 'measure' : 'write';
  },
  describe: ({ sources }) => `run ${sources.join(', ')}`,
  doing: ({ sources }) => `Running ${wording.nameSome(sources, 4) || 'the checks'}`,
  standIn: ({ sources, baseline }) => assumedResult(sources, baseline),
  async run(input, context) {
    const { sources: entries, plan, paths = [], baseline, earlier, list_tests: listsTests = true, timeout } = input;
    const known = knownTo(context);
    const sources = sourceNames(entries, known, plan?.sources);
    if (sources.length === 0)
      throw nothingChecked(
        'There is no check to run.',
        'Name a tool such as tsc or ruff, or a command such as `npm test`.',
      );
    const { measure } = await import('./measure/index.js');
    const { measurement } = await measure(
      { sources, plan, baseline, earlier },
      {
        ...known,
        place: context,
        paths: paths.map((path) => inProject(path, context.root)),
        timeoutMs: toMilliseconds(timeout),
        isFirst: !baseline,
        isDryRun: context.dryRun,
      },
    );
    return listsTests ? measurement : { ...measurement, tests: [] };
  },
});

function inProject(path: string, root: string): string {
  const inside = projectRelative(root, realpathSync(root), path) || '.';
  if (!isOutside(inside)) return argv.path(inside);
  throw new FixbookError('outside-project', `"${path}" is outside the project.`, {
    hint: `Give a path inside ${root}.`,
  });
}

/** Where a scenario does not say, a first measurement finds something and a later one finds it fixed. */
function assumedResult(sources: readonly string[], baseline: Diagnostic[] | undefined): Measurement {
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
  const checks = sources.map((source, index): CheckResult => {
    const failing = !baseline && index === 0;
    return {
      source,
      command: source,
      status: failing ? 'findings' : 'clean',
      exit_code: failing ? 1 : 0,
      seconds: 0,
      evidence: 'complete',
      reason: '',
    };
  });
  const diagnostics = baseline ? [] : [placeholder];
  return {
    clean: diagnostics.length === 0,
    diagnostics,
    checks,
    jobs: [],
    tests: [],
    fixed: baseline ?? [],
    introduced: [],
    persisting: [],
  };
}
