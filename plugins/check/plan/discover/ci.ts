import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Follower } from '../follow.js';
import type { LeftOut } from '../job.js';
import { namesIn } from '../roles.js';
import { commandsIn, valuesOf } from '../shell.js';
import { makesFiles, type Step } from '../step.js';
import { ciJobs } from './ci-jobs.js';
import type { Entry, Found } from './entry.js';

const NEEDS_THE_SERVICE = /\$\{\{|<< *(parameters|pipeline)\.|\$\{?(GITHUB|RUNNER|CI|CIRCLE)_/;

export function ciEntries(root: string, follower: Follower): Found {
  const entries: Entry[] = [];
  const leftOut: LeftOut[] = [];
  for (const { file, name, commands, uses } of ciJobs(root)) {
    if (follower.roles.ofName(basename(file), name) === 'never') continue;
    const builds: Step[] = [];
    for (const { run, folder, env } of commands) {
      const scope = { folder: resolve(root, folder), env: {}, ambient: env, trail: [] };
      // Lines that need the service are left out one by one, so that they do not take the others with them.
      const lines = run
        .replace(/\\\n\s*/g, ' ')
        .trim()
        .split('\n');
      const isUsable = (line: string): boolean => !NEEDS_THE_SERVICE.test(line) && existsSync(scope.folder);
      const usable =
        lines.every(isUsable) || !/^[ \t]*(if|for|while|case|cd)\b/m.test(run) ? lines.filter(isUsable) : [];
      for (const line of lines.filter((one) => !usable.includes(one))) {
        const isCheck = follower
          .text(line.replace(/\$\{\{[^}]*\}\}/g, 'X'), { ...scope, folder: root })
          .some(({ role }) => role === 'check');
        if (isCheck)
          leftOut.push({
            what: line.trim(),
            kind: 'check',
            barred: false,
            why: `In ${file} it takes values that only the CI service has.`,
          });
      }
      const steps = follower.text(usable.join('\n'), scope, true);
      for (const { role, command } of steps) {
        const saysCheck = commandsIn(command).some(
          (words) => follower.roles.ofName(...namesIn(valuesOf(words)).rest) === 'check',
        );
        if (role === 'other' && saysCheck)
          leftOut.push({
            what: command,
            kind: 'check',
            barred: false,
            why: `Only ${file} runs it, and it may need what CI sets up.`,
          });
      }
      // A job's earlier scripts are how it says what must be built first. Its other commands set up its machine.
      const scripted = steps.filter(({ trail }) => trail[0]?.file.endsWith('package.json'));
      for (const step of scripted) for (const build of builds) step.after.add(build);
      builds.push(...scripted.filter(makesFiles));
      entries.push({ via: file, origin: 'ci', steps });
    }
    for (const what of uses
      .map((one) => one.replace(/@.*/, ''))
      .filter((one) => follower.roles.ofName(one) === 'check'))
      leftOut.push({
        what,
        kind: 'check',
        barred: false,
        why: `In ${file} it is an action, which only the CI service runs.`,
      });
  }
  return { entries, leftOut };
}
