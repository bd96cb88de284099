// Which of the steps that a project runs are its checks.
import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import micromatch from 'micromatch';
import { disk, setup, shell } from '../../../../sdk/index.js';
import type { Known } from '../../sources.js';
import type { Follower } from '../follow.js';
import { type LeftOut, labelOf } from '../job.js';
import { namesIn } from '../roles.js';
import { idOf, type Step } from '../step.js';
import type { Entry } from './entry.js';

type Refusal = Omit<LeftOut, 'what'>;

const because = (why: string, kind: LeftOut['kind'] = 'other', barred = false): Refusal => ({ kind, barred, why });

export const REFUSALS: Readonly<Record<Exclude<Step['role'], 'check'>, Refusal>> = {
  test: because('Tests run only when they are named, as under `checks` in the config.', 'test'),
  build: because('It builds, and no check needs that. To run it too, name it under `checks` in the config.'),
  never: because('It may deploy, install, rewrite files or never end.', 'other', true),
  other: because('Nothing says that it is a check.'),
};

/** A script with several reasons to be left out is listed with the weightiest. */
const weightOf = ({ kind, barred }: Refusal): number => ['other', 'test', 'check'].indexOf(kind) * 2 + Number(barred);

export interface Exceptions {
  /** The policy's globs. */
  readonly skip: readonly string[];
  /** The folders of side projects, such as `docs/`, that have not been installed. */
  readonly bare: readonly string[];
  /** Builds that count as checks. */
  readonly wanted: ReadonlySet<Step>;
}

export class Selection {
  /** By the id of its job. */
  readonly chosen = new Map<string, { readonly step: Step; readonly entry: Entry }>();
  /** Calls that check on the way to a build, each as an entry. They count only where nothing else runs the tool. */
  readonly builds: Entry[] = [];
  /** What a config alone is no reason to run again: the chosen steps, and those that the policy skips. */
  readonly accountedFor: Step[] = [];
  readonly #runOutsideHooks = new Set<string>();
  /** A tool's name and a folder, for each chosen call that does not rewrite. */
  readonly #plainChecks = new Set<string>();
  readonly #refused: { readonly step: Step; readonly entry: Entry; readonly refusal: Refusal }[] = [];

  constructor(
    private readonly known: Known,
    private readonly follower: Follower,
    private readonly exceptions: Exceptions,
  ) {}

  /** Calls that rewrite come last, since they count only where the project has no plain check by that tool. */
  considerAll(entries: readonly Entry[]): void {
    for (const rewrites of [false, true]) {
      const isDue = ({ use }: Step): boolean => (use === 'rewrites') === rewrites;
      for (const entry of entries) this.consider(entry, false, entry.steps.filter(isDue));
    }
  }

  consider(entry: Entry, takesBuilds: boolean, steps = entry.steps): void {
    for (const step of steps) {
      const id = idOf(step, this.known.root);
      const isBuild = step.role === 'check' && step.use === 'builds' && !takesBuilds && !this.#isNamedCheck(step);
      const refusal = isBuild ? REFUSALS.build : this.#refusalOf(step, entry);
      const same = this.chosen.get(id)?.step;
      if (isBuild) this.builds.push({ ...entry, steps: [step] });
      else if (!refusal || this.#isSkipped(step, entry)) this.accountedFor.push(step);
      if (refusal) this.#refused.push({ step, entry, refusal });
      else if (!same) this.#choose(id, step, entry);
      else if (entry.origin === 'ci') for (const build of step.after) same.after.add(build);
    }
  }

  /**
   * A script that is left out whole is named, and else each of its commands that is. Beyond the root's own scripts, only
   * checks are listed, and tests unless the project `hasTests` by a command that stands for them.
   */
  leftOut(running: ReadonlySet<string>, hasTests: boolean): LeftOut[] {
    const { root } = this.known;
    const seen = new Set(running);
    return this.#refused
      .toSorted((a, b) => weightOf(b.refusal) - weightOf(a.refusal))
      .flatMap(({ step, entry: { origin, via, steps }, refusal }) => {
        const isOwn = origin === 'script' || origin === 'task';
        const isListed = isOwn || refusal.kind === 'check' || (refusal.kind === 'test' && !hasTests);
        if (!isListed || (seen.has(idOf(step, root)) && !refusal.barred) || running.has(idOf(step, root))) return [];
        seen.add(idOf(step, root));
        const isWhole =
          isOwn &&
          (refusal.kind === 'test' || !steps.some((one) => one.role === 'check' && running.has(idOf(one, root))));
        const label = labelOf({
          command: step.command.replace(/\s+/g, ' '),
          folder: relative(root, step.folder) || '.',
        });
        return [{ what: isWhole ? via : label, ...refusal }];
      });
  }

  #choose(id: string, step: Step, entry: Entry): void {
    this.chosen.set(id, { step, entry });
    if (step.tool && entry.origin !== 'hook') this.#runOutsideHooks.add(step.tool.name);
    if (step.tool && step.use !== 'rewrites') this.#plainChecks.add(`${step.tool.name} ${step.folder}`);
  }

