import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fixbook } from '../../support/cli.ts';
import { checkout } from '../../support/project.ts';
import { repositoryWithAgent } from '../../support/scripted-agent.ts';

const example = join(checkout, 'examples/resolve-finding');

export const EXAMPLE = Object.fromEntries(
  readdirSync(example, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(example, path), readFileSync(path, 'utf8')]),
);

export const RECORD = 'docs/resolutions/F-001.json';
export const REPLY = { summary: 'Rounds.', deviated_from_suggested_fix: true, deviation_reason: 'toFixed gives text.' };

const cartWith = (body) => ({ 'src/cart.js': EXAMPLE['src/cart.js'].replace('cents - (cents * percent) / 100', body) });
export const RIGHT = cartWith('Math.round(cents - (cents * percent) / 100)');
export const WRONG = cartWith('Math.round(cents - percent)');
export const FORBIDDEN = cartWith('Number((cents - (cents * percent) / 100).toFixed(0))');

export const edit = (write) => ({ write, reply: REPLY });

/** The example project. Unless told otherwise it calls node's runner directly, since npm is slow to start. */
export function reviewedProject(edits, files = {}, config = { checks: { test: 'node --test' } }) {
  return repositoryWithAgent({ ...EXAMPLE, ...files }, edits, config);
}

export async function resolve(project, id = 'F-001', ...flags) {
  return (await fixbook(project, ['run', 'resolve-finding', id, '--json', ...flags])).json;
}

export const recordOf = (project) => JSON.parse(project.read(RECORD));
