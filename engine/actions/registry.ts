import { deepCopy, isMap, type Json, type JsonMap } from '../data/json.js';
import { FixbookError } from '../errors/fixbook-error.js';
import type { Action, Effect, Plugin } from './define.js';
import type { Settings } from './settings.js';

const NAME = /^[A-Za-z_][\w-]*$/;
const EFFECTS = ['read', 'measure', 'write'];

/** The plugins of one project, and their actions by full name. */
export class Registry {
  readonly plugins: ReadonlyMap<string, Plugin>;
  readonly actions: ReadonlyMap<string, Action>;
  readonly settings: readonly Settings[];

  constructor(plugins: readonly Plugin[]) {
    const byName = new Map<string, Plugin>();
    const actions = new Map<string, Action>();
    for (const plugin of plugins) {
      refuseMalformed(plugin);
      if (byName.has(plugin.name) && byName.get(plugin.name) !== plugin) {
        throw new FixbookError('bad-plugin', `Two plugins are named "${plugin.name}".`, { hint: 'Rename yours.' });
      }
      byName.set(plugin.name, plugin);
      for (const [name, action] of Object.entries(plugin.actions)) actions.set(`${plugin.name}.${name}`, action);
    }
    this.plugins = byName;
    this.actions = actions;
    this.settings = [...byName.values()].flatMap((plugin) => plugin.settings ?? []);
  }
}

/** Plugins written in plain JavaScript have had no compiler to tell them. */
function refuseMalformed(plugin: Plugin): void {
  if (typeof plugin?.name !== 'string' || !NAME.test(plugin.name) || typeof plugin.actions !== 'object') {
    throw new FixbookError('bad-plugin', 'A plugin needs a one-word `name` and a map of `actions`.', {
      hint: "Write: export default definePlugin({ name: 'notify', actions: { ... } })",
    });
  }
  for (const [name, action] of Object.entries(plugin.actions)) {
    const lacking = Object.entries({
      'a one-word name': NAME.test(name),
      'a `run` function': typeof action?.run === 'function',
      'an `effect` of read, measure or write': EFFECTS.includes(action?.effect),
      'an `input` schema': isMap(action?.input),
      'an `output` schema': isMap(action?.output),
      'a `standIn`': action?.standIn !== undefined,
    }).flatMap(([what, present]) => (present ? [] : [what]));
    if (lacking.length > 0) {
      throw new FixbookError('bad-plugin', `The action ${plugin.name}.${name} lacks ${lacking.join(', ')}.`, {
        hint: 'Declare it with defineAction({ description, input, output, effect, standIn, run }).',
      });
    }
  }
}

/** The effect of a call as its action and its input declare it, whatever `effectOf` may find as it runs. */
export function declaredEffectOf({ effect, readOnlyInput }: Action, input: JsonMap): Effect {
  return readOnlyInput && input[readOnlyInput] === true ? 'read' : effect;
}

/** Whether a step in a journal was declared to write. */
export function wasWrite({ actions }: Registry, step: { action: string; input: JsonMap } | undefined): boolean {
  const action = step && actions.get(step.action);
  return action !== undefined && declaredEffectOf(action, step?.input ?? {}) === 'write';
}

export function standInOf(action: Action, input: Json): Json {
  return deepCopy(typeof action.standIn === 'function' ? action.standIn(input) : action.standIn);
}
