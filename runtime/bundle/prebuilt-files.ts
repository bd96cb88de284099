import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { Registry } from '../../engine/actions/registry.js';
import { checkPlaybooks } from '../../engine/check/check-playbook.js';
import { withChecksum } from '../../engine/data/checksum.js';
import { digestOf } from '../../engine/data/digest.js';
import { Problems } from '../../engine/errors/problem.js';
import { schemaOfInputs } from '../../engine/playbook/build-inputs.js';
import { Loader } from '../../engine/playbook/loader.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { FolderShelf } from '../../engine/playbook/shelf.js';
import { summaryKey, summaryOf } from '../../engine/playbook/shipped.js';
import { AJV_OPTIONS, compiledSchemas, compileSchema } from '../../engine/schema/compile-schema.js';
import { packLocated } from '../../engine/source/packed.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { frontmatterSchema } from '../../plugins/toolkit/settings/schema.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { budgetSchema, configSchemaOf } from '../project/config-schema.js';

type File = [name: string, text: string];

/** The files of dist/prebuilt, for `readPrebuilt`. Only the build calls this. */
export function prebuiltFiles(): [name: string, bytes: Buffer][] {
  const registry = new Registry(builtInPlugins);
  const shelf = new FolderShelf([builtInFolder]);
  const problems = new Problems();
  const loader = new Loader(shelf, problems, registry);
  const playbooks = shelf.names().flatMap((name) => loader.load(name) ?? []);
  checkPlaybooks(playbooks, registry, problems);
  // With a problem anywhere, every file is left to be read and checked, so that the problem is reported.
  const sound = problems.list().length === 0 ? playbooks.filter(({ bases }) => bases.length === 0) : [];
  const files = [...parsed(shelf), ...sound.map(summaryFile), ...validators(playbooks, registry)];
  return files.map(([name, text]) => [name, withChecksum(Buffer.from(text))]);
}

/** Each YAML file that loading has read, unless reading it has a problem to report. */
function parsed({ record }: FolderShelf): File[] {
  return Object.entries(record.texts).flatMap(([file, text]): File[] => {
    const problems = new Problems();
    const tree = file.endsWith('.yaml') ? readYaml(file, text, problems) : undefined;
    return tree && problems.list().length === 0 ? [[`${digestOf(text)}.json`, packLocated(tree)]] : [];
  });
}

function summaryFile(playbook: Playbook): File {
  return [`${summaryKey(playbook.source.span)}.checked`, JSON.stringify(summaryOf(playbook))];
}

function validators(playbooks: readonly Playbook[], registry: Registry): File[] {
  useBuiltInSchemas(playbooks, registry);
  const ajv = new Ajv({ ...AJV_OPTIONS, code: { source: true } });
  return [...compiledSchemas].map(([digest, { schema }]) => [
    `${digest}.cjs`,
    standalone.default(ajv, ajv.compile(schema)),
  ]);
}

function useBuiltInSchemas(playbooks: readonly Playbook[], registry: Registry): void {
  const schemas = [
    ...[...registry.actions.values()].flatMap(({ input, output }) => [input, output]),
    ...registry.settings.map(({ schema }) => schema),
    ...playbooks.map(({ inputSchema }) => inputSchema),
    schemaOfInputs(new Map()),
    configSchemaOf(registry),
    budgetSchema,
    frontmatterSchema,
  ];
  for (const schema of schemas) if (typeof schema !== 'boolean') compileSchema(schema);
}
