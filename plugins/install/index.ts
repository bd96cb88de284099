import { defineAction, definePlugin, flag, inputOf, NOTHING, outputOf, text } from '../../sdk/index.js';
import { changelogInput, changelogOutput, changesInput, changesOutput } from './changes/schemas.js';
import { ecosystemSchema, runInput, runOutput, staleSchema } from './schemas.js';

function commandLineOf({ command, args = [] }: { command: string; args?: readonly string[] }): string {
  return command.replaceAll('"$@"', () => args.join(' ')).trim();
}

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
  input: runInput,
  output: runOutput,
  standIn: { ok: true, timed_out: false, output: '', files: [] },
  doing: (input) => `Running ${commandLineOf(input)}`,
  describe: (input) => `run ${commandLineOf(input)}${input.folder === '.' ? '' : ` in ${input.folder}`}`,
  run: async (input, context) => (await import('./run-install.js')).runInstall(input, context),
});

const changes = defineAction({
  description:
    'Lists the direct dependencies whose declared or locked version has changed since a snapshot, with what is installed of each.',
  effect: 'measure',
  input: changesInput,
  output: changesOutput,
  standIn: { dependencies: [] },
  async run(input, context) {
    const { findChanges } = await import('./changes/find-changes.js');
    return { dependencies: await findChanges(input, context) };
  },
});

const changelog = defineAction({
  description: "Reads the entries of an installed package's changelog between two versions.",
  effect: 'measure',
  input: changelogInput,
  output: changelogOutput,
  standIn: { entries: [] },
  run: async (input) => ({ entries: await (await import('./changes/changelog.js')).readChangelog(input) }),
});

export const installPlugin = definePlugin({
  name: 'install',
  description: 'Keeps what a project has installed in step with what it declares, and says how that has changed.',
  actions: { stale, run, changes, changelog },
  async undo({ steps, files }, { notify }) {
    if (files.length > 0 && steps.some(({ action }) => action === 'run'))
      notify('The run installed dependencies, and that is not undone: install them again.');
  },
});
