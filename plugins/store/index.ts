import { createHash } from 'node:crypto';
import { existsSync, realpathSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import {
  type ActionContext,
  defineAction,
  definePlugin,
  disk,
  FixbookError,
  inputOf,
  isMap,
  type Json,
  jsonIn,
  NOTHING,
  outputOf,
  setup,
} from '../../sdk/index.js';

const VERSION = 1;

const key = { type: 'string', minLength: 1, description: "Any text. Start it with the playbook's name." } as const;

/** Projects in one work tree share the store. A relative path stays the same when they are moved. */
function fileFor(name: string, { git, storeDirectory }: ActionContext): string {
  const project = relative(storeDirectory, realpathSync(git.origin));
  return join(storeDirectory, 'values', `${createHash('sha1').update(`${project}\0${name}`).digest('hex')}.json`);
}

function read(file: string): Json {
  if (!existsSync(file)) return null;
  const record = jsonIn(setup.textOf(file));
  if (isMap(record) && record.version === VERSION) return record.value ?? null;
  throw new FixbookError('bad-stored-value', `${file} is damaged, or is from another version of fixbook.`, {
    hint: 'Use the version that wrote it, or delete that file.',
  });
}

const get = defineAction({
  description: 'Gives what this run or an earlier one stored under a key.',
  effect: 'read',
  input: inputOf({ key }, ['key']),
  output: outputOf({ value: { description: 'The value, or null when there is none.' } }),
  standIn: { value: null },
  run: (input, context) => ({ value: read(fileFor(input.key, context)) }),
});

const set = defineAction({
  description: 'Stores a value for later runs in this project.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({ key, value: { description: 'Any value. Null, or none, removes the key.' } }, ['key']),
  output: outputOf({}),
  standIn: {},
  describe: ({ key, value = null }) => (value === null ? `forget ${key}` : `remember ${key} for a later run`),
  run({ key, value = null }, context) {
    const file = fileFor(key, context);
    if (value === null) rmSync(file, { force: true });
    else disk.replaceFile(file, `${JSON.stringify({ version: VERSION, key, value })}\n`);
    return {};
  },
});

export const storePlugin = definePlugin({
  name: 'store',
  description: "Keeps values from one run to the next, beside the journals and outside the project's files.",
  actions: { get, set },
});
