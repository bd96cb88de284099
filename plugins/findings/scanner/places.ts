import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { disk, groupBy } from '../../../sdk/index.js';

const ABSOLUTE = /^([a-z]:)?\//i;

export interface Place {
  readonly path: string;
  /** It is a file of the project. Otherwise `path` is as the report has it. */
  readonly exists: boolean;
}

/** Finds a report's paths in the project, though it was made in another checkout. `folder` is the project's, in its repository. */
export function placer(written: readonly string[], root: string, folder: string): (path: string) => Place {
  const tidy = (path: string): string => path && posix.normalize(path.replaceAll('\\', '/'));
  const isHere = (path: string): boolean => path !== '' && !path.startsWith('../') && disk.isFile(join(root, path));
  const absolute = [...new Set(written.map(tidy))].filter((path) => ABSOLUTE.test(path));
  const own = [`${root}/`, `${realpathSync(root)}/`];
  const isOwn = absolute.some((path) => own.some((prefix) => path.startsWith(prefix)));
  const checkouts = isOwn ? own : likeliestCheckout(absolute, isHere);
  const places = new Map<string, Place>();

  function placeOf(path: string): Place {
    const prefixes = ABSOLUTE.test(path) ? checkouts : [folder, ''];
    const inside = prefixes.filter((prefix) => path.startsWith(prefix)).map((prefix) => path.slice(prefix.length));
    const found = inside.find(isHere);
    return { path: found ?? inside[0] ?? path, exists: found !== undefined };
  }
  return (path) => places.get(path) ?? (places.set(path, placeOf(tidy(path))).get(path) as Place);
}

/** The folder under which most of the paths name a file of the project. Of equals, the one whose matches are longer. */
function likeliestCheckout(paths: readonly string[], isHere: (path: string) => boolean): string[] {
  const matches = paths.flatMap((path) =>
    [...path.matchAll(/\//g)]
      .map(({ index }) => ({ prefix: path.slice(0, index + 1), rest: path.slice(index + 1) }))
      .filter(({ rest }) => isHere(rest)),
  );
  const [best] = [...groupBy(matches, ({ prefix }) => prefix)]
    .map(([prefix, all]) => ({
      prefix,
      count: all.length,
      length: all.reduce((sum, { rest }) => sum + rest.length, 0),
    }))
    .sort((one, other) => other.count - one.count || other.length - one.length);
  // One namesake among the files of another project is no evidence.
  return best && best.count * 2 >= paths.length ? [best.prefix] : [];
}
