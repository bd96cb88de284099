import { isMap, type Json, type JsonMap, own } from '../data/json.js';
import type { Problems, Span } from '../errors/problem.js';
import { closest, suggest } from '../errors/suggest.js';
import { expressionsInText } from '../expressions/text.js';
import type { Value } from '../expressions/value.js';
import { takesNull, violationsOf } from '../schema/validate.js';
import { notesOf } from '../types/schema-notes.js';
import { fieldsOf } from '../types/schema-parts.js';
import { checkChoice } from './operand-types.js';
import type { Surroundings } from './surroundings.js';
import type { TypeChecker } from './type-checker.js';
import { isKnown, SCHEMA_KINDS, typeOfSchema, type ValueType, wordsFor } from './value-type.js';

const CONSTRAINTS = [
  'pattern',
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
  'const',
  'exclusiveMinimum',
  'exclusiveMaximum',
];
const SHELL = /(^|\/)(ba|z|da|k)?sh$/;

/** Holds a value against a schema: the `with` of a state, what is stored in a var, or the outputs. */
export class ArgumentChecker {
  constructor(
    private readonly checker: TypeChecker,
    private readonly problems: Pick<Problems, 'error' | 'warn'>,
    private readonly receiver: string,
    private readonly around: Surroundings,
    private readonly noun: 'input' | 'field' | 'output' = 'input',
  ) {}

  check(value: Value, schema: Json | undefined, name: string): void {
    const rules = isMap(schema) ? schema : {};
    const kinds = [rules.type ?? []].flat().map((type) => SCHEMA_KINDS[String(type)]);
    const accepts = (kind: ValueType['kind']): boolean => kinds.length === 0 || kinds.includes(kind);
    if (value.kind === 'map' && accepts('map')) this.#checkEntries(value, rules);
    else if (value.kind === 'list' && accepts('list'))
      for (const item of value.items) this.check(item, rules.items, `An item of ${name}`);
    else this.#checkType(value, this.checker.value(value, this.around), rules, name);
  }

