// Works out what a project checks, from its files alone.
import { join, relative } from 'node:path';
import micromatch from 'micromatch';
import { groupBy, setup } from '../../../../sdk/index.js';
import { isConfiguredFor, type Known } from '../../sources.js';
import type { Job, Plan, Rules } from '../job.js';
import { jobsFor } from '../jobs-for.js';
import { packagesOf } from '../packages.js';
import { followerOf } from '../runners/index.js';
import { idOf, jobOf, makesFiles, type Step } from '../step.js';
import { detectTestCommand, scriptCommand } from '../test-command.js';
import { ciEntries } from './ci.js';
import { configuredEntries, formatterSteps } from './configured.js';
import { hookEntries } from './pre-commit.js';
import { packageEntries, scriptEntries, taskEntries } from './scripts-and-targets.js';
import { REFUSALS, Selection } from './selection.js';

export function discover(known: Known, rules: Rules): Plan {
  return setup.readingOnce(() => planOf(known, rules));
}

function planOf(known: Known, rules: Rules): Plan {
  const { root, tools, config } = known;
  const follower = followerOf(tools, rules.vocabulary, true);
  const isSkipped = rules.skip_folders.map((glob) => micromatch.matcher(glob));
  const packages = packagesOf(root).filter(
    ({ folder }) => !isSkipped.some((matches) => matches(relative(root, folder))),
  );
  const [ci, hooks] = [ciEntries(root, follower), hookEntries(root, rules.hooks, follower)];
  const fromRoot = [...scriptEntries(root, root, follower), ...taskEntries(root, follower), ...ci.entries];
  const entries = [...fromRoot, ...packageEntries(root, packages, fromRoot, follower), ...hooks.entries];

  // With no checker's config and no `checks` to go by, the usual scripts are the project's checks, its build among them.
  const hasConfig =
    Object.keys(config).length > 0 || tools.some((tool) => tool.role === 'checker' && isConfiguredFor(tool, root));
  const namesChecks = (script: string): boolean =>
    rules.naming_scripts.includes(script) && follower.roles.ofName(script) !== 'test';
  const usual = hasConfig
    ? []
    : fromRoot.filter(({ origin, steps }) => origin === 'script' && namesChecks(steps[0]?.trail[0]?.name ?? ''));
  const wanted = new Set(usual.flatMap(({ steps }) => steps.filter(({ role }) => role === 'build')));

  const bare = packages.filter(
    ({ language, standsAlone, dependencies, folder }) =>
      language === 'javascript' &&
      standsAlone &&
      dependencies.length > 0 &&
      !setup.hasAny(folder, ['node_modules', '.pnp.cjs']),
  );
  const selection = new Selection(known, follower, {
    skip: rules.skip,
    bare: bare.map(({ folder }) => folder),
    wanted,
  });
  selection.considerAll(entries);
  const configured = configuredEntries(root, packages, selection.accountedFor, selection.builds, tools);
  for (const entry of configured.entries) selection.consider(entry, true);

  const unsafe = new Set(
    entries
      .flatMap(({ steps }) => steps)
      .flatMap(({ role, trail }) => (role === 'never' ? trail.map(({ command }) => command) : [])),
  );
  const chosen = [...selection.chosen.values()].map(({ step, entry: { via } }) => ({
    step,
    via,
    source: sourceOf(step, root, namesChecks, unsafe),
  }));
  const jobs = withPrerequisites(chosen, root);
  const place = (source: string): number => tools.findIndex(({ name }) => name === source) + 1 || tools.length + 1;
  const found = chosen.map(({ source }) => source).sort((a, b) => place(a) - place(b));

  const named = jobsFor(Object.keys(config), {
    ...known,
    plan: { sources: [], jobs: [], vocabulary: rules.vocabulary },
  });
  const tests = 'test' in config || named.some(({ role }) => role === 'test') ? null : detectTestCommand(root, tools);
  const leftOut = [
    ...(tests ? [{ what: tests, ...REFUSALS.test }] : []),
    ...selection.leftOut(new Set([...jobs, ...named].map(({ id }) => id)), tests !== null || 'test' in config),
    ...ci.leftOut,
    ...hooks.leftOut,
    ...configured.leftOut,
  ].sort((a, b) => Number(a.kind === 'other' && !a.barred) - Number(b.kind === 'other' && !b.barred));
  const formatters = formatterSteps(
    [root, ...packages.map(({ folder }) => folder)],
    entries.flatMap(({ steps }) => steps),
    tools,
  );
  return {
    sources: [...new Set([...found, ...Object.keys(config)])],
    jobs,
    formatters: formatters.map((step) => ({
      ...jobOf(step, root, { source: '', via: '' }, false),
      needs: [],
      after: [],
    })),
    left_out: [...groupBy(leftOut, ({ what }) => what).values()].flatMap((alike) => alike.slice(0, 1)),
    vocabulary: rules.vocabulary,
  };
}

/**
 * A check's name is part of what its errors are known by in blockers, so it must not change: the tool's, where the root
 * has its config; else that of one of the usual scripts, if one runs it; else the tool's, or the command's.
 * A script that leads to something `unsafe` gives its name to none, since a check that is named runs in full.
 */
function sourceOf(
  { tool, trail, command, folder }: Step,
  root: string,
  namesChecks: (script: string) => boolean,
  unsafe: ReadonlySet<string>,
): string {
  const safe = trail.filter((hop) => !unsafe.has(hop.command));
  const script = safe.find(({ name, file }) => file === join(root, 'package.json') && namesChecks(name));
  if (tool && (!script || isConfiguredFor(tool, root))) return tool.name;
  const nearest = safe.findLast((hop) => hop.folder === root) ?? safe[0];
  const own = `${folder === root ? '' : `cd ${relative(root, folder)} && `}${command.replace(/^set -e\n/, '').split('\n', 1)[0]}`;
  return (script && scriptCommand(root, script.name)) ?? nearest?.command ?? own;
}

/** Adds the builds that the chosen steps come after. Whatever else stood before them in a script is not run. */
function withPrerequisites(chosen: readonly (Pick<Job, 'source' | 'via'> & { step: Step })[], root: string): Job[] {
  const all = new Map(chosen.map((one) => [idOf(one.step, root), one]));
  const needed = new Set<string>();
  for (const { step, via } of all.values()) {
    for (const before of [...step.needs, ...step.after].filter((one) => one.role !== 'never' && makesFiles(one))) {
      const id = idOf(before, root);
      needed.add(id);
      if (!all.has(id)) all.set(id, { step: before, source: '', via });
    }
  }
  return [...all].map(([id, { step, ...naming }]) => {
    const job = jobOf(step, root, naming, needed.has(id));
    return { ...job, needs: job.needs.filter((one) => all.has(one)), after: job.after.filter((one) => all.has(one)) };
  });
}
