import { resolve } from 'node:path';
import { Flags, type Interfaces } from '@oclif/core';
import { preview } from '../engine/data/cut-text.js';
import { isMap, type Json, type JsonMap } from '../engine/data/json.js';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { Problems } from '../engine/errors/problem.js';
import type { Input, Playbook } from '../engine/playbook/playbook.js';
import { validateLocated, violationsOf } from '../engine/schema/validate.js';
import { decodeText, readStream, readText } from '../engine/source/read-text.js';
import { readYaml } from '../engine/source/read-yaml.js';
import { parseLoosely } from '../runtime/project/policy-overrides.js';
import { refuseErrors } from '../runtime/project/project.js';

export const flagNameOf = (input: string): string => input.replaceAll('_', '-');

const typesOf = (schema: Json | undefined): Json[] => (isMap(schema) ? [schema.type ?? []].flat() : []);
export const isSwitch = ({ schema }: Input): boolean =>
  schema.type === 'boolean' || (!schema.type && typeof schema.default === 'boolean');
export const isRepeatable = ({ schema }: Input): boolean => typesOf(schema).includes('array');

export function flagsOf({ inputs }: Playbook): Interfaces.FlagInput {
  const flags = [...inputs].map(([name, input]) => [
    flagNameOf(name),
    isSwitch(input)
      ? Flags.boolean({ allowNo: true })
      : isRepeatable(input)
        ? Flags.string({ multiple: true, multipleNonGreedy: true })
        : Flags.string(),
  ]);
  return Object.fromEntries(flags);
}

export interface GivenInputs {
  readonly flags: Readonly<Record<string, unknown>>;
  readonly positionals: readonly string[];
  /** The value of `--inputs`. */
  readonly file?: string;
  readonly root: string;
}

/** A playbook's inputs from the command line. Flags and positional values win over the `--inputs` file. */
export async function inputsFrom(
  playbook: Playbook,
  { flags, positionals, file, root }: GivenInputs,
): Promise<JsonMap> {
  const readers = [...playbook.inputs].flatMap(([name, { fromFile }]) =>
    fromFile && flags[flagNameOf(name)] === '-' ? `--${flagNameOf(name)}` : [],
  );
  if (file === '-') readers.push('--inputs');
  if (readers.length > 1) {
    throw new FixbookError('bad-usage', `${readers.join(' and ')} cannot both read standard input.`, {
      hint: 'Give one of them a file.',
    });
  }
  const inputs = file === undefined ? {} : await readInputsFile(playbook, file, root);
  const unplaced = [...positionals];
  for (const [name, input] of playbook.inputs) {
    const flagged = flags[flagNameOf(name)] as string | string[] | boolean | undefined;
    const takesPosition = input.positional && flagged === undefined && unplaced.length > 0;
    const given = takesPosition ? (isRepeatable(input) ? unplaced.splice(0) : unplaced.shift()) : flagged;
    if (given === undefined) continue;
    const value =
      input.fromFile && typeof given === 'string' ? await readArgumentFile(given, root) : convert(given, input.schema);
    const [violation] = violationsOf(input.schema, value, labelOf(name, input));
    if (violation) throw new FixbookError('bad-usage', violation.message, { hint: violation.hint });
    inputs[name] = value;
  }
  if (unplaced.length > 0)
    throw new FixbookError('bad-usage', `${playbook.name} has no use for ${preview(unplaced[0])}.`, {
      hint: `Quote a value that has spaces. ${seeHelp(playbook)}`,
    });
  return inputs;
}

export function requireInputs(playbook: Playbook, inputs: JsonMap): JsonMap {
  for (const [name, input] of playbook.inputs) {
    if (input.required && !(name in inputs) && !('default' in input.schema))
      throw new FixbookError('bad-usage', `${playbook.name} needs ${labelOf(name, input)}.`, {
        hint: seeHelp(playbook),
      });
  }
  return inputs;
}

const labelOf = (name: string, { positional }: Input): string =>
  positional ? `<${flagNameOf(name)}>` : `--${flagNameOf(name)}`;
const seeHelp = ({ name }: Playbook): string => `See \`fixbook run ${name} --help\`.`;

/** Text stays text wherever the schema allows it, so `007` and `no` arrive as typed. */
function convert(given: string | string[] | boolean, schema: Json | undefined): Json {
  const rules = isMap(schema) ? schema : {};
  if (Array.isArray(given)) return given.map((item) => convert(item, rules.items));
  if (typeof given !== 'string') return given;
  const choice = Array.isArray(rules.enum) ? rules.enum.find((one) => String(one) === given) : undefined;
  if (choice !== undefined) return choice;
  const types = typesOf(rules);
  return types.includes('string') || (types.length === 0 && typeof rules.default !== 'number')
    ? given
    : parseLoosely(given);
}

export async function readArgumentFile(path: string, root: string): Promise<string> {
  if (path !== '-') return readText(resolve(root, path));
  if (process.stdin.isTTY)
    throw new FixbookError('bad-usage', '"-" reads standard input, but nothing is piped in.', {
      hint: 'Pipe the text in, or name a file.',
    });
  return decodeText(await readStream(process.stdin, 'Standard input'));
}

async function readInputsFile(playbook: Playbook, path: string, root: string): Promise<JsonMap> {
  const problems = new Problems();
  const source = readYaml(path === '-' ? 'stdin' : resolve(root, path), await readArgumentFile(path, root), problems);
  const inputs =
    source?.value && validateLocated({ ...playbook.inputSchema, required: [] }, source, problems, 'the inputs');
  refuseErrors(problems, 'bad-input');
  return isMap(inputs) ? inputs : {};
}