  #isNamedCheck({ trail }: Step): boolean {
    return trail.some(({ name }) => this.follower.roles.ofName(name) === 'check');
  }

  #isSkipped({ tool, command, trail }: Step, { via }: Entry): boolean {
    const names = [tool?.name ?? command, command, via, ...trail.flatMap((hop) => [hop.name, hop.command])];
    return this.exceptions.skip.some(
      (pattern) => pattern !== '' && names.some((name) => micromatch.isMatch(name, pattern, { bash: true, dot: true })),
    );
  }

  #refusalOf(step: Step, entry: Entry): Refusal | undefined {
    const { tool, use, folder, trail } = step;
    const role = this.exceptions.wanted.has(step) ? 'check' : step.role;
    const { origin, via } = entry;
    const { roles } = this.follower;
    const names = trail.map(({ name }) => name);
    if (role === 'never' && roles.ofName(...names) !== 'never' && roles.ofName(...names.slice(-1)) === 'check')
      return { ...REFUSALS.never, kind: 'check' };
    // The project's own build can fail too, so a result says that it was not run.
    if (role === 'build' && origin !== 'package script' && names[0] === 'build')
      return { ...REFUSALS.build, kind: 'check' };
    if (role !== 'check') return REFUSALS[role];
    if (tool && Object.hasOwn(this.known.config, tool.name))
      return because(`The config's \`checks.${tool.name}\` takes its place.`);
    if (this.#isSkipped(step, entry)) return because('The policy skips it.', 'check', true);

    if (origin === 'hook' && tool && this.#runOutsideHooks.has(tool.name))
      return because('The project runs that tool in another way too.');
    if (
      use === 'rewrites' &&
      origin !== 'hook' &&
      (!this.#isNamedCheck(step) || this.#plainChecks.has(`${tool?.name} ${folder}`))
    )
      return because('It rewrites files.', 'other', true);

    if (this.exceptions.bare.some((one) => disk.contains(one, folder)))
      return because("Its package's dependencies are not installed.", 'check');
    // CI and pre-commit install their own tools, and a package's config may be left over, so these may well be missing.
    const isOptional =
      origin === 'hook' ||
      (origin === 'ci' && trail.length === 0) ||
      (origin === 'config' && folder !== this.known.root);
    const missing = isOptional
      ? programsOf(step).find((name) => !setup.locateTool(folder, name) && !existsSync(resolve(folder, name)))
      : undefined;
    return missing === undefined
      ? undefined
      : because(`Only ${via} asks for it, and ${missing} is not installed.`, 'check');
  }
}

function programsOf({ tool, launch, command }: Step): string[] {
  if (tool) return launch.program.slice(0, 1).concat(launch.program.at(-2) === '-m' ? launch.program.slice(-1) : []);
  return shell
    .commandsIn(command)
    .map((words) => namesIn(shell.valuesOf(words)).program)
    .filter((name) => name !== 'set')
    .slice(0, 1);
}
