import { resolve } from 'node:path';
import { type Json, mapValues, own } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { loadToRun, runPlaybook } from '../../runtime/entry-points.js';
import { budgetSchema } from '../../runtime/project/config-schema.js';
import { agentOf, type RunOptions } from '../../runtime/run-playbook.js';
import { projectAround } from '../hooks/project-of.js';
import { describe } from './describe.js';
import type { Tool } from './tool.js';

const LONGEST_NAME = 64;

/**
 * A tool for each playbook that users run. Each call loads the config and the playbook afresh, so a mistake in either
 * is that call's error and never keeps the server from starting.
 */
export function playbookTools(
  root: string,
  playbooks: ReadonlyMap<string, Playbook | undefined>,
  reserved: readonly string[],
): Tool[] {
  const taken = new Set(reserved);
  const offered = [...playbooks.keys()].filter((name) => !playbooks.get(name)?.isInternal);
  return offered.map((reference) => {
    let name = reference.replace(/[^\w-]/g, '_').slice(0, LONGEST_NAME);
    while (taken.has(name)) name = `run_${name}`;
    taken.add(name);
    return { name, ...playbookTool(root, reference, playbooks.get(reference)) };
  });
}

function playbookTool(root: string, reference: string, playbook: Playbook | undefined): Omit<Tool, 'name'> {
  // An input keeps its name, whatever it is.
  const keyOf = (option: string): string => (playbook?.inputs.has(option) ? `fixbook_${option}` : option);
  const options = Object.entries(optionSchemas(playbook)).map(([option, schema]) => [keyOf(option), schema] as const);
  return {
    ...describe(playbook, Object.fromEntries(options)),
    async call(given, watch) {
      const option = (name: string) => own(given, keyOf(name));
      const loaded = await loadToRun(reference, { cwd: folderFor(root, option('work_tree')) });
      return runPlaybook(loaded, {
        ...watch,
        inputs: Object.fromEntries(Object.entries(given).filter(([key]) => !options.some(([name]) => name === key))),
        policy: option('policy'),
        dryRun: option('dry_run'),
        budget: option('budget'),
        agent: option('agent') ?? agentOf(loaded.project, undefined) ?? 'manual',
      } as RunOptions);
    },
  };
}

/** The server stays where it was started when the agent moves, and would judge a tree that it has left. */
function folderFor(root: string, workTree: Json | undefined): string {
  const folder = workTree ? projectAround(root, resolve(root, String(workTree))) : root;
  if (folder) return folder;
  throw new FixbookError('bad-usage', `${workTree} is not in a work tree of this repository.`, {
    hint: '`git worktree list` names them.',
  });
}

function optionSchemas(playbook: Playbook | undefined): Record<string, object> {
  const policy = Object.fromEntries(playbook?.policy ?? []);
  return {
    policy: {
      type: 'object',
      description: 'Policy values to change for this run. "<playbook>.<key>" reaches a playbook that this one calls.',
      properties: mapValues(policy, ({ comment }) => (comment ? { description: comment } : {})),
    },
    dry_run: { type: 'boolean', description: 'Say what would be done, and change nothing.' },
    // Any other agent costs money, which is for the config to allow.
    agent: {
      type: 'string',
      enum: ['manual'],
      description: 'Make the edits yourself, even if the project has an agent. With none, you make them anyway.',
    },
    budget: budgetSchema,
    ...(playbook?.policyFrom === 'base' && {
      work_tree: { type: 'string', description: 'If you work in another git worktree of this repository, its path.' },
    }),
  };
}
