import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { groupBy } from '../data/group-by.js';
import { packagePath } from '../package-path.js';
import { unsavedIn, unsavedText } from '../source/unsaved.js';

/** One place that has playbooks, each in a file of its name. */
export interface PlaybookFolder {
  /** Whether a file there looks names up on the shelf alone, so that a stronger folder wins over its neighbours. */
  holds(file: string): boolean;
  filesNamed(name: string): readonly string[];
  names(): readonly string[];
  /** The files of named types, which lie in subfolders called `types`. */
  typeFiles(): readonly string[];
}

/** The subfolders whose YAML belongs to a playbook and is not one. */
const NOT_PLAYBOOKS = ['phases', 'prompts', 'scenarios'];
const TYPES = 'types';
/** No playbook can have this name. */
const TYPE_GROUP = 'types/';

const nameOf = (file: string): string | undefined => /^([\w-]+)\.ya?ml$/.exec(basename(file))?.[1];

const isOfTypes = (file: string): boolean => basename(dirname(file)) === TYPES && nameOf(file) !== undefined;

export function isFile(path: string): boolean {
  return existsSync(path) ? statSync(path).isFile() : unsavedText(path) !== undefined;
}

/** Only the files directly in it count, so that a spare copy in a subfolder overrides nothing. */
export function flatFolder(folder: string): PlaybookFolder {
  return {
    holds: (file) => dirname(file) === folder,
    filesNamed: (name) => [join(folder, `${name}.yaml`), join(folder, `${name}.yml`)].filter(isFile),
    names: () =>
      [...(existsSync(folder) ? readdirSync(folder) : []), ...unsavedIn(folder)].flatMap((file) => nameOf(file) ?? []),
    typeFiles() {
      const types = join(folder, TYPES);
      const isFolder = existsSync(types) && statSync(types).isDirectory();
      return (isFolder ? readdirSync(types).sort() : [])
        .map((name) => join(types, name))
        .filter(isOfTypes)
        .filter(isFile);
    },
  };
}

/** A playbook is found by its name at any depth. The folder is listed once, on first use. */
function nestedFolder(folder: string): PlaybookFolder {
  let listed: Map<string | undefined, string[]> | undefined;
  const byName = (): Map<string | undefined, string[]> => {
    listed ??= groupBy(existsSync(folder) ? filesUnder(folder) : [], (file) =>
      isOfTypes(file) ? TYPE_GROUP : nameOf(file),
    );
    return listed;
  };
  return {
    holds: (file) => file.startsWith(folder + sep),
    filesNamed: (name) => byName().get(name) ?? [],
    names: () => [...byName().keys()].flatMap((name) => (name === TYPE_GROUP ? [] : (name ?? []))),
    typeFiles: () => [...(byName().get(TYPE_GROUP) ?? [])].sort(),
  };
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return join(folder, entry.name);
    return NOT_PLAYBOOKS.includes(entry.name) ? [] : filesUnder(join(folder, entry.name));
  });
}

/** The playbooks that ship with fixbook. */
export const builtInFolder = nestedFolder(packagePath('playbooks'));
