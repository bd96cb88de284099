import { expect, test } from 'vitest';
import { Registry } from '../../engine/actions/registry.js';
import { Problems } from '../../engine/errors/problem.js';
import { Loader } from '../../engine/playbook/loader.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { FolderShelf } from '../../engine/playbook/shelf.js';
import { notesOf } from '../../engine/types/schema-notes.js';
import { builtInPlugins } from '../../runtime/project/built-in-plugins.js';

/** The playbooks that are held to it so far. `UNTYPED=all` holds every one, and `UNTYPED=a,b` those. */
const TYPED = [
  'account-for-change',
  'ask-for-review',
  'attempt-fix',
  'change-settings',
  'check-merged',
  'choose-checks',
  'commit-bugfix',
  'commit-fix',
  'curate-suppressions',
  'diagnostic-review',
  'divide-attempt',
  'draft-fix',
  'dream-resolve-inline',
  'dream-resolve-inline-amend',
  'dream-resolve-inline-apply',
  'dream-resolve-inline-ask',
  'dream-resolve-inline-edit',
  'dream-resolve-inline-eval',
  'dream-resolve-inline-evidence',
  'dream-resolve-inline-gate',
  'dream-resolve-inline-ground-truth',
  'dream-resolve-inline-justify',
  'dream-resolve-inline-record',
  'dream-resolve-inline-strategy',
  'dream-resolve-inline-supersede',
  'dream-resolve-inline-tree',
  'explain-code',
  'fanout',
  'fanout-again',
  'fanout-item',
  'file-blockers',
  'find-kept-fix',
  'fix',
  'get-diagnostics',
  'go-back',
  'grade-check-change',
  'health-fix',
  'inherit-verification',
  'inspected-edit',
  'keep-good-part',
  'land-worktree',
  'learn-from-fix',
  'load-anti-patterns',
  'locate-named-file',
  'measure-errors',
  'open-fix-branch',
  'open-worktree',
  'propose-settings',
  'prototype-fix',
  'read-finding',
  'read-signals',
  'rearchitect',
  'recall-fixes',
  'recheck-errors',
  'render-triage',
  'report-bug',
  'research-errors',
  'resolve-finding',
  'review-change',
  'run-one-check',
  'run-slice-tests',
  'run-verification',
  'second-opinion',
  'set-aside',
  'still-measured',
  'suppress-diagnostic',
  'survey-python',
  'sync-installed',
  'tier-report',
  'triage-tool-result',
  'verify-landing',
  'work-on-branch',
  'write-fix-prompt',
];

/** `any` and `map<any>` say that anything goes. A bare `object` or `array` has not said. */
function isBare(schema) {
  const types = [schema.type ?? []].flat();
  if (notesOf(schema).borrowing) return false;
  if (types.includes('array')) return !schema.items || isBare(schema.items);
  if (types.includes('object')) return !schema.properties && !schema.additionalProperties;
  return types.length === 0 && !schema.enum && !schema.anyOf && !schema.oneOf && !notesOf(schema).author;
}

function saysNothing(value) {
  if (value.kind === 'literal') return value.value === null;
  if (value.kind !== 'list' && value.kind !== 'map') return false;
  const parts = value.items ?? Object.values(value.entries);
  return parts.length === 0 || parts.some(saysNothing);
}

function untypedIn({ inputs, vars, schema }) {
  const isUntyped = ([name, value]) => (schema.vars.has(name) ? isBare(schema.vars.get(name)) : saysNothing(value));
  return [
    ...[...inputs].filter(([, input]) => isBare(input.schema)).map(([name]) => `inputs.${name}`),
    ...Object.entries(vars)
      .filter(isUntyped)
      .map(([name]) => `vars.${name}`),
  ];
}

test('no built-in playbook has an untyped var or input', () => {
  const shelf = new FolderShelf([builtInFolder]);
  const loader = new Loader(shelf, new Problems(), new Registry(builtInPlugins));
  const names = process.env.UNTYPED === 'all' ? shelf.names() : (process.env.UNTYPED?.split(',') ?? TYPED);
  const lines = names.flatMap((name) => {
    const untyped = untypedIn(loader.load(name));
    return untyped.length > 0 ? `${name}: ${untyped.join(' ')}` : [];
  });
  expect(lines).toEqual([]);
});
