import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { changePlugin } from '../../../plugins/change/index.js';
import { termsSchema } from '../../../plugins/change/terms-schema.js';
import { gitPlugin } from '../../../plugins/git/index.js';
import { act } from '../../support/act.ts';
import { checkout, repository } from '../../support/project.ts';

// The patterns under test are the ones that ship.
const phases = join(checkout, 'playbooks/shared/inspection/phases');
export const policy = Object.assign(
  {},
  ...['inspected-edit.yaml', ...readdirSync(phases).map((name) => `phases/${name}`)].map(
    (file) => parse(readFileSync(join(phases, '..', file), 'utf8')).policy,
  ),
);
const shipped = Object.fromEntries(Object.entries(policy).filter(([key]) => key in termsSchema.properties));

/** Starts a watch in a project. The other two actions are then at hand. */
export async function watch(project, { root = project.root, config, ...terms } = {}) {
  const place = { root, config };
  const { id: snapshot } = await act(gitPlugin, 'snapshot', {}, place);
  const { id } = await act(changePlugin, 'watch', { ...shipped, snapshot, checks: [], forbid: [], ...terms }, place);
  return {
    inspect: (more = {}) => act(changePlugin, 'inspect', { watch: id, ...more }, place),
    putBack: () => act(changePlugin, 'put_back', { watch: id }, place),
  };
}

/** The facts about one edit, given as `{ path: [before, after] }` with null for no file. */
export async function inspect(edits, terms) {
  const side = (at) => Object.entries(edits).map(([path, texts]) => [path, texts[at]]);
  const present = (at) => Object.fromEntries(side(at).filter(([, text]) => text !== null));
  const project = repository(present(0));
  const watching = await watch(project, terms);
  for (const [path, text] of side(1)) if (text === null) rmSync(project.path(path));
  project.write(present(1));
  return watching.inspect();
}

export const same = (text) => [text, text];
export const lines = (...texts) => `${texts.join('\n')}\n`;
export const filesOf = (findings) => [...new Set(findings.map(({ file }) => file))].sort();
export const pathsOf = (edits) => Object.keys(edits).sort();

/** The facts that hold anything against the edit. */
export function complaints({ files, lines_added, lines_removed, tests_added, sources_removed, ...facts }) {
  const all = { ...facts, sources_removed: sources_removed.filter(({ kept }) => kept < policy.min_code_kept) };
  return Object.fromEntries(Object.entries(all).filter(([, fact]) => fact === true || fact.length > 0));
}
