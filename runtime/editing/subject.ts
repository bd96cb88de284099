// Which of an editor's files are fixbook's. They are told by their text and not parsed, since they may be half typed.
import { readdirSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { Problems } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { isPath, TYPE_FILES } from '../../engine/playbook/shelf.js';
import { readText } from '../../engine/source/read-text.js';
import { realPathOf } from '../../engine/source/unsaved.js';
import { readLayers } from '../project/layers/read-layers.js';
import { playbookFolderOf, shelfOf } from '../project/project.js';
import { isRecipeFile } from '../workbench/recipe-files.js';

/** An open file, and what it is to its project. */
export interface Subject {
  readonly file: string;
  readonly root: string;
  readonly kind: 'config' | 'scenario' | 'playbook' | 'phase' | 'types' | 'recipe' | 'text';
  /** The file to check: this one, or the playbook that it is a part of. None for what every check reads. */
  readonly whole?: string;
}

export const isYaml = (file: string): boolean => /\.ya?ml$/.test(file);
export const isWithin = (folder: string, path: string): boolean => `${path}${sep}`.startsWith(join(folder, sep));

const textOf = (file: string): string => unlessItFails(() => readText(file)) ?? '';
const filesIn = (folder: string): string[] =>
  (unlessItFails(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));

function topLevel(text: string, key: string): string | undefined {
  return new RegExp(`^["']?${key}["']?:[ \\t]*["']?([^\\s"']*)`, 'm').exec(text)?.[1];
}

function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}

/** The folder whose `.fixbook` holds the file, or else the nearest project among the folders that are open. */
function rootOf(file: string, folders: readonly string[]): string {
  const above = ancestorsOf(file);
  const isOpen = (folder: string): boolean => folders.some((open) => isWithin(open, realPathOf(folder)));
  return (
    above.find((folder) => isWithin(join(folder, '.fixbook'), file)) ??
    above.find((folder) => isOpen(folder) && filesIn(folder).includes(join(folder, '.fixbook'))) ??
    folders.find((folder) => isWithin(folder, realPathOf(file))) ??
    folders[0] ??
    dirname(file)
  );
}

/** Other tools have `extends` too, so it counts only when it names a playbook. */
function isPlaybook(file: string, root: string, heirs: readonly string[] = []): boolean {
  if (!isYaml(file) || heirs.includes(file)) return false;
  if (dirname(file) === playbookFolderOf(root)) return true;
  const text = textOf(file);
  const has = (key: string): boolean => topLevel(text, key) !== undefined;
  if (/^#.*\bplaybook\.schema\.json/.test(text) || (has('states') && (has('start') || has('playbook')))) return true;
  if (has('phases') && has('start')) return true;
  const parent = topLevel(text, 'extends');
  if (!parent) return false;
  const found = unlessItFails(() => shelfOf(root).find(parent, file)) ?? [];
  return found.some(
    (other) => (!isPath(parent) && builtInFolder.holds(other)) || isPlaybook(other, root, [...heirs, file]),
  );
}

/** What follows a `file` key: a list in brackets, a list on the next lines, or one path. */
const FILE_VALUE = /\bfile["']?:(\s*\[[^\]]*|(?:\s*\n[ \t]*- .*)+|[ \t]+(?:["'].+?["']|[^,}#\n]+))/g;
const PATH = /["'](.+?)["']|#.*|(?!- )([^\s,[][^,#\n]*)/g;

function pathsNamedIn(text: string): string[] {
  return [...text.matchAll(FILE_VALUE)].flatMap(([, value = '']) =>
    [...value.matchAll(PATH)].flatMap(([, quoted, plain]) => quoted ?? plain?.trim() ?? []),
  );
}

/** Whether a playbook names this file under a `file` key, itself or in one of its phases. */
function includes(playbook: string, file: string): boolean {
  const reached = new Set([playbook]);
  for (const from of reached) {
    if (!isYaml(from)) continue;
    for (const path of pathsNamedIn(textOf(from))) reached.add(realPathOf(resolve(dirname(from), path)));
  }
  return reached.has(realPathOf(file));
}

function playbookAround(file: string, root: string, open: readonly string[]): string | undefined {
  const near = [...ancestorsOf(file).slice(0, 3), playbookFolderOf(root)].flatMap(filesIn);
  const builtIn = builtInFolder.holds(file) ? builtInFolder.names().flatMap(builtInFolder.filesNamed) : [];
  return [...new Set([...open, ...near, ...builtIn])].find(
    (other) => other !== file && isPlaybook(other, root) && includes(other, file),
  );
}

/** `folders` are the real paths of the editor's folders, and `open` its files. Gives nothing for another tool's file. */
export function subjectOf(path: string, folders: readonly string[], open: readonly string[]): Subject | undefined {
  const written = rootOf(path, folders);
  const root = realPathOf(written);
  const file = isWithin(written, path) ? join(root, path.slice(written.length)) : realPathOf(path);
  const own = join(root, '.fixbook');
  const as = (kind: Subject['kind'], whole = file): Subject => ({ file, root, kind, whole });
  const isThis = (other: string | undefined): boolean => other !== undefined && realPathOf(other) === realPathOf(file);

  const layers = unlessItFails(() => readLayers(root, new Problems())) ?? [];
  const configs = [join(own, 'config.yaml'), join(own, 'config.yml'), ...layers.map(({ configFile }) => configFile)];
  if (configs.some(isThis)) return { file, root, kind: 'config' };
  if (shelfOf(root).find(TYPE_FILES, '').some(isThis)) return { file, root, kind: 'types' };
  if (isRecipeFile(file, layers)) return as('recipe');
  if (/\.test\.ya?ml$/.test(file)) {
    const hasKeys = ['playbook', 'scenarios'].every((key) => topLevel(textOf(file), key) !== undefined);
    return isWithin(own, file) || hasKeys ? as('scenario') : undefined;
  }
  const isShelved = isYaml(file) && layers.some(({ playbooks }) => playbooks === dirname(file));
  if (isShelved || isPlaybook(file, root)) return as('playbook');
  const whole = playbookAround(file, root, open);
  return whole === undefined ? undefined : as(isYaml(file) ? 'phase' : 'text', whole);
}
