// Lists the names that a built fixbook offers, by asking it as a user can. The recorder and the test share this.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import pLimit from 'p-limit';
import ts from 'typescript';

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const sorted = (names) => [...new Set(names)].sort();
const keysOf = (map) => Object.keys(map ?? {}).sort();
const under = (map, namesOf) =>
  sorted(Object.entries(map ?? {}).flatMap(([key, value]) => namesOf(value).map((name) => `${key}.${name}`)));
const pathsOf = (map) => (isMap(map) ? sorted([...keysOf(map), ...under(map, pathsOf)]) : []);

/** A schema's fields at any depth, as `a.b` and `a[].b`, and the values that they allow, as `a=value`. */
function fieldsOf(schema, path = '') {
  if (!isMap(schema)) return [];
  const { properties = {}, additionalProperties, items, anyOf = [], oneOf = [], allOf = [] } = schema;
  const below = (name) => (path ? `${path}.${name}` : name);
  return sorted([
    ...(schema.enum ?? []).filter((value) => value !== null).map((value) => `${path}=${value}`),
    ...Object.entries(properties).flatMap(([name, field]) => [below(name), ...fieldsOf(field, below(name))]),
    ...fieldsOf(additionalProperties, below('*')),
    ...fieldsOf(items, `${path}[]`),
    ...[...anyOf, ...oneOf, ...allOf].flatMap((choice) => fieldsOf(choice, path)),
  ]);
}

const rulesOf = ({ next }) => (typeof next === 'string' ? ['default'] : keysOf(next));

/** An outcome's outputs where they are written out, in the state or in one template. Undefined when computed. */
function writtenOutputs({ outputs = {} }, templates) {
  const template = typeof outputs === 'string' && /^\$\{\{ *templates\.(\w+) *\}\}$/.exec(outputs)?.[1];
  const written = template ? templates[template].value : outputs;
  return isMap(written) ? written : undefined;
}

/** `cwd` is an empty folder, and `scenarios` the folder of the release's scenario files. */
export function publicNames(installed, { cwd, scenarios, env }) {
  const limit = pLimit(3);
  const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const argv = (args) => [join(installed, manifest.bin.fixbook), ...args];
  const ask = (...args) =>
    limit(
      () =>
        new Promise((resolve, reject) => {
          execFile(process.execPath, argv(args), { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout) =>
            // Exit 1 is a scenario that fails, which has a test of its own.
            error && error.code !== 1 ? reject(new Error(`fixbook ${args.join(' ')}: ${stdout}`)) : resolve(stdout),
          );
        }),
    );
  const json = async (...args) => JSON.parse(await ask(...args, '--json'));
  const mapOf = async (names, describe) =>
    Object.fromEntries(await Promise.all(names.map(async (name) => [name, await describe(name)])));

  async function playbook(name) {
    const { inputs, policy, states, vars, conditions, templates, tables, invariants } = (await json('show', name))
      .playbook;
    const endings = Object.values(states)
      .filter(({ outcome }) => outcome)
      .map((state) => ({ outcome: state.outcome, outputs: writtenOutputs(state, templates) }));
    const simulated = endings.every(({ outputs }) => outputs)
      ? []
      : (await json('simulate', name, '--scenario', join(scenarios, `${name}.test.yaml`))).scenarios;
    return {
      inputs: fieldsOf({ properties: inputs }),
      policy: pathsOf(policy),
      states: keysOf(states),
      rules: under(states, rulesOf),
      vars: keysOf(vars),
      conditions: keysOf(conditions),
      templates: keysOf(templates),
      tables: sorted([...keysOf(tables), ...under(tables, keysOf)]),
      invariants: keysOf(invariants),
      outcomes: sorted(endings.map(({ outcome }) => outcome)),
      outputs: sorted(
        [...endings, ...simulated].flatMap(({ outcome, outputs }) => keysOf(outputs).map((key) => `${outcome}.${key}`)),
      ),
    };
  }

  async function flags(command) {
    const lines = (await ask(command, '--help')).matchAll(/^ {2,6}(?:(-\w), )?--(\[no-\])?([a-z][\w-]*)/gm);
    return sorted(
      [...lines].flatMap(([, short, no, name]) => [short ?? [], no ? `--no-${name}` : [], `--${name}`].flat()),
    );
  }

  return {
    /** Those that it lists, or only those of them that are `among` these. */
    async playbooks(among) {
      const names = (await json('list')).playbooks.map(({ name }) => name);
      return mapOf(among ? names.filter((name) => among.includes(name)) : names, playbook);
    },
    async actions() {
      const fields = ({ name, input, output }) => [name, { input: fieldsOf(input), output: fieldsOf(output) }];
      return Object.fromEntries((await json('list')).actions.map(fields));
    },
    async commands() {
      const listing = (await ask('--help')).split(/^COMMANDS$/m)[1];
      return mapOf(listing.match(/(?<=^ {2})[a-z][\w-]*/gm), flags);
    },
    config: async () => ({
      keys: fieldsOf(JSON.parse(readFileSync(join(installed, 'schemas/config.schema.json'), 'utf8'))),
    }),
    async library() {
      const entry = manifest.exports['.'];
      const file = join(installed, entry.types);
      const program = ts.createProgram([file], { noLib: true, types: [], module: ts.ModuleKind.NodeNext });
      const checker = program.getTypeChecker();
      const declared = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
      return {
        entries: keysOf(manifest.exports),
        values: keysOf(await import(pathToFileURL(join(installed, entry.default)).href)),
        types: sorted(declared.map(({ name }) => name)),
        schemas: sorted(readdirSync(join(installed, 'schemas'))),
      };
    },
  };
}
