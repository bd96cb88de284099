import { documents, FixbookError, isMap, type Json, type JsonMap, mapValues, own, wording } from '../../sdk/index.js';

/** YAML text with `changes` merged in. Its other fields, order and comments stay. */
export function mergeYaml(file: string, text: string, changes: JsonMap): string {
  function merged(old: Json | undefined, change: Json, key: string): Json {
    if (!isMap(change) || old === undefined || old === null) return change;
    if (isMap(old)) return { ...old, ...mapValues(change, (value, name) => merged(own(old, name), value, name)) };
    if (Array.isArray(old) && old.every((item) => isMap(item) && typeof item.name === 'string')) {
      // A list of named entries is a map by another spelling.
      const byName = Object.fromEntries((old as JsonMap[]).map((item) => [item.name, item]));
      if (Object.keys(byName).length === old.length)
        return Object.entries(merged(byName, change, key) as JsonMap).map(([name, one]) => ({
          name,
          ...(one as JsonMap),
        }));
    }
    throw new FixbookError('bad-brain', `In ${file}, "${key}" is ${wording.typeName(old)}, where a map is needed.`, {
      hint: 'Make it a map, or move it to another key.',
    });
  }
  return documents.formatYaml(merged(documents.parseYaml(text, file), changes, 'the top'), text);
}
