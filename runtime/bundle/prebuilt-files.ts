import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { Registry } from '../../engine/actions/registry.js';
import { checkPlaybooks } from '../../engine/check/check-playbook.js';
import { digestOf } from '../../engine/data/digest.js';
import { Problems } from '../../engine/errors/problem.js';
import { schemaOfInputs } from '../../engine/playbook/build-inputs.js';
import { Loader } from '../../engine/playbook/loader.js';
import { FolderShelf, readSourceFile } from '../../engine/playbook/shelf.js';
import { AJV_OPTIONS, compiledSchemas, compileSchema } from '../../engine/schema/compile-schema.js';
import { packLocated } from '../../engine/source/packed.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { budgetSchema, configSchemaOf } from '../project/config-schema.js';
import { BUILT_IN_PLAYBOOKS } from '../project/project.js';

type File = [name: string, text: string];

/** The files of dist/prebuilt, for `readPrebuilt`. Only the build calls this. */
export function prebuiltFiles(): File[] {
  return [...packedPlaybooks(), ...validators()];
}

function packedPlaybooks(): File[] {
  const names = readdirSync(BUILT_IN_PLAYBOOKS).filter((name) => /^[\w-]+\.yaml$/.test(name));
  return names.flatMap((name): File[] => {
    const problems = new Problems();
    const text = readSourceFile(join(BUILT_IN_PLAYBOOKS, name));
    const root = readYaml(name, text, problems);
    // A file with a mistake is left to be read, so that the mistake is reported.
    if (!root || problems.list().length > 0) return [];
    return [[`${digestOf(text)}.json`, packLocated(root)]];
  });
}

function validators(): File[] {
  useBuiltInSchemas();
  const ajv = new Ajv({ ...AJV_OPTIONS, code: { source: true } });
  return [...compiledSchemas()].map(([digest, { schema }]) => [
    `${digest}.cjs`,
    standalone.default(ajv, ajv.compile(schema)),
  ]);
}

function useBuiltInSchemas(): void {
  const registry = new Registry(builtInPlugins);
  const shelf = new FolderShelf([BUILT_IN_PLAYBOOKS]);
  const problems = new Problems();
  const loader = new Loader(shelf, problems);
  const playbooks = shelf.names().flatMap((name) => loader.load(name) ?? []);
  checkPlaybooks(playbooks, registry, problems);
  const schemas = [
    ...[...registry.actions.values()].flatMap(({ input, output }) => [input, output]),
    ...registry.settings.map(({ schema }) => schema),
    ...playbooks.map(({ inputSchema }) => inputSchema),
    schemaOfInputs(new Map()),
    configSchemaOf(registry),
    budgetSchema,
  ];
  for (const schema of schemas) if (typeof schema !== 'boolean') compileSchema(schema);
}
