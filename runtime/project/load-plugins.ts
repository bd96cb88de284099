import * as nodeModule from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { moduleResolve } from 'import-meta-resolve';
import type { Plugin } from '../../engine/actions/define.js';
import { Registry } from '../../engine/actions/registry.js';
import { asFixbookError, FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Problems } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { packagePath } from '../../engine/package-path.js';
import { compileSchema } from '../../engine/schema/compile-schema.js';
import { type Located, locatedText } from '../../engine/source/located.js';
import { refuseMalformedProvisions } from './malformed-provisions.js';

/** Imports the plugins that the config names. One that cannot be used is reported at its line. */
export async function loadPlugins(
  entries: readonly Located[],
  root: string,
  others: readonly Plugin[],
  problems: Problems,
): Promise<Plugin[]> {
  const plugins = [...others];
  for (const entry of entries) {
    const specifier = locatedText(entry);
    if (specifier === undefined) continue;
    try {
      const exported = await importPlugins(specifier, root);
      new Registry([...plugins, ...exported]);
      for (const plugin of exported) refuseBadSchemas(plugin);
      for (const plugin of exported) refuseMalformedProvisions(plugin);
      plugins.push(...exported);
    } catch (thrown) {
      const { message, hint = 'Correct the plugin, or take it out of this list.' } = asFixbookError(thrown);
      problems.error(entry.span, 'bad-plugin', `The plugin ${specifier} cannot be used. ${message}`, hint);
    }
  }
  return plugins;
}

function refuseBadSchemas({ name, actions, settings = [] }: Plugin): void {
  const schemas = [
    ...Object.entries(actions).flatMap(([action, { input, output }]) => [
      { subject: `input of ${name}.${action}`, schema: input },
      { subject: `output of ${name}.${action}`, schema: output },
    ]),
    ...settings.map(({ key, schema }) => ({ subject: `setting "${key}"`, schema })),
  ];
  for (const { subject, schema } of schemas) {
    try {
      if (typeof schema !== 'boolean') compileSchema(schema);
    } catch (error) {
      throw new FixbookError('bad-plugin', `The ${subject} is not a valid JSON Schema: ${(error as Error).message}.`);
    }
  }
}

async function importPlugins(specifier: string, root: string): Promise<Plugin[]> {
  const file = locateModule(resolve(root, specifier), root) ?? locateModule(specifier, root);
  if (!file) {
    throw new FixbookError('bad-plugin', 'There is no such file or package.', {
      hint: "Give a path from the project's root (in a policy package, from its folder), or install the package.",
    });
  }
  if (!locateModule('fixbook', dirname(file))) offerOurLibrary();
  const { default: exported }: { default?: Plugin | Plugin[] } = await import(pathToFileURL(file).href);
  if (exported) return [exported].flat();
  throw new FixbookError('bad-plugin', 'It has no default export.', {
    hint: 'Write: export default definePlugin({ ... })',
  });
}

/** As `import` would from that folder, and else as `require`, which also takes a folder or a path with no ending. */
function locateModule(name: string, folder: string): string | undefined {
  const from = pathToFileURL(join(folder, 'index.js'));
  return (
    unlessItFails(() => fileURLToPath(moduleResolve(isAbsolute(name) ? pathToFileURL(name).href : name, from))) ??
    unlessItFails(() => nodeModule.createRequire(from).resolve(name))
  );
}

type Resolve = (specifier: string, context: unknown, next: (specifier: string, context: unknown) => unknown) => unknown;

let isOffered = false;

/** Lets a plugin `import 'fixbook/plugin'` in a project that has not installed it, such as a Python one. */
function offerOurLibrary(): void {
  if (isOffered) return;
  isOffered = true;
  const urlOf = (file: string): string => pathToFileURL(packagePath('dist', file)).href;
  const ours = new Map([
    ['fixbook', urlOf('index.js')],
    ['fixbook/plugin', urlOf('plugin.js')],
  ]);
  // Newer versions of Node have `registerHooks`, and warn of `register`.
  const { registerHooks } = nodeModule as { registerHooks?: (hooks: { resolve: Resolve }) => void };
  if (registerHooks) {
    registerHooks({
      resolve: (specifier, context, next) => next(ours.get(specifier) ?? specifier, context),
    });
    return;
  }
  const hook = `const ours = new Map(${JSON.stringify([...ours])});
    export const resolve = (name, context, next) => next(ours.get(name) ?? name, context);`;
  nodeModule.register(`data:text/javascript,${encodeURIComponent(hook)}`);
}
