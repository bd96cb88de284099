// How two configs differ, setting by setting.
import { documents, isMap, type Json, type JsonMap, wording } from '../../../../sdk/index.js';
import { surplus } from '../../text/tally.js';
import { bareScript, commandsOf, unheededCommands } from './scripts.js';

export interface Difference {
  /** The keys that lead to it. Positions in lists are left out. */
  readonly path: readonly string[];
  readonly before: Json;
  readonly after: Json;
  readonly added: string[];
  readonly removed: string[];
  readonly moved: string[];
  readonly is_script: boolean;
  readonly unheeded: string[];
}

/** The keys under which package managers, task runners and CI services keep shell text. */
const SCRIPT = /^(scripts|recipes)\.|^tool\.poe\.tasks\.[^.]+$|(^|\.)(run|script|commands?|cmd|shell)$/;
/** A CI service stops at a step's first failure, as a task runner does in a list of commands. */
const STOPS_AT_FAILURE = /\.(run|script|commands)$/;

const itemsOf = (value: Json): Json[] => (value === null ? [] : [value].flat());
const plainIn = (value: Json): Json[] => itemsOf(value).filter((item) => !isMap(item));
const without = <Item>(items: readonly Item[], others: readonly Item[]): Item[] =>
  surplus(items.map(documents.identityOf), others.map(documents.identityOf)).flatMap((at) => items.slice(at, at + 1));

/** Null stands for a setting that is not there. */
export function differences(before: Json, after: Json, path: readonly string[] = []): Difference[] {
  if (documents.identityOf(before) === documents.identityOf(after)) return [];
  const isScript =
    SCRIPT.test(path.join('.')) && [before, after].flatMap(itemsOf).every((one) => typeof one === 'string');
  if (isScript) return scriptDifference(before, after, path);
  const [old, fresh] = [itemsOf(before).filter(isMap), itemsOf(after).filter(isMap)];
  const inner = pairs(without(old, fresh), without(fresh, old)).flatMap(([one, other]) =>
    [...new Set([...Object.keys(other), ...Object.keys(one)])].flatMap((key) =>
      differences(settingIn(one, key), settingIn(other, key), [...path, key]),
    ),
  );
  const [had, has] = [plainIn(before).map(wording.asText), plainIn(after).map(wording.asText)];
  const isExplained = inner.length > 0 || (isMap(before) && isMap(after));
  if (isExplained && documents.identityOf(had) === documents.identityOf(has)) return inner;
  const [added, removed] = [without(has, had), without(had, has)];
  return [
    { path, before: shown(before), after: shown(after), added, removed, moved: [], is_script: false, unheeded: [] },
    ...inner,
  ];
}

/** A null that is written out is a value: in a tsconfig it takes back what is inherited. */
const settingIn = (map: JsonMap, key: string): Json => (Object.hasOwn(map, key) ? (map[key] ?? 'null') : null);

/** What is in a map has entries of its own. */
const shown = (value: Json): Json => (Array.isArray(value) ? plainIn(value) : isMap(value) ? {} : value);

function scriptDifference(old: Json, fresh: Json, path: readonly string[]): Difference[] {
  const [before, after] = [bareScript(itemsOf(old).join('\n')), bareScript(itemsOf(fresh).join('\n'))];
  if (before === after) return [];
  const [had, has] = [commandsOf(before), commandsOf(after)];
  return [
    {
      path,
      before: old === null ? null : before,
      after: fresh === null ? null : after,
      added: without(has, had),
      removed: without(had, has),
      moved: [],
      is_script: true,
      unheeded: unheededCommands(before, after, STOPS_AT_FAILURE.test(path.join('.'))),
    },
  ];
}

/** Each map of a list goes with the one most like it, so that putting a block in front changes none after it. */
function pairs(old: readonly JsonMap[], fresh: readonly JsonMap[]): [JsonMap, JsonMap][] {
  if (old.length <= 1 && fresh.length <= 1) return [[old[0] ?? {}, fresh[0] ?? {}]];
  const [olds, freshes] = [old.map((one) => new Set(traitsOf(one))), fresh.map((one) => traitsOf(one))];
  const candidates = freshes.flatMap((traits, to) =>
    olds.map((others, from) => ({ from, to, shared: traits.filter((trait) => others.has(trait)).length })),
  );
  const [origins, taken] = [new Map<number, number>(), new Set<number>()];
  for (const { from, to, shared } of candidates.sort((one, other) => other.shared - one.shared)) {
    if (shared === 0 || origins.has(to) || taken.has(from)) continue;
    origins.set(to, from);
    taken.add(from);
  }
  return [
    ...fresh.map((one, to): [JsonMap, JsonMap] => [old[origins.get(to) ?? -1] ?? {}, one]),
    ...old.filter((_, from) => !taken.has(from)).map((one): [JsonMap, JsonMap] => [one, {}]),
  ];
}

function traitsOf(value: Json, path = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => traitsOf(item, path));
  if (!isMap(value)) return [`${path}=${value}`];
  return Object.entries(value).flatMap(([key, inner]) => [`${path}.${key}`, ...traitsOf(inner, `${path}.${key}`)]);
}
