import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { StepContext } from '../../engine/actions/action-context.js';
import type { Action, Plugin } from '../../engine/actions/define.js';
import { Registry } from '../../engine/actions/registry.js';
import { asJson, type JsonMap, own } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import { Spending } from '../../engine/run/budget.js';
import { validated } from '../../engine/schema/validate.js';
import { createExec, newMark } from '../../host/exec.js';
import type { Diagnostic } from '../../sdk/diagnostic.js';
import type { TestResult } from '../../sdk/report.js';
import type { Tool } from '../../sdk/tool.js';
import { locateProject } from '../../workspace/git/locate-project.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { provisionsOf } from '../project/provisions.js';
import { DEFAULT_BUDGET } from '../runs/budget-limits.js';
import { equip } from '../runs/equip.js';

/** Any member of the context can be given too, such as `notify` to hear it, or `remembered` to stand for a crash. */
export interface ActionOptions extends Partial<StepContext> {
  readonly root: string;
  /** In place of `.fixbook/config.yaml`, which is not read. */
  readonly config?: JsonMap;
  /** For their actions and what they provide, besides the built-in ones. */
  readonly plugins?: readonly Plugin[];
}

/**
 * Runs an action, or the one of that name, as a step would but with no journal. Its input and its result are held to
 * its schemas. A failure or a pause is thrown.
 */
export async function runAction(action: Action | string, input: JsonMap, options: ActionOptions): Promise<JsonMap> {
  const { plugins = [] } = options;
  const found = typeof action === 'string' ? actionNamed(action, plugins) : action;
  const given = validated(found.input, input, 'bad-input', 'The action cannot take this input');
  const result = await found.run(given, equip(contextFor(options), provisionsOf(plugins)));
  return validated(found.output, asJson(result ?? {}) as JsonMap, 'bad-result', 'Its schema refuses the result');
}

export interface ToolOptions {
  readonly root: string;
  /** The call as a project's script would make it. By default, the tool's usual one. */
  readonly command?: string;
}

export interface ToolResult {
  /** It ran, and found nothing. */
  readonly clean: boolean;
  readonly diagnostics: readonly Diagnostic[];
  readonly tests: readonly TestResult[];
}

/** Measures a project with a tool, as `check.run` does. */
export async function runTool(tool: Tool, { root, command = tool.name }: ToolOptions): Promise<ToolResult> {
  const plugins = [{ name: 'tested', actions: {}, tools: [tool] }];
  const { clean, diagnostics, tests } = await runAction('check.run', { sources: [command] }, { root, plugins });
  return { clean, diagnostics, tests } as unknown as ToolResult;
}

function actionNamed(name: string, plugins: readonly Plugin[]): Action {
  const { actions } = new Registry([...builtInPlugins, ...plugins]);
  const action = actions.get(name);
  if (action) return action;
  throw new FixbookError('unknown-action', `There is no action "${name}".`, { hint: suggest(name, actions.keys()) });
}

function contextFor({ config = {}, plugins: _, ...given }: ActionOptions): StepContext {
  const { root, signal = new AbortController().signal } = given;
  const { storeDirectory } = locateProject(root);
  const runDirectory = join(storeDirectory, 'runs', 'test');
  mkdirSync(runDirectory, { recursive: true });
  return {
    storeDirectory,
    runDirectory,
    runId: 'test',
    stepKey: newMark(),
    exec: createExec(root, newMark(), signal),
    resumedAfter: null,
    remembered: undefined,
    reply: undefined,
    dryRun: false,
    finishing: false,
    remember() {},
    notify() {},
    spend() {},
    spending: new Spending(DEFAULT_BUDGET, { usd: 0, seconds: 0, agent_calls: 0 }),
    settings: ({ key, schema }) =>
      validated(schema, own(config, key) ?? {}, 'bad-config', `The config's "${key}" will not do`) as never,
    ...given,
    signal,
  };
}
