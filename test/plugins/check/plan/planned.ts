import { chooseChecks, listChecks } from '../../../../runtime/list-checks.ts';
import { folder } from '../../../support/project.ts';

export const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more });

/** Programs that are only there to be found. Each leaves a mark if it is run. */
export const programs = (...names) =>
  Object.fromEntries(names.map((name) => [`node_modules/.bin/${name}`, '#!/bin/sh\n: > "$0.ran"\n']));

/** The plan of a project, with a line for each job and for each thing that is left out. */
export async function planOf(files) {
  const project = folder({ '.git/HEAD': '', ...files });
  const before = project.contents();
  const { checks, formatters, left_out } = listChecks(await chooseChecks({ cwd: project.root }));
  const line = ({ folder, command, after }) =>
    `${folder === '.' ? '' : `${folder}: `}${command}${after.length > 0 ? ` <- ${after.join(', ')}` : ''}`;
  return {
    names: checks.map(({ name }) => name),
    jobs: checks.flatMap(({ jobs }) => jobs.map(line)),
    formatters: formatters.map(({ tool }) => tool),
    leftOut: Object.fromEntries(left_out.map(({ what, why }) => [what, why])),
    isUnchanged: JSON.stringify(project.contents()) === JSON.stringify(before),
  };
}

/** A workspace in which app depends on core, and both have these scripts. */
export function workspace(rootScripts, scripts, more = {}) {
  return {
    'package.json': manifest(rootScripts, { workspaces: ['packages/*'] }),
    'packages/app/package.json': manifest(scripts, { name: '@x/app', dependencies: { '@x/core': '*' } }),
    'packages/core/package.json': manifest(scripts, { name: '@x/core' }),
    ...more,
  };
}
