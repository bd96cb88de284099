import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { shell } from '../../../../sdk/index.js';
import type { Runner } from '../follow.js';
import { type Scope, withAssignments } from '../scope.js';
import { Sequence, type Step } from '../step.js';
import { type Makefile, readMakefile } from './makefile.js';
import { readOptions } from './options.js';

/** Every recipe that a target may lead to, as near to shell text as it can be had. */
function recipesBehind({ rules, expand }: Makefile, target: string): string {
  const targets = new Set([target]);
  for (const name of targets)
    for (const other of rules.get(name)?.prerequisites ?? []) if (rules.has(other)) targets.add(other);
  // Each target's name is kept for what it says. With -n it is not followed again.
  const lines = [...targets].flatMap((name) => [`make -n ${name}`, ...(rules.get(name)?.recipe ?? [])]);
  return ['set -e', ...lines.map((line) => (expand(line, target) ?? line).replace(/^[@+\s-]+/, ''))].join('\n');
}

export const make: Runner = ([, ...args], scope, follower) => {
  const options = readOptions(
    args.filter(({ value }) => !/^-j\d*$/.test(value)),
    {
      flags: ['-s', '--silent', '-k', '--keep-going', '--no-print-directory', '--jobs'],
      valued: ['-C', '--directory'],
    },
  );
  if (!options) return null;
  const folder = resolve(scope.folder, ...options.values('-C', '--directory'));
  const assignments = options.words.filter((word) => word.includes('='));
  const outer = withAssignments(scope, assignments);
  const makefile = readMakefile(folder, outer.env);
  if (!makefile) return null;
  const { file, rules, exported, expand } = makefile;
  const phony = rules.get('.PHONY')?.prerequisites ?? [];
  const made = new Map<string, Step[]>();

  function stepsFor(targets: readonly string[], from: Scope): Sequence {
    const [sequence, seen] = [new Sequence(), new Set<Step>()];
    for (const target of targets) {
      const found = made.get(target) ?? visit(target, from);
      sequence.add(found.filter((step) => !seen.has(step) && seen.add(step)));
      made.set(target, found);
    }
    return sequence;
  }

  function visit(target: string, from: Scope): Step[] {
    const rule = rules.get(target);
    const isThere = existsSync(resolve(folder, target)) && !phony.includes(target);
    if (!rule && isThere) return [];
    const command = shell.quote(['make', target, ...assignments]);
    const hop = { name: target, command, folder, file };
    const inner = follower.enter({ ...from, ambient: { ...from.ambient, ...exported } }, hop);
    const lines = rule?.recipe.map((line) => expand(line, target)) ?? [];
    // Only make knows whether a file is up to date.
    const isFile = isThere || (/[./]/.test(target) && !phony.includes(target));
    if (!inner || !rule || rule.isUncertain || !exported || isFile || !lines.every((line) => line !== null)) {
      const inside = { ...from, folder, trail: [...from.trail, hop] };
      return [follower.whole(command, inside, recipesBehind(makefile as Makefile, target))];
    }
    const sequence = stepsFor(rule.prerequisites, inner);
    for (const line of lines) {
      const [marks = ''] = /^[@+\s-]*/.exec(line) ?? [];
      const found = follower.text(line.slice(marks.length), inner);
      if (marks.includes('-')) for (const step of found) step.launch = { ...step.launch, exit_code: 'ignored' };
      sequence.add(found);
    }
    return sequence.steps;
  }

  const named = options.words.filter((word) => !word.includes('='));
  const targets = named.length > 0 ? named : [...rules.keys()].filter((name) => !name.startsWith('.')).slice(0, 1);
  return targets.every((target) => rules.has(target)) ? stepsFor(targets, outer).steps : null;
};