  #checkType(value: Value, type: ValueType, rules: JsonMap, name: string): void {
    const expected = typeOfSchema(rules);
    const kinds = [rules.type ?? []].flat().flatMap((one) => SCHEMA_KINDS[String(one)] ?? []);
    if (kinds.length === 0 && isKnown(expected)) kinds.push(expected.kind);
    const about = typeof rules.description === 'string' ? rules.description : 'Correct the value.';
    if (isKnown(type) && kinds.length > 0 && !kinds.includes(type.kind)) {
      const wanted = [...new Set(kinds)].filter((kind) => kind !== 'null').map((kind) => wordsFor({ kind }));
      this.problems.error(
        value.span,
        'wrong-type',
        `${name} must be ${wanted.join(' or ')}, not ${wordsFor(type)}.`,
        about,
      );
    } else if (type.kind === 'list') {
      if (isMap(rules.items)) this.#checkType(value, type.item, rules.items, `An item of ${name}`);
    } else if (value.kind === 'expression' && notesOf(rules).author) {
      this.#checkComputed(value, type, rules, name);
    } else if (value.kind === 'literal' && value.value !== null) {
      const choice = checkChoice(expected, type);
      const isConstrained =
        CONSTRAINTS.some((keyword) => keyword in rules) ||
        (typeof value.value === 'number' && !Number.isInteger(value.value));
      const [violation] = isConstrained ? violationsOf(rules, value.value, name) : [];
      if (choice) this.problems.error(value.span, choice.code, `${name} cannot be "${value.value}".`, choice.hint);
      else if (violation) this.problems.error(value.span, violation.code, violation.message, violation.hint);
    }
  }

  /** A computed map may have more fields than its type names, and computed text need not take every value that it could. */
  #checkComputed(value: Value, type: ValueType, rules: JsonMap, name: string): void {
    const expected = typeOfSchema(rules);
    if (type.kind === 'text' && expected.kind === 'text' && expected.values && !type.declared) {
      const { values } = expected;
      const odd = type.values?.find(
        (one) => !values.includes(one) && (type.values?.length === 1 || closest(one, values)),
      );
      if (odd !== undefined)
        this.problems.error(value.span, 'wrong-value', `${name} cannot be "${odd}".`, suggest(odd, values));
    }
    if (type.kind !== 'map') return;
    const fields = fieldsOf(rules);
    const lacking = Object.keys(fields).filter((key) => !Object.hasOwn(type.fields, key));
    for (const [key, field] of Object.entries(type.fields)) {
      const schema = own(fields, key) ?? rules.additionalProperties;
      if (isMap(schema)) this.#checkType(value, field, schema, `"${key}"`);
      else if (!type.declared && !type.open && closest(key, lacking)) this.#unknownKey(value.span, key, rules);
    }
  }

  #unknownKey(span: Span, key: string, rules: JsonMap): void {
    const { author } = notesOf(rules);
    const noun = author && this.noun === 'input' ? 'field' : this.noun;
    const message = `${noun === this.noun ? this.receiver : `This input of ${this.receiver}`} has no ${noun} "${key}".`;
    const report = author === 'built-in' && rules.additionalProperties !== false ? 'warn' : 'error';
    this.problems[report](span, `unknown-${noun}`, message, suggest(key, Object.keys(fieldsOf(rules))));
  }

  #checkEntries({ entries, span, keySpan = span }: Extract<Value, { kind: 'map' }>, rules: JsonMap): void {
    const properties = isMap(rules.properties) ? rules.properties : {};
    const misspelt: string[] = [];
    for (const [key, entry] of Object.entries(entries)) {
      const schema = own(properties, key) ?? rules.additionalProperties;
      const listsAll = rules.properties && !notesOf(rules).borrowing;
      if (!rules.patternProperties && (schema === false || (schema === undefined && listsAll))) {
        this.#unknownKey(entry.keySpan ?? entry.span, key, rules);
        misspelt.push(closest(key, Object.keys(properties)) ?? '');
      }
      this.check(entry, schema, `"${key}"`);
    }
    const isGiven = (key: Json): boolean => {
      const entry = own(entries, String(key));
      const isLeftOut = entry?.kind === 'literal' && entry.value === null && !takesNull(own(properties, String(key)));
      return entry ? !isLeftOut : misspelt.includes(String(key));
    };
    this.#checkRequired(keySpan, rules, properties, isGiven);
  }

  #checkRequired(span: Span, rules: JsonMap, properties: JsonMap, isGiven: (key: Json) => boolean): void {
    const refuse = (what: string, hint: string): void =>
      this.problems.error(span, `missing-${this.noun}`, `${this.receiver} needs ${what}.`, hint);
    const requiredOf = (schema: Json): Json[] =>
      isMap(schema) && Array.isArray(schema.required) ? schema.required : [];
    for (const key of requiredOf(rules)) {
      const schema = own(properties, String(key));
      if (isGiven(key) || (isMap(schema) && 'default' in schema)) continue;
      const purpose = isMap(schema) && schema.description ? `: ${schema.description}` : '.';
      refuse(`the ${this.noun} "${key}"`, `Add it${this.noun === 'input' ? ' under "with"' : ''}${purpose}`);
    }
    const alternatives = [rules.oneOf ?? rules.anyOf ?? []].flat().map(requiredOf);
    if (alternatives.length === 0 || alternatives.some((keys) => keys.length === 0)) return;
    const met = alternatives.filter((keys) => keys.every(isGiven)).length;
    if (met === 1 || (met > 1 && !rules.oneOf)) return;
    const choices = alternatives.map((keys) => `"${keys.join('" with "')}"`).join(' or ');
    refuse(`either ${choices}`, 'Give one of them under "with".');
  }
}

/** Data must never be parsed by a shell: neither in a `script`, nor in the text after `sh -c`. */
export function refuseSplicing(given: Value, literalInputs: readonly string[], problems: Problems): void {
  const refuse = (value: Value | undefined, what: string): void => {
    if (value?.kind !== 'text' && value?.kind !== 'expression') return;
    const found = expressionsInText(value.kind === 'text' ? value.parts : [value.expression]);
    const first = (found.find(({ inserts }) => inserts) ?? found[0])?.expression;
    const hint = 'Pass the value through "env" and read it as "$NAME", or make it an item of "argv".';
    problems.error(
      first?.locate(first.node.start, first.node.end) ?? value.span,
      'spliced-script',
      `\${{ }} in ${what} would let data run as commands.`,
      hint,
    );
  };
  if (literalInputs.length === 0) return;
  refuse(given, 'place of "with"');
  if (given.kind !== 'map') return;
  for (const [key, entry] of Object.entries(given.entries)) {
    if (literalInputs.includes(key)) refuse(entry, `"${key}"`);
    const words =
      entry.kind === 'list' ? entry.items.map((item) => (item.kind === 'literal' ? String(item.value) : '')) : [];
    const flag = words.findIndex((word) => /^-[a-z]*c$/.test(word));
    const script = entry.kind === 'list' && flag > 0 && SHELL.test(words[0] ?? '') ? entry.items[flag + 1] : undefined;
    if (script?.kind === 'text') refuse(script, `the script of "${words[0]} ${words[flag]}"`);
  }
}
