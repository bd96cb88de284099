import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  defineAction,
  disk,
  FixbookError,
  inputOf,
  isMap,
  jsonIn,
  NOTHING,
  outputOf,
  Secrets,
  shell,
  text,
  textAt,
  texts,
} from '../../sdk/index.js';
import { IDENTITY } from './repair-commit.js';
import { folderField, inWorkspace, temporaryFolder } from './runner.js';

/** A test runner would add its own summary, once for each time that it is run. */
const RUNNER_FILES = ['GITHUB_STEP_SUMMARY', 'GITHUB_OUTPUT', 'GITHUB_ENV', 'GITHUB_PATH', 'GITHUB_STATE'];

export const fixbook = defineAction({
  description: "Runs this fixbook in the project, with the project's config. Its progress goes to the log.",
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    { folder: folderField, argv: texts('The command.'), args: text('More arguments, quoted as for a shell.') },
    ['folder', 'argv'],
  ),
  output: outputOf({
    run: text("The run's id, if one began."),
    outcome: text('How it ended.'),
    message: text('What it says.'),
    hint: text('The remedy for an error.'),
    outputs: { type: 'object', description: 'Its outputs, with secrets hidden.' },
    file: text('Where all of that is kept as JSON.'),
  }),
  standIn: { run: 'run', outcome: 'pass', message: '', hint: '', outputs: {}, file: 'result.json' },
  describe: ({ argv }) => `run fixbook ${argv.join(' ')}`,
  async run({ folder, argv, args = '' }, { exec }) {
    const program = [process.execPath, disk.packagePath('bin/run.js')];
    const { stdout, exitCode } = await exec([...program, ...argv, ...wordsOf(args), '--json'], {
      cwd: inWorkspace(folder),
      env: { ...IDENTITY, ...Object.fromEntries(RUNNER_FILES.map((name) => [name, undefined])) },
      stdin: '',
      maxOutput: Number.POSITIVE_INFINITY,
      attach: ({ stderr }) => stderr.on('data', (chunk) => process.stderr.write(chunk)),
    });
    // What is made of it goes to comments and artifacts, where the runner masks nothing.
    const result = new Secrets().hideIn(jsonIn(stdout) ?? null);
    if (!isMap(result) || !isMap(result.outputs)) {
      throw new FixbookError('no-result', `fixbook ended without a result (exit ${exitCode}).`, {
        hint: "The step's log has what it printed.",
      });
    }
    const file = join(temporaryFolder(), 'result.json');
    writeFileSync(file, JSON.stringify(result, null, 2));
    return {
      run: textAt(result, 'run'),
      outcome: textAt(result, 'outcome'),
      message: textAt(result, 'message'),
      hint: textAt(result, 'error', 'hint'),
      outputs: result.outputs,
      file,
    };
  },
});

function wordsOf(args: string): string[] {
  const [first, ...words] = shell.lastCommandOf(`fixbook ${args.replace(/\\?\r?\n/g, ' ')}`);
  if (first?.start === 0) return shell.valuesOf(words);
  throw new FixbookError('bad-input', `The input \`args\` is not a list of arguments: ${args}`, {
    hint: 'Close each quote, and quote a value that has one of ; | & > or #.',
  });
}
