import { outcomesOf } from '../../engine/check/outcome-rules.js';
import { preview } from '../../engine/data/cut-text.js';
import { type Json, own } from '../../engine/data/json.js';
import type { PolicyOverrides } from '../../engine/playbook/outside-policy.js';
import { type Input, type Playbook, withDependencies } from '../../engine/playbook/playbook.js';
import { defaultPolicy, mergeMaps } from '../../engine/playbook/policy.js';
import { flagNameOf, isRepeatable, isSwitch } from '../playbook-flags.js';
import { type Colors, plain } from './terminal.js';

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

const shown = (value: Json | undefined): string =>
  typeof value === 'string' && /^[\w./-]+$/.test(value) ? value : preview(value, 70);

/** The inputs of a playbook as flags, and its policy with the values that this project gives it. */
export function playbookHelp(
  command: string,
  playbook: Playbook,
  overrides: PolicyOverrides,
  commandFlags: readonly [string, string][],
  colors: Colors,
): string {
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
  const policy = withDependencies(playbook).flatMap((one) => {
    const values = mergeMaps(defaultPolicy(one), own(overrides, one.name) ?? {});
    return [...one.policy].map(([key, { comment }]) =>
      entry(`${one === playbook ? '' : `${one.name}.`}${key}`, `= ${shown(values[key])}`, comment),
    );
  });
  const inputEntries = inputs.map(([name, input]) => {
    const { default: fallback, description } = input.schema;
    const hasDefault = fallback !== undefined && fallback !== null && !isSwitch(input) && String(fallback) !== '';
    const note = input.required ? '(required)' : hasDefault ? `(default: ${shown(fallback)})` : '';
    return entry(usageOf(name, input), note, description);
  });
  const flagEntries = commandFlags.map(([term, description]) => entry(term, '', description));
  return [
    ...(playbook.description ? [wrap(playbook.description, '')] : []),
    ...section('USAGE', [`  $ fixbook ${command} ${[playbook.name, ...needed].join(' ')} [FLAGS]`]),
    ...section('INPUTS', inputEntries),
    ...section('POLICY (change with --set KEY=VALUE)', policy),
    ...section('OUTCOMES', [`  ${outcomesOf(playbook).join(', ')}`]),
    ...section('FLAGS', flagEntries),
  ].join('\n\n');
}
