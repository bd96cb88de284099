// The built-in playbooks have a folder for each procedure, and a project's lie side by side in one.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import glob from 'fast-glob';
import { Problems } from '../../engine/errors/problem.js';
import { nameOfFile } from '../../engine/playbook/build-playbook.js';
import { isFile } from '../../engine/playbook/playbook-folder.js';
import { entriesOf, itemsOf, type Located } from '../../engine/source/located.js';
import { readText } from '../../engine/source/read-text.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { contains } from '../../workspace/files/path-guard.js';

export interface Copy {
  readonly file: string;
  readonly text: string;
  readonly isPrompt: boolean;
}

const isData = (file: string): boolean => /\.(ya?ml|json)$/.test(file);

/**
 * A playbook under `home` as it is to be written to `target`, followed by the phases and prompts that it names. Shared
 * types are found by name, as parts are, and need no copy.
 */
export function copiesOf(original: string, target: string, home: string): Copy[] {
  const places = new Map([[original, target]]);
  const placeOf = (file: string): string => {
    const place =
      places.get(file) ?? join(dirname(target), pathFor(file, nameOfFile(target), home, [...places.values()]));
    places.set(file, place);
    return place;
  };
  const copies: Copy[] = [];
  for (const [file, place] of places) {
    let text = readText(file).replace(/^# yaml-language-server:.*\n/, '');
    const mentions = isData(file) ? mentionsIn(readYaml(file, text, new Problems())) : [];
    // From the end, so that the earlier offsets stay right. An anchor that is used twice is written once.
    const distinct = [...new Map(mentions.map((one) => [one.span.start, one])).values()];
    for (const { value, span } of distinct.sort((one, other) => other.span.start - one.span.start)) {
      const named = resolve(dirname(file), String(value));
      if (!contains(home, named) || !isFile(named)) continue;
      const written = text.slice(span.start, span.end).replace(String(value), relative(dirname(place), placeOf(named)));
      text = `${text.slice(0, span.start)}${written}${text.slice(span.end)}`;
    }
    copies.push({ file: place, text, isPrompt: !isData(file) });
  }
  return copies;
}

/** The values that have the form of a file's path. */
function mentionsIn(node: Located | undefined): Located[] {
  if (typeof node?.value === 'string') return /^[\w./-]+\.\w+$/.test(node.value) ? [node] : [];
  return [...itemsOf(node), ...entriesOf(node).values()].flatMap(mentionsIn);
}

/**
 * Each copy has phases of its own. A prompt is shared by all that name it, as among the built-in playbooks, and
 * says where it came from only when another has its name.
 */
function pathFor(file: string, owner: string, home: string, taken: readonly string[]): string {
  const name = basename(file);
  const origin = relative(home, dirname(dirname(file))).replaceAll(sep, '-');
  if (!isData(file)) return join('prompts', glob.sync(`**/${name}`, { cwd: home }).length > 1 ? origin : '', name);
  const path = join('phases', owner, name);
  return taken.some((other) => other.endsWith(sep + path)) ? join('phases', owner, origin, name) : path;
}
