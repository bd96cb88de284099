import { type Json, type JsonMap, mapValues } from '../data/json.js';
import { evaluatorOf } from './evaluate.js';
import type { Expression } from './expression.js';
import type { Scope } from './scope.js';
import { timesAreInUse } from './standard-cel.js';
import { asText, isTime } from './text-functions.js';
import type { Value } from './value.js';

type Renderer<Result = Json> = (scope: Scope) => Result;
type Entries = Readonly<Record<string, Value>>;

/** What a playbook's value comes to, given the facts. */
export const render: (value: Value, scope: Scope) => Json = compiledOnce(rendererOf);
export const renderEntries: (entries: Entries, scope: Scope) => JsonMap = compiledOnce(mapRendererOf);

/** A template may be rendered for each of thousands of items, so its tree is turned into closures first. */
function compiledOnce<Source extends object, Result>(
  compile: (source: Source) => Renderer<Result>,
): (source: Source, scope: Scope) => Result {
  const renderers = new WeakMap<Source, Renderer<Result>>();
  return (source, scope) => {
    let renderer = renderers.get(source);
    if (!renderer) {
      renderer = compile(source);
      renderers.set(source, renderer);
    }
    return renderer(scope);
  };
}

function rendererOf(value: Value): Renderer {
  switch (value.kind) {
    case 'literal':
      return () => value.value;
    case 'expression': {
      const evaluate = evaluatorOf(value.expression);
      return (scope) => settle(evaluate(scope));
    }
    case 'text':
      return textRendererOf(value.parts);
    case 'list': {
      const items = value.items.map(rendererOf);
      return (scope) => items.map((item) => item(scope));
    }
    case 'map':
      return mapRendererOf(value.entries);
    case 'broken':
      throw new Error('A playbook with errors was run.');
  }
}

function textRendererOf(written: readonly (string | Expression)[]): Renderer<string> {
  const parts = written.map((part) => (typeof part === 'string' ? () => part : evaluatorOf(part)));
  return (scope) => {
    let text = '';
    for (let index = 0; index < parts.length; index += 1) text += asText((parts[index] as Renderer<unknown>)(scope));
    return text;
  };
}

function mapRendererOf(entries: Entries): Renderer<JsonMap> {
  const keys = Object.keys(entries);
  const parts = Object.values(entries).map(rendererOf);
  // A copy of it has every key already, even `__proto__`, and is quicker to fill than an empty map.
  const blank = mapValues(entries, (): Json => null);
  return (scope) => {
    const map = { ...blank };
    for (let index = 0; index < keys.length; index += 1) map[keys[index] as string] = (parts[index] as Renderer)(scope);
    return map;
  };
}

// Values never change once made, so a large one that is passed along is looked through only once.
const settled = new WeakSet<object>();
/** With fewer parts, a value is quicker to look through again than to remember. */
const WORTH_REMEMBERING = 64;

/** Turns times into text, so that what leaves an expression is JSON. */
export function settle(value: unknown): Json {
  if (!timesAreInUse() || partsWithoutTime(value) < Number.POSITIVE_INFINITY) return value as Json;
  if (isTime(value)) return asText(value);
  return Array.isArray(value) ? value.map(settle) : mapValues(value as Record<string, unknown>, settle);
}

/** How many parts had to be looked at, or infinity when one is a time. */
function partsWithoutTime(value: unknown): number {
  if (typeof value !== 'object' || value === null || settled.has(value)) return 1;
  if (isTime(value)) return Number.POSITIVE_INFINITY;
  let count = 1;
  for (const part of Array.isArray(value) ? value : Object.values(value)) count += partsWithoutTime(part);
  if (count < WORTH_REMEMBERING || count === Number.POSITIVE_INFINITY) return count;
  settled.add(value);
  return 1;
}
