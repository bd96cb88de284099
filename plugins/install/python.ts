// Python's installers either remove nothing, or all that the user added by hand. So they are told what to remove.
import { statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import glob from 'fast-glob';
import { isMap, type Json, keysIn, setup, textAt, textsIn, valueAt } from '../../sdk/index.js';
import { meaningfulLines, parsed, type Revision } from './declared.js';
import type { Stale } from './schemas.js';

export interface Distribution {
  readonly name: string;
  readonly version: string;
  /** The path of its METADATA. */
  readonly metadata: string;
  /** As written there, without those of its extras. */
  readonly requirements: readonly string[];
  readonly installedAt: number;
}

export interface PythonProject {
  readonly folder: string;
  readonly environment: string;
  readonly revisions: readonly Revision[];
  /** All the manifests and lock files in the folder, changed or not. */
  readonly declaring: readonly string[];
  /** A package that was installed before this time is never among the dropped. */
  readonly sparedBefore: number;
}

export const nameIn = (requirement: string): string => setup.pythonName(/^\w[\w.-]*/.exec(requirement)?.[0] ?? '');
const valuesIn = (value: Json | undefined): Json[] => (isMap(value) ? Object.values(value) : []);
const isList = (path: string): boolean => path.endsWith('.txt');

export function pythonFacts(project: PythonProject): Pick<Stale, 'requirements' | 'extras' | 'dropped'> {
  const installed = distributionsIn(project.environment);
  return {
    requirements: project.revisions.flatMap((revision) => newlyRequired(revision, project.folder)),
    extras: installedExtras(project, new Set(installed.map(({ name }) => name))),
    dropped: dropped(project, installed),
  };
}

export function requirementsIn(manifest: Json | undefined): string[] {
  return [
    valueAt(manifest, 'project', 'dependencies'),
    ...valuesIn(valueAt(manifest, 'project', 'optional-dependencies')),
    ...valuesIn(valueAt(manifest, 'dependency-groups')),
  ]
    .flatMap(textsIn)
    .filter((requirement) => nameIn(requirement) !== '');
}

function namesIn(path: string, text: string): string[] {
  if (isList(path)) return meaningfulLines(text).map(nameIn);
  const document = parsed(text, '.toml');
  const locked = [valueAt(document, 'package') ?? []].flat().map((entry) => textAt(entry, 'name'));
  return [...locked, ...requirementsIn(document), ...keysIn(valueAt(document, 'tool', 'poetry', 'dependencies'))].map(
    nameIn,
  );
}

function newlyRequired({ path, before, now }: Revision, folder: string): string[] {
  if (isList(path)) return meaningfulLines(now).length > 0 ? ['-r', relative(folder, path)] : [];
  const earlier = requirementsIn(parsed(before, '.toml'));
  return requirementsIn(parsed(now, '.toml')).filter((requirement) => !earlier.includes(requirement));
}

/** No installer records them, so an extra counts when all that it has listed throughout is there. */
function installedExtras({ folder, revisions }: PythonProject, installed: ReadonlySet<string>): string[] {
  const manifest = join(folder, 'pyproject.toml');
  const extrasIn = (text: string): Json | undefined =>
    valueAt(parsed(text, '.toml'), 'project', 'optional-dependencies');
  const now = extrasIn(setup.textOf(manifest));
  const before = extrasIn(revisions.find(({ path }) => path === manifest)?.before ?? setup.textOf(manifest));
  return keysIn(now).filter((extra) => {
    const [earlier = [], later = []] = [before, now].map((extras) => textsIn(valueAt(extras, extra)).map(nameIn));
    const kept = later.filter((name) => earlier.includes(name));
    return /^\w[\w.-]*$/.test(extra) && kept.length > 0 && kept.every((name) => installed.has(name));
  });
}

function dropped({ revisions, declaring, sparedBefore }: PythonProject, installed: readonly Distribution[]): string[] {
  const earlier = new Set(revisions.flatMap(({ path, before }) => namesIn(path, before)));
  const paths = [...declaring, ...revisions.map(({ path }) => path)];
  const declared = new Set(paths.flatMap((path) => namesIn(path, setup.textOf(path))));
  const unwanted = new Map(
    installed
      .filter(({ name, installedAt }) => earlier.has(name) && !declared.has(name) && installedAt >= sparedBefore)
      .map((distribution) => [distribution.name, distribution]),
  );
  const staying = installed.filter(({ name }) => !unwanted.has(name));
  for (const { requirements } of staying) {
    for (const name of requirements.map(nameIn)) {
      const needed = unwanted.get(name);
      if (needed && unwanted.delete(name)) staying.push(needed);
    }
  }
  return [...unwanted.keys()].sort();
}

export function distributionsIn(environment: string): Distribution[] {
  return glob
    .sync('lib/python*/site-packages/*.dist-info/METADATA', { cwd: environment, absolute: true })
    .map((file) => ({
      name: setup.pythonName(basename(dirname(file)).replace(/-.*/s, '')),
      version: basename(dirname(file), '.dist-info').replace(/^[^-]*-/, ''),
      metadata: file,
      requirements: setup.textOf(file).match(/(?<=^Requires-Dist: )(?!.*\bextra\b).*/gm) ?? [],
      // The files may be links into a cache, and as old as that.
      installedAt: statSync(dirname(file)).mtimeMs,
    }));
}
