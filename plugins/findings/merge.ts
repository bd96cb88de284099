import {
  defineAction,
  flag,
  groupBy,
  inputOf,
  isMap,
  type Json,
  type JsonMap,
  mapsIn,
  mapValues,
  outputOf,
  text,
  textAt,
  texts,
} from '../../sdk/index.js';
import { digestOf } from './digest.js';
import { idOf, LARGEST_FILE, listIn } from './findings-file.js';

const count = (description: string) => ({ type: 'integer', description }) as const;

export const merge = defineAction({
  description:
    'Works out what a file of findings holds after an import. What people changed in it stays. It writes nothing.',
  effect: 'read',
  input: inputOf(
    {
      file: { ...text('The file of findings, which need not exist.'), minLength: 1 },
      findings: {
        type: 'array',
        items: { type: 'object' },
        description:
          'Entries as the file has them. One is known again by its `id`. An `imported.sighting` that the file has brings no new one.',
      },
      origin: text('Where they come from.'),
      complete: flag('They are all that it has, so its other entries are marked with `imported.gone`.'),
    },
    ['file', 'findings', 'origin', 'complete'],
  ),
  output: outputOf({
    exists: flag('Whether the file is there.'),
    total: { type: ['integer', 'null'], description: 'How many entries it has. Null when it holds no list of them.' },
    fields: texts('The names that its entries use.'),
    other_keys: texts('What it has beside `findings`.'),
    data: { description: 'What to write to it.' },
    added: count('How many are new.'),
    updated: count('How many of the others have changed.'),
    gone: count('How many entries from this origin it no longer has.'),
    in_scope: texts('The ids of the imported ones that are in scope.'),
  }),
  standIn: ({ findings }) => ({
    exists: false,
    total: null,
    fields: [],
    other_keys: [],
    ...merged(undefined, mapsIn(findings as Json), '', false),
  }),
  run({ file, findings, origin, complete }, { files }) {
    const old = files.readJson(file, LARGEST_FILE);
    const list = listIn(old);
    return {
      exists: old !== undefined,
      total: list?.length ?? null,
      fields: [...new Set(list?.filter((entry) => isMap(entry)).flatMap(Object.keys))],
      other_keys: isMap(old) ? Object.keys(old).filter((key) => key !== 'findings') : [],
      ...merged(old, mapsIn(findings as Json), origin, complete),
    };
  },
});

function merged(old: Json | undefined, findings: readonly JsonMap[], origin: string, isComplete: boolean) {
  const before = listIn(old) ?? [];
  const known = before.filter((entry) => isMap(entry));
  const byId = new Map(known.map((entry) => [idOf(entry), entry]));
  const current = groupBy(
    known.filter((entry) => !isGone(entry)),
    sightingOf,
  );
  const renewed = new Map<Json, JsonMap>();
  const added: JsonMap[] = [];
  for (const [sighting, group] of groupBy(findings, sightingOf)) {
    const earlier = sighting === '' ? undefined : current.get(sighting);
    // The same report gives other ids once the file has been edited. The first reading is the true one.
    if (earlier && idsOf(earlier) !== idsOf(group)) {
      for (const entry of earlier) renewed.set(entry, entry);
      continue;
    }
    for (const finding of group) {
      const entry = byId.get(idOf(finding));
      if (entry) renewed.set(entry, updated(entry, finding, origin));
      else added.push(updated({ id: idOf(finding) }, finding, origin));
    }
  }
  const gone = new Map<Json, JsonMap>(
    known
      .filter((entry) => isComplete && !renewed.has(entry) && textAt(entry, 'imported', 'from') === origin)
      .map((entry) => [entry, { ...entry, imported: { ...importedOf(entry), gone: true } }]),
  );
  const list = [...before.map((entry) => renewed.get(entry) ?? gone.get(entry) ?? entry), ...added];
  const shown = (entry: Json): string => digestOf(isMap(entry) ? { ...entry, imported: isGone(entry) } : entry);
  return {
    data: Array.isArray(old) ? list : { ...(isMap(old) && old), findings: list },
    added: added.length,
    updated: [...renewed].filter(([was, now]) => shown(was) !== shown(now)).length,
    gone: gone.size,
    in_scope: [...renewed.values(), ...added].filter((entry) => entry.in_scope === true).map(idOf),
  };
}

const importedOf = ({ imported }: JsonMap): JsonMap => (isMap(imported) ? imported : {});
const isGone = (entry: JsonMap): boolean => importedOf(entry).gone === true;
const sightingOf = (entry: JsonMap): string => textAt(entry, 'imported', 'sighting');
const idsOf = (entries: readonly JsonMap[]): string => entries.map(idOf).sort().join();
const markOf = (value: Json): string => digestOf(value, 6);

/** `imported.wrote` has a digest of each field as it was imported. A field that no longer fits it is a person's. */
function updated(entry: JsonMap, finding: JsonMap, origin: string): JsonMap {
  const fields = Object.fromEntries(
    Object.entries(finding).filter(([name, value]) => name !== 'id' && name !== 'imported' && value !== ''),
  );
  const isOurs = (name: string): boolean => {
    const [value, wrote] = [entry[name], textAt(entry, 'imported', 'wrote', name)];
    return value === undefined ? wrote === '' : wrote === markOf(value);
  };
  const ours = Object.fromEntries(Object.entries(fields).filter(([name]) => isOurs(name)));
  const { wrote } = importedOf(entry);
  return {
    ...entry,
    ...ours,
    imported: {
      from: origin,
      ...importedOf(finding),
      wrote: { ...(isMap(wrote) && wrote), ...mapValues(ours, markOf) },
    },
  };
}
