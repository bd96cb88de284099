import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type CiJob, groupBy, isAmong, matching, type Survey, setup } from '../../../sdk/index.js';
import type { Terms } from '../terms-schema.js';
import { CommandTrace } from './command-trace.js';

/** What the checks are made of. Paths are relative to the project's root. */
export interface Traced {
  /** The scripts that they run, and the config files that those and other configs name. */
  readonly files: readonly string[];
  /** The nearest package.json, and the scripts in it that they run or would run if there were one of that name. */
  readonly manifest: string;
  readonly scripts: readonly string[];
  /** The scripts and tasks that they run in other packages, by manifest. A watch that an earlier version began has none. */
  readonly elsewhere?: Readonly<Record<string, readonly string[]>>;
  /** By CI file, globs of the keys of the jobs that run them. An earlier version's watch has none. */
  readonly keys?: Readonly<Record<string, readonly string[]>>;
  /** The words in their commands that are installed programs. */
  readonly programs: readonly string[];
}

export function traceChecks(folder: string, survey: Survey, all: readonly string[], terms: Terms): Traced {
  const root = realpathSync(folder);
  const trace = new CommandTrace(root, survey, terms);
  return setup.readingOnce(() => {
    for (const { command, cwd } of survey.commandsOf(terms.checks)) trace.follow(command, resolve(root, cwd));
    const files = new Set(trace.files);
    const named = [...files].map((file) => relative(root, file));
    for (const link of Object.values(terms.check_links)) {
      const configs = new Set(
        [...all, ...named].filter((path) => isAmong(path, link.files)).map((path) => resolve(root, path)),
      );
      for (const config of configs) {
        for (const target of Array.from(matching.all(setup.textOf(config), link.pattern), matching.captured)) {
          const linked = placesFor(target, dirname(config), link.suffixes).find((file) => trace.isTraceable(file));
          if (linked) for (const set of [configs, files]) set.add(linked);
        }
      }
    }
    const elsewhere = [...trace.scripts].filter(([file]) => file !== trace.manifest);
    return {
      files: [...files].map((file) => relative(root, file)),
      manifest: relative(root, trace.manifest),
      scripts: [...(trace.scripts.get(trace.manifest) ?? [])],
      elsewhere: Object.fromEntries(elsewhere.map(([file, names]) => [relative(root, file), [...names]])),
      keys: ciKeys(root, survey, trace, terms.check_commands.ci_keys ?? []),
      programs: [...new Set([...trace.words].map((word) => basename(word)))].filter(
        (word) => setup.locateTool(root, word) !== null,
      ),
    };
  });
}

/** The keys of the CI jobs that do some of what the checks do. */
function ciKeys(root: string, survey: Survey, trace: CommandTrace, keys: readonly string[]): Record<string, string[]> {
  const jobs = (keys.length === 0 ? [] : survey.ciJobs()).filter(({ commands }) =>
    commands.some(({ run, folder }) => trace.overlaps(run, resolve(root, folder))),
  );
  const globsOf = ({ name }: CiJob): string[] => {
    // GitLab's jobs are named with their stage in front.
    const job = name.slice(name.lastIndexOf(' ') + 1).replace(/[^\w-]/g, '?');
    return keys.map((key) => `{,jobs.,* }${job}.${key}`);
  };
  return Object.fromEntries(
    [...groupBy(jobs, ({ file }) => file)].map(([file, some]) => [file, some.flatMap(globsOf)]),
  );
}

function placesFor(target: string, folder: string, suffixes: readonly string[]): string[] {
  const packages = target.startsWith('.')
    ? []
    : setup.foldersUpToRepository(folder).map((one) => join(one, 'node_modules'));
  return [folder, ...packages].flatMap((base) => ['', ...suffixes].map((suffix) => resolve(base, target + suffix)));
}
