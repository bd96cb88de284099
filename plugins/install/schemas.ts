import { durationSchema, flag, inputOf, outputOf, type Shape, text, texts } from '../../sdk/index.js';

export const ecosystemSchema = inputOf(
  {
    manifests: {
      type: 'object',
      additionalProperties: texts('Dotted keys. With none, every line counts that is no comment.'),
      description: 'A glob for each file that declares dependencies, with the keys that do so.',
    },
    locks: texts('The names of its lock files.'),
    installs: texts("What an install leaves beside the manifest. The first that is there is the project's."),
    markers: texts('Other files that tell its package managers apart.'),
  },
  ['manifests', 'locks', 'installs'],
);

export const staleSchema = outputOf({
  ecosystem: text('Its key in `ecosystems`.'),
  folder: text('Where to install: the top of the workspace, or else the folder of the manifest.'),
  changed: texts('The manifests and lock files that declare something else than they did.'),
  install: text('The absolute path of what is installed there, or empty.'),
  is_borrowed: flag('It is a link to an install outside this work tree, or is made of such links.'),
  present: texts('Those of `locks` and `markers` that are there.'),
  is_locked: flag('It has a lock file that git does not ignore.'),
  package_manager: { ...text('`packageManager` in its package.json, or empty.'), default: '' },
  requirements: texts('Python: arguments for pip that install what is newly declared.'),
  extras: texts('Python: the extras that are installed.'),
  dropped: texts('Python: packages that are installed, no longer declared, and needed by no other.'),
});

export const runInput = inputOf(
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
);

export const runOutput = outputOf({
  ok: flag('It exited with 0, in time.'),
  timed_out: flag('It was ended by `timeout`.'),
  output: text('The end of what it printed.'),
  files: texts('What it changed that git does not ignore, such as a lock file.'),
});

export type Ecosystem = Shape<typeof ecosystemSchema>;
export type Stale = Shape<typeof staleSchema>;
