import { FixbookError, isMap, type Json, wording } from '../../../sdk/index.js';
import { Declared } from './declared-fields.js';
import { jsonTypeOf, placeOf, spellingOf, timeFormatOf } from './describe-value.js';
import type { Delta } from './schemas.js';
import type { Schema } from './validator/compile.js';
import { type Fault, faultsOf, fitting, type Steps } from './validator/faults.js';
import type { Pattern } from './validator/keywords.js';

const WANTS: Record<string, string> = {
  ambiguous: 'a value that fits only one branch of oneOf',
  anyOf: 'a value that fits a branch of anyOf',
  oneOf: 'a value that fits a branch of oneOf',
  not: 'a value that does not fit the schema under not',
  false: 'nothing',
};

export function delta(kind: Delta['kind'], steps: Steps, expected: string, found: string, breaks = true): Delta {
  const field = kind === 'renamed' ? found : String(steps.findLast((step) => typeof step === 'string') ?? '');
  return { kind, path: placeOf(steps), field, expected, found, breaks };
}

export function withoutRepeats(deltas: readonly Delta[]): Delta[] {
  const byPlace = new Map(
    deltas.toSorted((a, b) => +a.breaks - +b.breaks).map((one) => [`${one.path} ${one.kind}`, one]),
  );
  return [...byPlace.keys()].sort().map((key) => byPlace.get(key) as Delta);
}

/** How a payload departs from a schema. */
export function deltasOf(schema: Schema, payload: Json): Delta[] {
  try {
    const found: Delta[] = [];
    // With the contract's names, a field that is renamed can be seen to be retyped as well.
    const respelled = respell(schema, payload, new Declared(schema), [], found);
    const faults = faultsOf(schema, respelled);
    // A value of the wrong type fails its enum too.
    const retyped = new Set(faults.filter(({ keyword }) => keyword === 'type').map(({ steps }) => steps.join('/')));
    const telling = faults.filter(({ keyword, steps }) => keyword === 'type' || !retyped.has(steps.join('/')));
    return withoutRepeats([...found, ...telling.map((fault) => deltaOf(schema, fault, respelled))]);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new FixbookError('bad-contract', `${schema.file} has a $ref that leads back to itself without end.`, {
      hint: 'Mend the contract.',
      cause,
    });
  }
}

function respell(schema: Schema, value: Json, anyBranch: Declared, steps: Steps, found: Delta[]): Json {
  if (typeof value !== 'object' || value === null) return value;
  const declared = anyBranch.narrowed(fitting(schema, value));
  const inside = (inner: Json, step: string | number): Json =>
    respell(schema, inner, declared.at(step), [...steps, step], found);
  if (!isMap(value)) return value.map(inside);
  const { keys } = declared;
  const absent = new Map(keys.filter((key) => !Object.hasOwn(value, key)).map((key) => [spellingOf(key), key]));
  const entries = Object.entries(value).map(([written, inner]) => {
    const isForeseen = keys.includes(written) || declared.matches(written);
    const key = isForeseen ? written : (absent.get(spellingOf(written)) ?? written);
    const place = [...steps, key];
    absent.delete(spellingOf(key));
    if (key !== written) found.push(delta('renamed', place, key, written));
    else if (keys.length > 0 && !isForeseen && !declared.isDictionary)
      found.push(delta('extra', place, 'nothing', jsonTypeOf(inner), false));
    // A server may ignore a read-only field that is sent back to it. A write-only one that comes out has leaked.
    if (declared.at(key).isOneWay)
      found.push(
        delta(
          'extra',
          place,
          `nothing, since it is ${schema.oneWay}`,
          jsonTypeOf(inner),
          schema.oneWay === 'writeOnly',
        ),
      );
    return [key, inside(inner, key)];
  });
  return Object.fromEntries(entries);
}

function deltaOf(schema: Schema, { keyword, wanted, steps, value }: Fault, payload: Json): Delta {
  let [declared, outer] = [new Declared(schema), payload];
  for (const step of steps) {
    declared = declared.narrowed(fitting(schema, outer)).at(step);
    outer = (outer as Record<string | number, Json>)[step] as Json;
  }
  if (keyword === 'required') {
    const { description } = declared.narrowed(fitting(schema, value)).at(String(wanted));
    return delta('missing', [...steps, String(wanted)], description, 'nothing');
  }
  const [time, type, shown] = [timeFormatOf(value), jsonTypeOf(value), wording.preview(value)];
  if (keyword === 'false' && typeof steps.at(-1) === 'string') return delta('extra', steps, 'nothing', type);

  const { description } = declared;
  if (keyword === 'type') {
    const isOtherTime = time && (typeof value === 'number' ? /date/ : /integer|number/).test(description);
    return isOtherTime ? delta('reformatted', steps, description, time) : delta('retyped', steps, description, type);
  }
  if (keyword === 'format') return delta('reformatted', steps, description, time ?? shown);
  if (keyword === 'pattern') return delta('reformatted', steps, `text like /${(wanted as Pattern).source}/`, shown);
  return delta('invalid', steps, WANTS[keyword] ?? wantOf(keyword, wanted), shown);
}

function wantOf(keyword: string, wanted: unknown): string {
  const [limit, isExclusive] = [wanted].flat();
  if (keyword === 'const') return wording.preview(JSON.parse(String(wanted)), 200);
  if (keyword === 'enum') return `one of ${wording.preview(JSON.parse(`[${wanted}]`), 200)}`;
  if (typeof limit !== 'number') return `a value that meets ${keyword}`;
  return `a value that meets ${isExclusive === true ? 'the exclusive ' : ''}${keyword} ${limit}`;
}
