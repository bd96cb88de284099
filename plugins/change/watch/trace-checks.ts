import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { own } from '../../../engine/data/json.js';
import { foldersUpToRepository, locateTool } from '../../../sdk/locate-tool.js';
import { textOf } from '../../../sdk/project-files.js';
import type { Hop } from '../../check/plan/step.js';
import { isFile } from '../../file/path-guard.js';
import { allMatches, captured, isAmong } from '../patterns.js';
import type { Terms } from '../terms-schema.js';
import { keysOf } from '../text/config-keys.js';

/** What the checks are made of. Paths are relative to the project's root. */
export interface Traced {
  /** The scripts that they run, and the config files that those and other configs name. */
  readonly files: readonly string[];
  /** The nearest package.json, and the scripts in it that they run or would run if there were one of that name. */
  readonly manifest: string;
  readonly scripts: readonly string[];
  /** The scripts that they run in other packages, by manifest. A watch that an earlier version began has none. */
  readonly elsewhere?: Readonly<Record<string, readonly string[]>>;
  /** The words in their commands that are installed programs. */
  readonly programs: readonly string[];
}

const wordsIn = (command: string): string[] => command.match(/[^\s;&|()'"`=]+/g) ?? [];

export function traceChecks(
  folder: string,
  checks: readonly string[],
  hops: readonly Hop[],
  all: readonly string[],
  terms: Terms,
): Traced {
  const root = realpathSync(folder);
  const folders = foldersUpToRepository(root);
  const manifest = folders.map((one) => join(one, 'package.json')).find(isFile) ?? join(root, 'package.json');
  const defined = keysOf(manifest, textOf(manifest));
  const { check_commands: syntax } = terms;
  const isTraceable = (file: string): boolean =>
    isFile(file) &&
    !relative(folders.at(-1) ?? root, file).startsWith('../') &&
    !isAmong(relative(root, file), [...syntax.except]) &&
    // Tests have rules of their own, under which they can gain cases.
    !isAmong(relative(root, file), terms.test_files);

  const [commands, files, scripts] = [new Set(checks), new Set<string>(), new Set<string>()];
  const elsewhere: Record<string, string[]> = {};
  for (const { file, name } of hops) {
    const path = relative(folder, file);
    if (basename(file) === 'package.json')
      elsewhere[path] = [...(elsewhere[path] ?? []), `pre${name}`, name, `post${name}`];
    else if (isTraceable(resolve(root, path))) files.add(resolve(root, path));
  }
  // A set's iterator goes on to what is added meanwhile, and to nothing twice.
  for (const command of commands) {
    const named = [
      ...syntax.files.flatMap((pattern) => Array.from(allMatches(command, pattern), captured)),
      ...wordsIn(command).flatMap((word) => own(syntax.implied, basename(word)) ?? []),
    ];
    for (const file of named.flatMap((path) => [resolve(root, path), resolve(dirname(manifest), path)])) {
      if (!isTraceable(file)) continue;
      files.add(file);
      if (isAmong(relative(root, file), syntax.followed)) commands.add(textOf(file));
    }
    for (const name of Array.from(allMatches(command, syntax.scripts), captured).flatMap(wordsIn)) {
      if (!defined.has(`scripts.${name}`)) continue;
      for (const script of [`pre${name}`, name, `post${name}`]) {
        scripts.add(script);
        commands.add(String(defined.get(`scripts.${script}`) ?? ''));
      }
    }
  }

  const named = [...files].map((file) => relative(root, file));
  for (const link of Object.values(terms.check_links)) {
    const configs = new Set(
      [...all, ...named].filter((path) => isAmong(path, link.files)).map((path) => resolve(root, path)),
    );
    for (const config of configs) {
      for (const target of Array.from(allMatches(textOf(config), link.pattern), captured)) {
        const linked = placesFor(target, dirname(config), link.suffixes).find(isTraceable);
        if (linked) for (const set of [configs, files]) set.add(linked);
      }
    }
  }
  const words = new Set([...commands].flatMap(wordsIn).map((word) => basename(word)));
  return {
    files: [...files].map((file) => relative(root, file)),
    manifest: relative(root, manifest),
    scripts: [...scripts],
    elsewhere,
    programs: [...words].filter((word) => locateTool(root, word) !== null),
  };
}

function placesFor(target: string, folder: string, suffixes: readonly string[]): string[] {
  const packages = target.startsWith('.') ? [] : foldersUpToRepository(folder).map((one) => join(one, 'node_modules'));
  return [folder, ...packages].flatMap((base) => ['', ...suffixes].map((suffix) => resolve(base, target + suffix)));
}
