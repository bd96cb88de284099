// What the job that fixes hands to the job that pushes: two files, which the second takes as anyone's data.
import { lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  defineAction,
  FixbookError,
  flag,
  inputOf,
  jsonIn,
  NOTHING,
  outputOf,
  Secrets,
  text,
  textAt,
} from '../../sdk/index.js';
import { gitIn } from './remote.js';
import { folderField, inWorkspace, temporaryFolder } from './runner.js';

export const PATCH = 'repair.patch';
const NOTE = 'repair.json';
const MOST_BYTES = 50 * 2 ** 20;

const note = {
  head: text('The commit that the patch was made for.'),
  outcome: text("health-fix's."),
  title: text('For a pull request.'),
  summary: text('What was fixed and what was not, in Markdown.'),
};

export const pack = defineAction({
  description: 'Writes a repair to a new folder, unless its patch adds the value of a secret variable.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({ folder: folderField, commit: text('The fix, or empty.'), ...note }, [
    'folder',
    'commit',
    'head',
    'outcome',
    'title',
    'summary',
  ]),
  output: outputOf({ path: text('The folder.'), secret: text("That variable's name, or empty.") }),
  standIn: { path: 'handover', secret: '' },
  describe: () => 'write the patch',
  async run({ folder, commit, ...said }, { exec }) {
    const git = gitIn(exec, inWorkspace(folder));
    const diff = commit ? await git.run(['diff-tree', '--patch', '--binary', said.head, commit]) : null;
    const secret = new Secrets().variableIn(diff?.stdout.match(/^\+.*/gm)?.join('\n') ?? '');
    if (secret) return { path: '', secret };
    const message = commit && (await git.text(['log', '-1', '--no-show-signature', '--format=%B', commit]));
    const path = temporaryFolder();
    writeFileSync(join(path, NOTE), JSON.stringify({ ...said, message }, null, 2));
    if (diff?.stdout) writeFileSync(join(path, PATCH), diff.stdoutBytes);
    return { path, secret: '' };
  },
});

export const unpack = defineAction({
  description: 'Reads a repair that was handed over. Nothing in it is vouched for.',
  effect: 'read',
  input: inputOf({ path: text('Its folder.') }, ['path']),
  output: outputOf({
    found: flag('Something was handed over.'),
    has_patch: flag('It changes files.'),
    message: text('For the commit.'),
    ...note,
  }),
  standIn: { found: true, has_patch: true, message: 'fix', head: 'head', outcome: 'pass', title: 'fix', summary: '' },
  run({ path }) {
    const found = isThere(path, NOTE);
    const data = found ? jsonIn(readFileSync(join(path, NOTE), 'utf8')) : undefined;
    const field = (name: string) => textAt(data, name).replaceAll('\0', '');
    return {
      found,
      has_patch: isThere(path, PATCH),
      message: field('message'),
      head: field('head'),
      outcome: field('outcome'),
      title: field('title'),
      summary: field('summary'),
    };
  },
});

/** A link could lead to this job's own files, which would then be posted. */
function isThere(folder: string, name: string): boolean {
  const entry = lstatSync(join(folder, name), { throwIfNoEntry: false });
  if (!entry || (entry.isFile() && entry.size <= MOST_BYTES)) return entry !== undefined;
  throw new FixbookError('bad-artifact', `The artifact's ${name} is not a plain file of at most 50 MiB.`, {
    hint: 'Look at the artifact fixbook-repair, and at the job that made it.',
  });
}
