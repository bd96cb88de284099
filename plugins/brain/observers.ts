import { resolve } from 'node:path';
import {
  defineAction,
  disk,
  documents,
  flag,
  inputOf,
  jsonIn,
  outputOf,
  parsing,
  plainText,
  text,
} from '../../sdk/index.js';
import type { ConflictFile } from './contract/conflict-file-schema.js';

const observer = outputOf({
  name: text('The service.'),
  command: text('Its `observe`.'),
  read_only: flag('Its `observe_read_only`.'),
});

export const observers = defineAction({
  description: 'Lists the commands of a conflict file that print a payload.',
  effect: 'read',
  input: inputOf({ path: text('A conflict file that contract.conflict has accepted.') }, ['path']),
  output: outputOf({ observers: { type: 'array', items: observer, description: 'The services, then the consumers.' } }),
  standIn: { observers: [] },
  async run({ path }, { root }) {
    const file = documents.parseYaml(disk.readText(resolve(root, path)), path) as ConflictFile;
    return {
      observers: [...file.services, ...(file.consumers ?? [])].flatMap(({ name, observe, observe_read_only }) =>
        observe ? [{ name, command: observe, read_only: observe_read_only ?? false }] : [],
      ),
    };
  },
});

export const payload = defineAction({
  description: "Finds the JSON in what a service's `observe` printed, also among the lines of a script runner.",
  effect: 'read',
  input: inputOf({ output: text('What it printed.') }, ['output']),
  output: outputOf({ documents: { type: 'array', items: {}, description: 'Each JSON value, in order.' } }),
  standIn: { documents: [{}] },
  async run({ output }) {
    const printed = plainText(output).trim();
    const whole = jsonIn(printed);
    return { documents: whole === undefined ? parsing.splitJson(printed).documents : [whole] };
  },
});
