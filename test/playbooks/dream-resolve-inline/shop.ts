import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { checkout, folder } from '../../support/project.ts';

export function commitAll(place, message = 'Start') {
  place.git('init', '--quiet');
  place.git('add', '--all');
  place.git('commit', '--quiet', '--message', message);
  return place;
}

/** A copy of the example, not yet under git. */
export function shop(files = {}) {
  const project = folder();
  cpSync(join(checkout, 'examples/dream-resolve-inline'), project.root, { recursive: true });
  project.write(files);
  return project;
}

/** Moves a folder of the project out, to be a repository of its own. */
export function moveOut(project, path) {
  const place = folder();
  renameSync(project.path(path), place.root);
  return commitAll(place);
}

export const recordIn = (text) => parse(/```yaml\n([\s\S]*)```/.exec(text)[1]).conflict_resolution;
