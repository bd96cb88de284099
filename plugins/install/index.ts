import {
  defineAction,
  definePlugin,
  durationSchema,
  flag,
  inputOf,
  NOTHING,
  outputOf,
  text,
  texts,
  toMilliseconds,
} from '../../sdk/index.js';
import { ecosystemSchema, staleSchema } from './ecosystem.js';

const stale = defineAction({
  description: 'Finds the installs whose declared dependencies or lock files have changed since a snapshot.',
  effect: 'measure',
  input: inputOf(
    {
      since: text('The id of a snapshot.'),
      undone: flag('The snapshot is of an edit that has been undone.'),
      ecosystems: {
        type: 'object',
        additionalProperties: ecosystemSchema,
        description: 'The files of each. Workspaces are known for `javascript`, `python` and `rust`.',
      },
    },
    ['since', 'ecosystems'],
  ),
  output: outputOf({
    installs: { type: 'array', items: staleSchema, description: 'One for each folder and ecosystem.' },
  }),
  standIn: { installs: [] },
  async run({ since, undone = false, ecosystems }, context) {
    const { findStale } = await import('./find-stale.js');
    return { installs: await findStale({ since, undone, ecosystems }, context) };
  },
});

const run = defineAction({
  description:
    "Runs a package manager's command, and says which of the project's files it changed. A failure is a result.",
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    {
      command: text('A script for `sh -e`. Pass it data by `args` or `env`.'),
      args: texts('What `"$@"` stands for.'),
      env: { type: 'object', additionalProperties: { type: 'string' }, description: 'Variables to add.' },
      folder: text('Where it runs.'),
      keep: texts('Files in that folder to leave as they are, or absent, whatever the command does.'),
      writes: texts(
        "Globs of the files that it may change. By default, all that changes while it runs counts as the run's work.",
      ),
      timeout: { ...durationSchema, default: '10m', description: 'The time allowed, such as 90s.' },
    },
    ['command', 'folder'],
  ),
  output: outputOf({
    ok: flag('It exited with 0, in time.'),
    timed_out: flag('It was ended by `timeout`.'),
    output: text('The end of what it printed.'),
    files: texts('What it changed that git does not ignore, such as a lock file.'),
  }),
  standIn: { ok: true, timed_out: false, output: '', files: [] },
  describe: ({ command, folder }) => `run ${command} in ${folder}`,
  async run({ command, args = [], env = {}, folder, keep = [], writes, timeout }, context) {
    const { runInstall } = await import('./run-install.js');
    return runInstall({ command, args, env, folder, keep, writes, timeoutMs: toMilliseconds(timeout) }, context);
  },
});

export const installPlugin = definePlugin({
  name: 'install',
  description: 'Keeps what a project has installed in step with what it declares.',
  actions: { stale, run },
  async undo({ steps, files }, { notify }) {
    if (files.length > 0 && steps.some(({ action }) => action === 'run'))
      notify('The run installed dependencies, and that is not undone: install them again.');
  },
});
