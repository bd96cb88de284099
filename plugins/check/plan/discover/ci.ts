import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { type CiJob, shell } from '../../../../sdk/index.js';
import type { Follower } from '../follow.js';
import type { LeftOut } from '../job.js';
import { namesIn } from '../roles.js';
import { makesFiles, mayRead, type Step } from '../step.js';
import { ciJobs } from './ci-jobs.js';
import type { Entry, Found } from './entry.js';

const NEEDS_THE_SERVICE = /\$\{\{|<< *(parameters|pipeline)\.|\$\{?(GITHUB|RUNNER|CI|CIRCLE)_/;

const notRun = (what: string, why: string): LeftOut => ({ what: what.trim(), kind: 'check', barred: false, why });

export function ciEntries(root: string, follower: Follower): Found {
  const { roles } = follower;
  const entries: Entry[] = [];
  const leftOut: LeftOut[] = [];
  for (const { file, name, commands, uses } of ciJobs(root)) {
    const mayDeploy = roles.ofName(basename(file), name) === 'never';
    const builds: Step[] = [];
    for (const command of commands) {
      const { steps, unusable } = follow(command, root, follower);
      leftOut.push(...unusable.map((line) => notRun(line, `In ${file} it takes values that only the CI service has.`)));
      // In a job that may deploy, even what is called a check may be about the servers.
      const taken = mayDeploy ? steps.filter(({ tool }) => tool) : steps;
      for (const step of steps) {
        const saysCheck = shell
          .commandsIn(step.command)
          .some((words) => roles.ofName(...namesIn(shell.valuesOf(words)).rest) === 'check');
        const isUnknown =
          step.role === 'other' && (saysCheck || (step.trail.length === 1 && !mayDeploy && steps.length === 1));
        if (isUnknown || (step.role === 'check' && !taken.includes(step)))
          leftOut.push(
            notRun(step.trail[0]?.command ?? step.command, `${file} runs it, but nothing shows that it only checks.`),
          );
      }
      // A job's earlier scripts are how it says what must be built first. Its other commands set up its machine.
      const scripted = mayDeploy ? [] : steps.filter(({ trail }) => trail[0]?.file.endsWith('package.json'));
      for (const step of scripted)
        for (const build of builds.filter((one) => mayRead(step, one))) step.after.add(build);
      if (!command.isConditional) builds.push(...scripted.filter(makesFiles));
      entries.push({ via: file, origin: 'ci', steps: taken });
    }
    const actions = uses.map((one) => one.replace(/@.*/, '')).filter((one) => roles.ofName(one) === 'check');
    leftOut.push(
      ...actions.map((action) => notRun(action, `In ${file} it is an action, which only the CI service runs.`)),
    );
  }
  return { entries, leftOut };
}

/** Lines that need the service are set aside one by one, so that they do not take the others with them. */
function follow(
  { run, folder, env }: CiJob['commands'][number],
  root: string,
  follower: Follower,
): { steps: Step[]; unusable: string[] } {
  const scope = { folder: resolve(root, folder), env: {}, ambient: env, trail: [] };
  const lines = run
    .replace(/\\\n\s*/g, ' ')
    .trim()
    .split('\n');
  const isUsable = (line: string): boolean => !NEEDS_THE_SERVICE.test(line) && existsSync(scope.folder);
  const canSplit = lines.every(isUsable) || !/^[ \t]*(if|for|while|case|cd)\b/m.test(run);
  const isCheck = (line: string): boolean =>
    follower
      .text(line.replace(/\$\{\{[^}]*\}\}/g, 'X'), { ...scope, folder: root })
      .some(({ role }) => role === 'check');
  return {
    steps: canSplit ? follower.text(lines.filter(isUsable).join('\n'), scope, true) : [],
    unusable: lines.filter((line) => !(canSplit && isUsable(line)) && isCheck(line)),
  };
}
