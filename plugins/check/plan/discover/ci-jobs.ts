// The jobs of GitHub Actions, GitLab CI and CircleCI, in one form.
import { join } from 'node:path';
import glob from 'fast-glob';
import {
  type CiJob,
  isMap,
  type Json,
  type JsonMap,
  keysIn,
  mapsIn,
  textAt,
  textsIn,
  valueAt,
} from '../../../../sdk/index.js';
import { yamlOf } from '../packages.js';

/** A workflow that none of these starts is no gate for a change. */
const TRIGGERS = ['push', 'pull_request', 'merge_group', 'workflow_call'];

const DEEPEST_EXTENDS = 4;

const namedMaps = (value: Json | undefined): [string, JsonMap][] =>
  Object.entries(isMap(value) ? value : {}).filter((entry): entry is [string, JsonMap] => isMap(entry[1]));

/** The variables whose values are written out. The others are secrets, or are the service's own. */
function fixedVariables(...sections: (Json | undefined)[]): Record<string, string> {
  const entries = sections.filter(isMap).flatMap((section) => Object.entries(section));
  return Object.fromEntries(
    entries.flatMap(([name, value]) =>
      typeof value === 'object' || String(value).includes('$') ? [] : [[name, String(value)]],
    ),
  );
}

function githubJobs(file: string, workflow: Json | undefined): CiJob[] {
  const on = valueAt(workflow, 'on');
  if (![...textsIn(on), ...keysIn(on)].some((event) => TRIGGERS.includes(event))) return [];
  return namedMaps(valueAt(workflow, 'jobs')).flatMap(([name, job]) => {
    if (/^windows/.test(textAt(job, 'runs-on')) || job['continue-on-error'] === true) return [];
    const setting = (step: JsonMap, key: string): string =>
      textAt(step, key) || textAt(job, 'defaults', 'run', key) || textAt(workflow, 'defaults', 'run', key);
    const steps = mapsIn(job.steps).filter((step) => step['continue-on-error'] !== true);
    const commands = steps
      .filter((step) => textAt(step, 'run') && /^(bash|sh|$)/.test(setting(step, 'shell')))
      .map((step) => ({
        run: textAt(step, 'run'),
        folder: setting(step, 'working-directory'),
        isConditional: 'if' in step,
        env: fixedVariables(valueAt(workflow, 'env'), job.env, step.env),
      }));
    return { file, name, commands, uses: [job, ...steps].flatMap(({ uses }) => textsIn(uses)) };
  });
}

function gitlabJobs(file: string, config: Json | undefined): CiJob[] {
  const extended = (name: string, trail: readonly string[] = []): JsonMap => {
    const own = valueAt(config, name);
    if (!isMap(own) || trail.includes(name) || trail.length > DEEPEST_EXTENDS) return {};
    return Object.assign({}, ...textsIn(own.extends).map((base) => extended(base, [...trail, name])), own);
  };
  return namedMaps(config).flatMap(([name]) => {
    const job = extended(name);
    const lines = [job.script ?? []].flat().flatMap(textsIn);
    if (name.startsWith('.') || lines.length === 0 || job.allow_failure === true || job.when === 'manual') return [];
    // Its lines share one shell, so a `cd` before the script holds in it.
    const run = [...textsIn(job.before_script).filter((line) => /^cd \S+$/.test(line)), ...lines].join('\n');
    const env = fixedVariables(valueAt(config, 'variables'), job.variables);
    return { file, name: `${textAt(job, 'stage')} ${name}`.trim(), commands: [{ run, folder: '', env }], uses: [] };
  });
}

function circleJobs(file: string, config: Json | undefined): CiJob[] {
  return namedMaps(valueAt(config, 'jobs')).map(([name, job]) => {
    const commands = mapsIn(job.steps).map((step) => ({
      run: textAt(step, 'run') || textAt(step, 'run', 'command'),
      folder: textAt(step, 'run', 'working_directory'),
      env: fixedVariables(job.environment, valueAt(step, 'run', 'environment')),
    }));
    return { file, name, commands: commands.filter(({ run }) => run !== ''), uses: [] };
  });
}

const SERVICES = {
  '.github/workflows/*.{yml,yaml}': githubJobs,
  '.gitlab-ci.yml': gitlabJobs,
  '.circleci/config.yml': circleJobs,
};

export function ciJobs(root: string): CiJob[] {
  return Object.entries(SERVICES).flatMap(([pattern, read]) =>
    glob
      .sync(pattern, { cwd: root, suppressErrors: true })
      .sort()
      .flatMap((file) => read(file, yamlOf(join(root, file)))),
  );
}
