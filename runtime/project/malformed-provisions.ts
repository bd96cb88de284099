import type { Plugin } from '../../engine/actions/define.js';
import { isMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Provisions } from '../../sdk/provisions.js';

type Needs<One> = (one: One) => Record<string, boolean>;

const functions = <One>(one: One, ...keys: (keyof One & string)[]): Record<string, boolean> =>
  Object.fromEntries(keys.map((key) => [`the function \`${key}\``, typeof one[key] === 'function']));

/** What each kind must have besides a name, and whether it does. */
const NEEDS: { [Kind in keyof Provisions]?: Needs<Provisions[Kind][number]> } = {
  tools: (tool) => ({
    'a `role` of checker, formatter or test-runner': ['checker', 'formatter', 'test-runner'].includes(tool.role),
    'a list of `programs`': Array.isArray(tool.programs),
    ...functions(tool, 'accepts', 'isConfigured', 'usual', 'understand', 'measure'),
  }),
  formats: ({ read, write }) => ({
    'the function `read` or `write`': [read, write].some((one) => typeof one === 'function'),
  }),
  languages: ({ grammars, scopes, comments, strings }) => ({
    'a map of `grammars` to lists of extensions': isMap(grammars) && Object.values(grammars).every(Array.isArray),
    '`scopes` with lists of functions, lambdas and classes': [
      scopes?.functions,
      scopes?.lambdas,
      scopes?.classes,
    ].every(Array.isArray),
    'lists of `comments` and `strings`': [comments, strings].every(Array.isArray),
  }),
  agents: (agent) => ({
    'one of the functions `readEvent`, `readOutput` and `talk`':
      ['readEvent', 'readOutput', 'talk'].filter((key) => key in agent).length === 1,
  }),
  trackers: (tracker) => functions(tracker, 'connect'),
};

/** Plugins written in plain JavaScript have had no compiler to tell them. */
export function refuseMalformedProvisions(plugin: Plugin): void {
  for (const [kind, needs] of Object.entries(NEEDS) as [keyof Provisions, Needs<object>][]) {
    for (const one of plugin[kind] ?? []) {
      const lacking = Object.entries({ 'a `name`': typeof one?.name === 'string', ...needs(Object(one)) }).flatMap(
        ([what, isThere]) => (isThere ? [] : what),
      );
      if (lacking.length === 0) continue;
      const noun = kind.slice(0, -1);
      const hint = `Declare it with define${noun.replace(/^./, (letter) => letter.toUpperCase())}.`;
      throw new FixbookError('bad-plugin', `Its ${noun} ${one?.name ?? ''} lacks ${lacking.join(', ')}.`, { hint });
    }
  }
}
