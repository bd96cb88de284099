import type { ErrorObject } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { FixbookError, isMap, type Json, type JsonMap, matching, wording } from '../../../sdk/index.js';
import { Declared } from './declared-fields.js';
import { jsonTypeOf, placeOf, spellingOf, timeFormatOf } from './describe-value.js';
import type { Delta } from './schemas.js';

export type Steps = readonly (string | number)[];

export function delta(kind: Delta['kind'], steps: Steps, expected: string, found: string, breaks = true): Delta {
  const field = kind === 'renamed' ? found : String(steps.findLast((step) => typeof step === 'string') ?? '');
  return { kind, path: placeOf(steps), field, expected, found, breaks };
}

export function withoutRepeats(deltas: readonly Delta[]): Delta[] {
  const byPlace = new Map(deltas.map((one) => [`${one.path} ${one.kind}`, one]));
  return [...byPlace.keys()].sort().map((key) => byPlace.get(key) as Delta);
}

/** Compiles a schema into a function that lists how a payload departs from it. */
export function deltaFinder(schema: JsonMap, file: string): (payload: Json) => Delta[] {
  const options = { allErrors: true, verbose: true, strict: false, logger: false, ownProperties: true } as const;
  const ajv = new Ajv2020({
    ...options,
    validateSchema: false,
    meta: false,
    formats: fullFormats,
    code: { regExp: matching.forSchema },
  });
  const declared = new Declared(schema);
  try {
    const validate = ajv.compile(schema);
    return (payload) => {
      const found: Delta[] = [];
      // With the contract's names, a field that is renamed can be seen to be retyped as well.
      const respelled = respell(payload, declared, [], found);
      const errors = validate(respelled) ? [] : withoutBranches(validate.errors ?? [], schema);
      return withoutRepeats([...found, ...errors.map((error) => deltaOf(error, respelled, declared))]);
    };
  } catch (cause) {
    throw new FixbookError('bad-contract', `${file} is not a valid schema: ${(cause as Error).message}`, {
      hint: 'Mend the contract.',
      cause,
    });
  }
}

function respell(value: Json, declared: Declared, steps: Steps, found: Delta[]): Json {
  if (Array.isArray(value)) return value.map((item) => respell(item, declared.at(0), [...steps, 0], found));
  if (!isMap(value)) return value;
  const { keys } = declared;
  const absent = new Map(keys.filter((key) => !Object.hasOwn(value, key)).map((key) => [spellingOf(key), key]));
  const entries = Object.entries(value).map(([written, inner]) => {
    const key = keys.includes(written) ? written : (absent.get(spellingOf(written)) ?? written);
    absent.delete(spellingOf(key));
    if (key !== written) found.push(delta('renamed', [...steps, key], key, written));
    else if (keys.length > 0 && !keys.includes(key) && !declared.isDictionary)
      found.push(delta('extra', [...steps, key], 'nothing', jsonTypeOf(inner), false));
    return [key, respell(inner, declared.at(key), [...steps, key], found)];
  });
  return Object.fromEntries(entries);
}

/** A value that fails "X or null" is told how it fails X. One that fails a real choice is told only that. */
function withoutBranches(errors: readonly ErrorObject[], root: JsonMap): ErrorObject[] {
  const isChoice = ({ keyword }: ErrorObject): boolean => keyword === 'anyOf' || keyword === 'oneOf';
  const isNull = (schema: Json): boolean => new Declared(root, [schema]).types.join() === 'null';
  const choices = errors.filter((one) => isChoice(one) && (one.schema as Json[]).filter((s) => !isNull(s)).length > 1);
  const kept = errors.filter(
    (error) =>
      choices.includes(error) ||
      !(
        isChoice(error) ||
        error.keyword === 'if' ||
        (error.keyword === 'type' && error.schema === 'null') ||
        choices.some(({ instancePath }) => `${error.instancePath}/`.startsWith(`${instancePath}/`))
      ),
  );
  // A value of the wrong type fails its enum too.
  const retyped = new Set(kept.filter(({ keyword }) => keyword === 'type').map(({ instancePath }) => instancePath));
  const telling = kept.filter(({ keyword, instancePath }) => keyword === 'type' || !retyped.has(instancePath));
  return telling.length > 0 ? telling : [...errors];
}

function deltaOf({ keyword, instancePath, params, message }: ErrorObject, payload: Json, root: Declared): Delta {
  const steps: (string | number)[] = [];
  let [value, declared] = [payload, root];
  for (const written of instancePath.split('/').slice(1)) {
    const step = Array.isArray(value) ? Number(written) : written.replaceAll('~1', '/').replaceAll('~0', '~');
    steps.push(step);
    [value, declared] = [(value as JsonMap)[step] as Json, declared.at(step)];
  }
  const missing: string | undefined = params.missingProperty;
  if (missing) return delta('missing', [...steps, missing], declared.at(missing).description, 'nothing');
  const extra: string | undefined = params.additionalProperty ?? params.unevaluatedProperty;
  if (extra) return delta('extra', [...steps, extra], 'nothing', jsonTypeOf((value as JsonMap)[extra] as Json));

  const { description, types } = declared;
  const [time, type] = [timeFormatOf(value), jsonTypeOf(value)];
  const isChoiceOfTypes = /^(any|one)Of$/.test(keyword) && types.length > 0 && !types.includes(type);
  if (keyword === 'type' || isChoiceOfTypes) {
    const isOtherTime = time && (typeof value === 'number' ? /date/ : /integer|number/).test(description);
    return isOtherTime ? delta('reformatted', steps, description, time) : delta('retyped', steps, description, type);
  }
  if (keyword === 'format') return delta('reformatted', steps, description, time ?? wording.preview(value));
  if (keyword === 'pattern')
    return delta('reformatted', steps, `text like /${params.pattern}/`, wording.preview(value));
  const expected =
    keyword === 'enum' ? `one of ${wording.preview(params.allowedValues, 200)}` : `a value that ${message}`;
  return delta('invalid', steps, expected, wording.preview(value));
}
