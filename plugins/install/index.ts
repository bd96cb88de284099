import { defineAction, definePlugin, flag, inputOf, NOTHING, outputOf, text } from '../../sdk/index.js';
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

export const installPlugin = definePlugin({
  name: 'install',
  description: 'Keeps what a project has installed in step with what it declares.',
  actions: { stale, run },
  async undo({ steps, files }, { notify }) {
    if (files.length > 0 && steps.some(({ action }) => action === 'run'))
      notify('The run installed dependencies, and that is not undone: install them again.');
  },
});
