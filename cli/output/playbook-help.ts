import type { Registry } from '../../engine/actions/registry.js';
import { typesWith } from '../../engine/check/check-playbook.js';
import { partAt } from '../../engine/check/declared-types.js';
import { outcomesOf } from '../../engine/check/outcome-rules.js';
import { preview } from '../../engine/data/cut-text.js';
import { type Json, own } from '../../engine/data/json.js';
import { type Input, type Playbook, withDependencies } from '../../engine/playbook/playbook.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { defaultPolicy, mergeMaps } from '../../engine/playbook/policy.js';
import { locate } from '../../engine/source/located.js';
import { heldPolicy } from '../../runtime/project/layers/locked-policy.js';
import { configPolicyOf } from '../../runtime/project/policy-overrides.js';
import type { Project } from '../../runtime/project/project.js';
import { flagNameOf, isRepeatable, isSwitch } from '../playbook-flags.js';
import { type Colors, plain, plural } from './terminal.js';

const WIDTH = 100;

export function wrap(text: string, indentation: string): string {
  const line = new RegExp(`\\S(?:.{0,${WIDTH - indentation.length - 1}}(?=\\s|$)|\\S*)`, 'g');
  return (plain(text).match(line) ?? []).map((part) => indentation + part.trimEnd()).join('\n');
}

function usageOf(name: string, input: Input): string {
  const flag = flagNameOf(name);
  const { enum: choices, type } = input.schema;
  const many = isRepeatable(input) ? '...' : '';
  if (input.positional) return `<${flag}>${many}`;
  if (isSwitch(input)) return input.schema.default === true ? `--no-${flag}` : `--${flag}`;
  const value = input.fromFile
    ? 'FILE|-'
    : Array.isArray(choices)
      ? choices.join('|')
      : type === 'integer' || type === 'number'
        ? 'N'
        : 'VALUE';
  return `--${flag} ${value}${many}`;
}

/** Whether the key is written in a file of the project, or in the main file of the playbook that is asked about. */
function isProminent(playbook: Playbook, key: string, main: Playbook): boolean {
  const { file } = locate(playbook.source, ['policy', key]).span;
  return !builtInFolder.holds(file) || file === (main.bases.at(-1)?.span.file ?? main.file);
}

function outputsOf(playbook: Playbook, registry: Registry): string[] {
  const outputs = partAt(typesWith(registry)(playbook).callResult, ['outputs']);
  return outputs?.kind === 'map' ? Object.keys(outputs.fields) : [];
}

const isWord = (value: Json | undefined): boolean => typeof value === 'string' && /^[\w./-]+$/.test(value);

/** A list of words is shown as `--set` takes it. */
function shown(value: Json | undefined): string {
  const words = [value].flat();
  const text = words.length > 0 && words.every(isWord) ? words.join(',') : '';
  return text && (words.length === 1 || text.length <= WIDTH) ? text : preview(value, 70);
}

/**
 * The inputs of a playbook as flags, and its policy with the values that this project gives it.
 * Of a built-in playbook's phases and the playbooks that it calls, only what the project has changed is shown, unless all is asked for.
 */
export function playbookHelp(
  command: string,
  playbook: Playbook,
  project: Project,
  commandFlags: readonly [string, string][],
  { colors, showsAll }: { colors: Colors; showsAll: boolean },
): string {
  const overrides = configPolicyOf(project, playbook);
  const entry = (term: string, note: string, description: unknown): string =>
    [`  ${plain(term)}${note && colors.dim(plain(`  ${note}`))}`, wrap(String(description ?? ''), '      ')]
      .filter(Boolean)
      .join('\n');
  const section = (title: string, entries: readonly string[]): string[] =>
    entries.length > 0 ? [`${colors.bold(title)}\n${entries.join('\n')}`] : [];

  const inputs = [...playbook.inputs];
  const needed = inputs.flatMap(([name, input]) =>
    input.required ? usageOf(name, input) : input.positional ? `[${usageOf(name, input)}]` : [],
  );
  const keys = withDependencies(playbook).flatMap((one) => {
    const changed = own(overrides, one.name) ?? {};
    const values = mergeMaps(defaultPolicy(one), changed);
    const held = heldPolicy(project.locks, [one]);
    const noteOn = (key: string): string => {
      const { lock } = held.find(({ path }) => path.length === 0 || path.join('.') === key) ?? {};
      return `= ${shown(values[key])}${lock ? `  (locked by ${lock.by})` : ''}`;
    };
    return [...one.policy].map(([key, { comment }]) => ({
      text: entry(`${one === playbook ? '' : `${one.name}.`}${key}`, noteOn(key), comment),
      isShown: showsAll || Object.hasOwn(changed, key) || isProminent(one, key, playbook),
    }));
  });
  const policy = keys.filter(({ isShown }) => isShown).map(({ text }) => text);
  const hidden = keys.length - policy.length;
  if (hidden > 0) policy.push(colors.dim(`  --help --all adds ${plural(hidden, 'key')} of its phases and parts.`));
  const inputEntries = inputs.map(([name, input]) => {
    const { default: fallback, description } = input.schema;
    const hasDefault = fallback !== undefined && fallback !== null && !isSwitch(input) && String(fallback) !== '';
    const note = input.required ? '(required)' : hasDefault ? `(default: ${shown(fallback)})` : '';
    return entry(usageOf(name, input), note, description);
  });
  const outputs = outputsOf(playbook, project.registry);
  const flagEntries = commandFlags.map(([term, description]) => entry(term, '', description));
  return [
    ...(playbook.description ? [wrap(playbook.description, '')] : []),
    ...section('USAGE', [`  $ fixbook ${plain([command, ...needed].join(' '))} [FLAGS]`]),
    ...section('INPUTS', inputEntries),
    ...section('POLICY (change with --set KEY=VALUE)', policy),
    ...section('OUTCOMES', [`  ${outcomesOf(playbook).join(', ')}`]),
    ...section('OUTPUTS', outputs.length > 0 ? [wrap(outputs.join(', '), '  ')] : []),
    ...section('FLAGS', flagEntries),
  ].join('\n\n');
}
