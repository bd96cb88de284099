import {
  defineAction,
  durationSchema,
  EVERYTHING,
  FixbookError,
  flag,
  inShell,
  mapValues,
  outputOf,
  type Shape,
  setup,
  text,
  texts,
  toMilliseconds,
  wording,
} from '../../sdk/index.js';

const MAX_OUTPUT = 2 ** 20;
const word = { type: ['string', 'number', 'boolean'] } as const;

const inputSchema = {
  type: 'object',
  properties: {
    argv: { type: 'array', items: word, minItems: 1, description: 'A program and its arguments, run with no shell.' },
    script: text('A script for `sh`, in place of `argv`. Pass it data by `env` or `stdin`.'),
    env: {
      type: 'object',
      propertyNames: { pattern: '^[^=]+$' },
      additionalProperties: word,
      description: 'Variables to add to the environment.',
    },
    stdin: text('Text for its standard input, which is otherwise empty.'),
    cwd: text('The folder to run in, relative to the project.'),
    writes: texts(
      "The files and folders that it may change; `[]` for a check. By default, all that changes while it runs counts as the run's work.",
    ),
    read_only: flag(
      'A promise that it changes nothing, here or elsewhere. A dry run then runs it, and it needs no lock on the work tree.',
    ),
    timeout: { ...durationSchema, default: '10m', description: 'When to end it and its descendants. 0 is never.' },
  },
  additionalProperties: false,
} as const;

export const run = defineAction({
  description: "Runs a program or a script, with the project's own installs first on PATH. A failure is a result.",
  effect: 'write',
  claims: ({ writes }) => (writes ? { paths: writes } : EVERYTHING),
  readOnlyInput: 'read_only',
  literalInputs: ['script'],
  input: inputSchema,
  output: outputOf({
    ok: flag('It exited with 0, in time.'),
    exit_code: { type: ['integer', 'null'], description: 'Null when a signal ended it.' },
    stdout: text('Its output. Beyond 1 MiB, the middle is left out.'),
    stderr: text('Its error output, cut in the same way.'),
    timed_out: flag('It was ended by `timeout`.'),
  }),
  standIn: { ok: true, exit_code: 0, stdout: '', stderr: '', timed_out: false },
  doing: ({ argv, script = '' }) =>
    `Running ${wording.truncate(argv?.map(shown).join(' ') ?? script.trim().replace(/\s+/g, ' '), 60)}`,
  describe: ({ argv, script = '' }) =>
    `run ${argv?.map(shown).join(' ') ?? `the script ${wording.preview(script.trim(), 200)}`}`,
  async run(input, { root, files, exec }) {
    if (input.read_only && input.writes?.length) {
      throw new FixbookError('bad-input', 'shell.run was given both `read_only` and paths that it `writes`.', {
        hint: 'Remove the one that is not true.',
      });
    }
    const cwd = input.cwd ? files.resolve(input.cwd) : root;
    const env = mapValues(input.env ?? {}, (value) => String(value));
    const { ok, exitCode, stdout, stderr, timedOut } = await exec(commandOf(input), {
      cwd,
      env: { ...env, PATH: setup.searchPath(root, env.PATH) },
      stdin: input.stdin,
      timeoutMs: toMilliseconds(input.timeout),
      maxOutput: MAX_OUTPUT,
    });
    return { ok, exit_code: exitCode, stdout, stderr, timed_out: timedOut };
  },
});

function commandOf({ argv, script }: Shape<typeof inputSchema>): string[] {
  if (argv && script === undefined) return argv.map(String);
  if (!argv && script !== undefined) return inShell(script);
  const message = `shell.run was given ${argv ? 'both `argv` and' : 'neither `argv` nor'} \`script\`.`;
  throw new FixbookError('bad-input', message, { hint: 'Give exactly one of them.' });
}

function shown(argument: string | number | boolean): string {
  return /^[\w@%+=:,./-]+$/.test(String(argument)) ? String(argument) : JSON.stringify(argument);
}
