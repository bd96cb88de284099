import type { JsonMap } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import { child, entriesOf, keySpanOf, type Located } from '../source/located.js';
import { TypeReader, type TypeSources } from '../types/type-reader.js';
import { buildInputs } from './build-inputs.js';
import type { Playbook, TypeUses } from './playbook.js';

/** Reads all that has a type: `inputs`, `types` and `schema`. */
export function buildTypes(
  source: Located,
  bases: readonly Located[],
  sources: TypeSources,
  problems: Problems,
): Pick<Playbook, 'inputs' | 'schema'> & { readonly reader: TypeReader } {
  const uses: TypeUses = { named: [], playbooks: [], files: new Set() };
  const types = child(source, 'types');
  const reader = new TypeReader(types, sources, uses, problems);
  for (const definition of entriesOf(types).values()) reader.readNamed(definition);

  const section = (key: string, noun: string, by: TypeReader): Map<string, JsonMap> => {
    const names = entriesOf(child(source, key));
    const typed = [...entriesOf(child(child(source, 'schema'), key))].filter(([name, node]) => {
      // An override that removes a key need not remove its type.
      const exists = [source, ...bases].some((one) => child(child(one, key), name));
      if (!exists) problems.unknown(keySpanOf(node), noun, name, names.keys());
      return names.has(name);
    });
    return new Map(typed.map(([name, node]) => [name, by.read(node)]));
  };
  const outputs = child(child(source, 'schema'), 'outputs');
  return {
    reader,
    inputs: buildInputs(child(source, 'inputs'), reader, problems),
    schema: {
      policy: section('policy', 'policy', new TypeReader(types, sources, uses, problems, true)),
      vars: section('vars', 'var', reader),
      outputs: outputs && reader.read(outputs),
      uses,
    },
  };
}
