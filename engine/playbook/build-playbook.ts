import { basename, dirname, resolve } from 'node:path';
import type { Problems } from '../errors/problem.js';
import { compileEntries, compileValue, refuseExpressions, type Value } from '../expressions/value.js';
import { compileCondition } from '../rules/condition.js';
import { validateAndMend } from '../schema/mend-keys.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, locatedText, toJson } from '../source/located.js';
import type { TypeSources } from '../types/type-reader.js';
import { schemaOfInputs } from './build-inputs.js';
import { buildEffects, conditionAt, referencesIn, ruleAt } from './build-state.js';
import { buildTypes } from './build-types.js';
import { consultedBy } from './consulted.js';
import { expandStates } from './expand-states.js';
import { isolationCalls } from './isolation.js';
import {
  type Invariant,
  type Playbook,
  type PolicyEntry,
  type Reference,
  type TableRule,
  type Template,
  worksOf,
} from './playbook.js';
import { mergedSchema } from './playbook-schema.js';
import type { Shelf } from './shelf.js';
import { withTypesWrittenOut } from './typed-arguments.js';
import { readNamedFile } from './written-files.js';

export function nameOfFile(file: string): string {
  return basename(file).replace(/\.(ya?ml|json)$/, '');
}

/** Builds as much as it can of a playbook with mistakes, so that the same pass finds the rest of them. */
export function buildPlaybook(
  file: string,
  written: Located,
  bases: readonly Located[],
  shelf: Shelf,
  typeSources: TypeSources,
  problems: Problems,
): Playbook {
  const source = validateAndMend(mergedSchema, written, problems, 'a playbook');
  const section = <Built>(key: string, build: (node: Located, name: string) => Built): Map<string, Built> =>
    new Map([...entriesOf(child(source, key))].map(([name, node]) => [name, build(node, name)]));
  const { inputs, schema, reader } = buildTypes(source, bases, typeSources, problems);
  const expanded = expandStates(source, problems);
  const flow = { ...expanded, states: withTypesWrittenOut(expanded.states, reader, typeSources.registry) };
  const works = worksOf(flow.states);
  return {
    name: locatedText(child(source, 'playbook')) ?? nameOfFile(file),
    file,
    description: locatedText(child(source, 'description'))?.trim() ?? '',
    source,
    bases,
    inputs,
    schema,
    inputSchema: schemaOfInputs(inputs),
    policy: section('policy', (node, name) => buildPolicyEntry(name, node, problems)),
    closedPolicy: itemsOf(child(source, 'closed_policy')).map(({ value }) => String(value)),
    vars: compileEntries(child(source, 'vars'), problems),
    conditions: section('conditions', (node) => compileCondition(node, problems)),
    templates: section('templates', (node, name) => buildTemplate(name, node, shelf, problems)),
    tables: section('tables', (node) => buildTable(node, problems)),
    progress: compileEntries(child(source, 'progress'), problems),
    isInternal: child(source, 'internal')?.value === true,
    lock: locatedText(child(source, 'lock')) === 'on_write' ? 'on_write' : 'at_start',
    policyFrom: locatedText(child(source, 'policy_from')) === 'base' ? 'base' : 'files',
    ...flow,
    invariants: [...section('invariants', (node, name) => buildInvariant(name, node, problems)).values()],
    actions: works.flatMap((work) => (work.kind === 'do' ? work.action.name : [])),
    calls: works.flatMap((work) =>
      work.kind === 'call' ? [work.playbook, ...(work.isolate ? isolationCalls(work.isolate) : [])] : [],
    ),
    callees: new Map(),
    get consults(): Reference[] {
      return [...consultedBy(this), ...schema.uses.playbooks];
    },
    consulted: new Map(),
    policyReads: new Set(),
    isAsShipped: false,
  };
}

function buildPolicyEntry(name: string, node: Located, problems: Problems): PolicyEntry {
  refuseExpressions(node, `the policy "${name}"`, problems);
  return { value: toJson(node), comment: node.comment };
}

function buildTemplate(name: string, node: Located, shelf: Shelf, problems: Problems): Template {
  if (!(node.value instanceof Map)) return { params: [], value: compileValue(node, problems) };
  const params = itemsOf(child(node, 'params')).map((param) => String(param.value));
  const [body, ...others] = ['file', 'text', 'value'].flatMap((key) => child(node, key) ?? []);
  if (!body || others.length > 0) {
    problems.error(
      keySpanOf(node),
      'misplaced-key',
      `The template "${name}" needs exactly one body.`,
      'Give it "text", "file" or "value".',
    );
    return { params, value: { kind: 'broken', span: node.span } };
  }
  return {
    params,
    value: body === child(node, 'file') ? readTemplate(body, shelf, problems) : compileValue(body, problems),
  };
}

function readTemplate(path: Located, shelf: Shelf, problems: Problems): Value {
  // From the file that wrote the path, which in an override is not the one that declared the template.
  const file = resolve(dirname(path.span.file), String(path.value));
  const text = readNamedFile(file, path, shelf, problems);
  if (text === undefined) return { kind: 'broken', span: path.span };
  return compileValue({ value: text, span: { file, text, start: 0, end: text.length } }, problems);
}

function buildTable(table: Located, problems: Problems): TableRule[] {
  return [...entriesOf(table)].map(([name, node]) => {
    const { set: then, append } = buildEffects(node, problems, 'then');
    return { ...ruleAt(name, node, problems), then, append };
  });
}

const INVARIANT_FORMS = ['before require', 'before require since', 'after require', 'assert before'];

function buildInvariant(name: string, node: Located, problems: Problems): Invariant {
  if (!INVARIANT_FORMS.includes([...entriesOf(node).keys()].sort().join(' '))) {
    const hint = 'Write { before, require }, { before, require, since }, { after, require } or { before, assert }.';
    problems.error(keySpanOf(node), 'bad-invariant', `The invariant "${name}" has no meaning as written.`, hint);
  }
  const points = (key: string): Reference[] => referencesIn(child(node, key));
  return {
    name,
    span: keySpanOf(node),
    before: points('before'),
    after: points('after'),
    require: points('require'),
    since: points('since'),
    assert: conditionAt(child(node, 'assert'), problems),
  };
}
