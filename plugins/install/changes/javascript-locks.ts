// The version that a lock file gives a direct dependency.
import { posix } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { type Json, textAt, textsIn, valueAt } from '../../../sdk/index.js';
import { parsed } from '../declared.js';
import { upFrom } from './ecosystem.js';

/** `member` is the manifest's folder, from that of the lock file. */
export type Lock = (member: string, name: string, declared: string) => string;

export const SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies'];

const firstOf = (versions: readonly string[]): string => versions.find((version) => version !== '') ?? '';

function npmLock(text: string): Lock {
  const lock = parsed(text, '.json');
  return (member, name) =>
    firstOf([
      ...upFrom(member).map((folder) => textAt(lock, 'packages', posix.join(folder, 'node_modules', name), 'version')),
      textAt(lock, 'dependencies', name, 'version'),
    ]);
}

function pnpmLock(text: string): Lock {
  // The project's is the last document. Its list of all packages is not needed, and takes seconds to parse.
  const own = text.split(/^---$/m).at(-1) ?? '';
  const lock = parsed(own.split(/^packages:/m)[0] ?? '', '.yaml');
  return (member, name) => {
    const importer = valueAt(lock, 'importers', member) ?? (member === '.' ? lock : undefined);
    const entry = firstOf(
      SECTIONS.flatMap((key) => [textAt(importer, key, name, 'version'), textAt(importer, key, name)]),
    );
    // Its peers follow in brackets, or after an underscore, and an alias has its real name in front.
    return /(?:^|[@/])(\d+\.\d+\.\d+[^(_]*)/.exec(entry)?.[1] ?? '';
  };
}

/** Yarn 1 writes `version "1.0.0"`, which is no YAML, and later ones `version: 1.0.0`. */
function yarnLock(text: string): Lock {
  const versions = new Map<string, string>();
  for (const entry of text.split(/\n(?=\S)/)) {
    const version = /^ {2}version:? "?([^"\s]+)/m.exec(entry)?.[1] ?? '';
    const requests = /^.*(?=:$)/m.exec(entry)?.[0].replaceAll('"', '') ?? '';
    for (const request of requests.split(', ')) versions.set(request, version);
  }
  return (_, name, declared) => versions.get(`${name}@${declared}`) ?? versions.get(`${name}@npm:${declared}`) ?? '';
}

function bunLock(text: string): Lock {
  const lock: Json | undefined = parseJsonc(text, [], { allowTrailingComma: true });
  return (member, name) => {
    const keys = [`${textAt(lock, 'workspaces', member, 'name')}/${name}`, name];
    const entry = firstOf(keys.map((key) => textsIn(valueAt(lock, 'packages', key))[0] ?? ''));
    return /@(\d[^@]*)$/.exec(entry)?.[1] ?? '';
  };
}

export const LOCKS: Readonly<Record<string, (text: string) => Lock>> = {
  'pnpm-lock.yaml': pnpmLock,
  'yarn.lock': yarnLock,
  'bun.lock': bunLock,
  'npm-shrinkwrap.json': npmLock,
  'package-lock.json': npmLock,
};
