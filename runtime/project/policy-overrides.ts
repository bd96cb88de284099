import { basename } from 'node:path';
import { parse } from 'yaml';
import { partAt } from '../../engine/check/declared-types.js';
import { ANY, typeOfPolicy, typeOfSchema } from '../../engine/check/value-type.js';
import { isMap, type Json, type JsonMap } from '../../engine/data/json.js';
import { valueAt } from '../../engine/data/json-path.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Problems } from '../../engine/errors/problem.js';
import { suggest } from '../../engine/errors/suggest.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { nameOfFile } from '../../engine/playbook/build-playbook.js';
import type { PolicyChanges, PolicyOverrides } from '../../engine/playbook/outside-policy.js';
import { type Playbook, withDependencies } from '../../engine/playbook/playbook.js';
import { defaultPolicy, mergeMaps, policyMistakes } from '../../engine/playbook/policy.js';
import { child, entriesOf, keySpanOf, locate, toJson } from '../../engine/source/located.js';
import { checkLocks, refuseLockedPolicy, withLocked } from './layers/locked-policy.js';
import { standingPolicy } from './layers/standing-policy.js';
import type { Project } from './project.js';

export function checkConfigPolicy(
  { configSource, locks }: Project,
  playbooks: readonly Playbook[],
  knownNames: readonly string[],
  problems: Problems,
): void {
  const loaded = playbooks.flatMap(withDependencies);
  checkLocks(locks, [...new Set(loaded)], knownNames, problems);
  for (const [name, section] of entriesOf(child(configSource, 'policy'))) {
    const playbook = loaded.find((one) => one.name === name);
    const change = toJson(section);
    const renamed = playbook ? undefined : loaded.find(({ file }) => nameOfFile(file) === name);
    if (renamed) {
      const message = `This policy would not apply, since ${basename(renamed.file)} names itself "${renamed.name}".`;
      problems.error(
        keySpanOf(section),
        'unknown-playbook',
        message,
        `Use that name here, or change its "playbook" to ${name}.`,
      );
    } else if (!playbook && !knownNames.includes(name)) {
      // It may be meant for a playbook that is run by its path, unless it is a slip away from a known name.
      const hint = suggest(name, knownNames);
      const report = hint.startsWith('Did you mean') ? 'error' : 'warn';
      problems[report](keySpanOf(section), 'unknown-playbook', `There is no playbook "${name}" for this policy.`, hint);
    }
    for (const { path, code, message, hint } of playbook && isMap(change) ? policyMistakes(playbook, change) : []) {
      const node = locate(section, path);
      problems.error(code === 'unknown-policy' ? keySpanOf(node) : node.span, code, message, hint);
    }
  }
}

function targetOf(main: Playbook, key: string): { playbook: Playbook; path: string[] } {
  const [first = '', ...rest] = key.split('.');
  const named =
    rest.length > 0 && !main.policy.has(first) ? withDependencies(main).find(({ name }) => name === first) : undefined;
  const playbook = named ?? main;
  const [top = '', ...inner] = named ? rest : [first, ...rest];
  return { playbook, path: [playbook.policy.has(top) ? top : top.replaceAll('-', '_'), ...inner] };
}

/** Policy from outside the playbooks, with `changes` over `base`. `takesAnyValue`: only keys and kinds are checked. */
export function withChanges(
  base: PolicyOverrides,
  main: Playbook,
  changes: PolicyChanges = {},
  takesAnyValue = false,
): PolicyOverrides {
  let overrides: JsonMap = { ...base };
  for (const [key, value] of Object.entries(changes)) {
    const { playbook, path } = targetOf(main, key);
    const change = path.reduceRight<Json>((inner, step) => ({ [step]: inner }), value) as JsonMap;
    const mistake = policyMistakes(playbook, change).find(({ code }) => !takesAnyValue || code !== 'wrong-value');
    if (mistake) {
      const owns = ({ policy }: Playbook): boolean => policy.has(path[0] ?? '');
      const owner = owns(playbook) ? undefined : withDependencies(main).find(owns);
      const hint =
        owner && mistake.code === 'unknown-policy' ? `Did you mean "${owner.name}.${path.join('.')}"?` : mistake.hint;
      throw new FixbookError(mistake.code, mistake.message, { hint });
    }
    overrides = mergeMaps(overrides, { [playbook.name]: change });
  }
  return overrides as PolicyOverrides;
}

/** The config's policy under each of `changes` in turn. These may change what is locked, as a simulation may. */
export function policyWith(project: Project, main: Playbook, changes: readonly PolicyChanges[]): PolicyOverrides {
  const ofConfig = withLocked(configPolicyOf(project, main), project.locks, main);
  return changes.reduce<PolicyOverrides>((base, change) => withChanges(base, main, change), ofConfig);
}

/** The policy from outside that a real run starts with. It throws if that goes against a lock. */
export function policyForRun(project: Project, main: Playbook, changes: PolicyChanges = {}): PolicyOverrides {
  refuseLockedPolicy(configPolicyOf(project, main), project.locks, main, "this run's config");
  refuseLockedChanges(project, main, changes);
  return policyWith(project, main, [changes]);
}

export function refuseLockedChanges({ locks }: Project, main: Playbook, changes: PolicyChanges): void {
  refuseLockedPolicy(withChanges({}, main, changes), locks, main, '--set');
}

export function configPolicyOf({ config, configSource, layers }: Project, main: Playbook): PolicyOverrides {
  const written = standingPolicy(configSource, layers, main);
  // An item of a batch has a config that no file holds.
  return (written ? toJson(written) : (config.policy ?? {})) as PolicyOverrides;
}

export function splitAssignment(assignment: string, flag: string): [key: string, text: string] {
  const equals = assignment.indexOf('=');
  if (equals > 0) return [assignment.slice(0, equals), assignment.slice(equals + 1)];
  throw new FixbookError('bad-usage', `${flag} ${assignment} has no value.`, { hint: `Write ${flag} key=value.` });
}

/** A number, true, false, null, or what is in brackets or quotes. The rest stays text: YAML would cut `a #b` and `!c`. */
export function parseLoosely(text: string): Json {
  const value: Json | undefined = unlessItFails(() => parse(text, { logLevel: 'error' }) ?? null);
  if (value === undefined) return text;
  const isPlain =
    /^\s*[\w.+~-]*\s*$/.test(text) && !Array.isArray(value) && (typeof value !== 'number' || Number.isFinite(value));
  return isPlain || /^\s*[[{"']/.test(text) ? value : text;
}

/** Reads `--set key=value`. The key's type, or else its default, says how: text stays text, and anything else is YAML. */
export function parseAssignments(main: Playbook, assignments: readonly string[] = []): PolicyChanges {
  const entries = assignments.map((assignment) => {
    const [key, text] = splitAssignment(assignment, '--set');
    const { playbook, path } = targetOf(main, key);
    const known = valueAt(defaultPolicy(playbook), ...path);
    const declared = playbook.schema.policy.get(path[0] ?? '');
    const type = (declared ? partAt(typeOfSchema(declared), path.slice(1)) : typeOfPolicy(known ?? null)) ?? ANY;
    if (text === 'null' && declared && typeof known !== 'string') return [key, null];
    if (type.kind === 'text') return [key, text];
    const value = parseLoosely(text);
    if (type.kind !== 'list' || Array.isArray(value)) return [key, value];
    const items = text.split(',').flatMap((item) => item.trim() || []);
    return [key, type.item.kind === 'text' ? items : items.map(parseLoosely)];
  });
  return Object.fromEntries(entries);
}
