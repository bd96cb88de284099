import { isMap, type Json, type JsonMap, own } from '../../../sdk/index.js';
import type { Declared } from './declared-fields.js';
import { delta } from './deltas.js';
import { jsonTypeOf, spellingOf, timeFormatOf } from './describe-value.js';
import type { Delta } from './schemas.js';
import type { Steps } from './validator/faults.js';

const kindOf = (value: Json): string => jsonTypeOf(value).replace('integer', 'number');

/** How the shape of `other` differs from that of `one`. Values, nulls and the contract's optional fields do not count. */
export function disagreements(one: Json, other: Json, declared: Declared, steps: Steps = []): Delta[] {
  if (one === null || other === null) return [];
  if (isMap(one) && isMap(other)) return betweenMaps(one, other, declared, steps);
  if (Array.isArray(one) && Array.isArray(other))
    return disagreements(one[0] ?? null, other[0] ?? null, declared.at(0), [...steps, 0]);
  const [time, otherTime] = [timeFormatOf(one), timeFormatOf(other)];
  if (time && otherTime && time !== otherTime) return [delta('reformatted', steps, time, otherTime)];
  if (kindOf(one) !== kindOf(other)) return [delta('retyped', steps, jsonTypeOf(one), jsonTypeOf(other))];
  if (typeof one !== 'string' || time === otherTime) return [];
  return [delta('reformatted', steps, time ?? 'other text', otherTime ?? 'other text')];
}

function betweenMaps(one: JsonMap, other: JsonMap, declared: Declared, steps: Steps): Delta[] {
  const isUnforeseen = (key: string): boolean => !declared.isDictionary && !declared.keys.includes(key);
  const unpaired = new Set(Object.keys(other).filter((key) => !Object.hasOwn(one, key)));
  const found = Object.entries(one).flatMap(([key, value]) => {
    const place = [...steps, key];
    const twin = Object.hasOwn(other, key) ? key : [...unpaired].find((name) => spellingOf(name) === spellingOf(key));
    if (twin === undefined) return isUnforeseen(key) ? [delta('missing', place, jsonTypeOf(value), 'nothing')] : [];
    unpaired.delete(twin);
    const renamed = twin === key ? [] : [delta('renamed', place, key, twin)];
    return [...renamed, ...disagreements(value, own(other, twin) ?? null, declared.at(key), place)];
  });
  const extra = [...unpaired].filter(isUnforeseen);
  return [...found, ...extra.map((key) => delta('extra', [...steps, key], 'nothing', jsonTypeOf(other[key] ?? null)))];
}
