import type { Registry } from '../actions/registry.js';
import type { Problems } from '../errors/problem.js';
import { type Playbook, withDependencies } from '../playbook/playbook.js';
import { blameOverrides } from './blame-overrides.js';
import { checkAdditions } from './check-additions.js';
import { checkFlow } from './check-flow.js';
import { checkInvariants } from './check-invariants.js';
import { checkParallel } from './check-parallel.js';
import { checkReads } from './check-reads.js';
import { checkSchema } from './check-schema.js';
import { checkValues } from './check-values.js';
import { PlaybookTypes } from './playbook-types.js';

/**
 * Finds every mistake that can be found without running, in playbooks and all that they call. For one that is as it
 * shipped, with all that it calls, the build has the answer. That holds whatever plugins a project adds, so a check
 * may ask the registry only about the actions that a playbook names.
 */
export function checkPlaybooks(playbooks: readonly Playbook[], registry: Registry, problems: Problems): void {
  findProblems(playbooks, registry, problems);
  for (const playbook of playbooks) {
    blameOverrides(playbook, problems, (trial, found) => findProblems([trial], registry, found));
  }
}

/** Gives the types of a playbook, which are inferred once. */
export function typesWith(registry: Registry): (playbook: Playbook) => PlaybookTypes {
  const inferred = new Map<Playbook, PlaybookTypes>();
  const typesOf = (playbook: Playbook): PlaybookTypes => {
    const types = inferred.get(playbook) ?? new PlaybookTypes(playbook, registry, typesOf);
    inferred.set(playbook, types);
    return types;
  };
  return typesOf;
}

function findProblems(playbooks: readonly Playbook[], registry: Registry, problems: Problems): void {
  const typesOf = typesWith(registry);
  for (const playbook of new Set(playbooks.flatMap(withDependencies))) {
    if (withDependencies(playbook).every(({ isAsShipped }) => isAsShipped)) continue;
    checkFlow(playbook, registry, problems);
    checkParallel(playbook, registry, problems);
    const { reads, used } = checkValues(playbook, registry, typesOf(playbook), problems);
    checkSchema(playbook, typesOf(playbook), problems);
    checkReads(playbook, reads, problems);
    checkAdditions(playbook, used, problems);
    checkInvariants(playbook, registry, problems);
  }
}
