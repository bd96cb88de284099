// Turns one edit into a pattern, a fix and a pattern of the message.
import type { JsonMap, Span } from '../../../sdk/index.js';
import { asTemplate } from '../rewrite/template.js';
import { holds, isName, isOperand, textOf } from '../syntax/parts.js';
import { indentAt } from '../syntax/places.js';
import type { Source } from '../syntax/source.js';
import type { LocalFix } from './local-fixes.js';
import { escaped, headlineOf, isPlainType, type Phrase, phraseOf, wildcardFor, wordsOf } from './message.js';
import { bindingsOf, within } from './scope.js';
import { INERT, type Substitution, spanOfAll, type Variable, Variables } from './variables.js';

export interface Abstraction {
  readonly pattern: string;
  readonly fix: string;
  readonly message: string;
  readonly variables: readonly Variable[];
  /** Rules for the variables, by name. */
  readonly constraints: Readonly<Record<string, JsonMap>>;
  /** Rules that hold where the names that the fix brings in are bound. */
  readonly scopes: readonly JsonMap[];
  /** The edit is to one word, which the message names. */
  readonly isNamedWord: boolean;
}

export function abstract(edit: LocalFix, anyCallee: boolean): Abstraction {
  const { old, now, marked, diagnostic } = edit;
  const { before, after } = edit.diff;
  const phrase = phraseOf(headlineOf(diagnostic), { source: before, marked });
  const values = new Set(phrase.flatMap(({ text, isValue }) => (isValue ? text : [])));
  // Among its siblings a word is found by its text, so beside the diagnostic it cannot be left to the message.
  const isSought = isName(old) && !holds(old, marked) && old.parent?.field === null;
  const variables = new Variables(edit, { anyCallee, values: isSought ? new Set() : values });
  const bindings = before.syntax.isCompiled ? [] : bindingsOf(edit).filter(({ name }) => !variables.all.has(name));
  for (const { name } of bindings.filter(({ isCaught }) => isCaught)) variables.declare(name, 'ERROR', name);

  const all = [...variables.all.values()];
  const uses = variables.usesIn(now);
  const isNamedWord = all.length === 0 && isName(old) && values.has(textOf(before, old));
  const { pattern: message, groups } = messagePattern(phrase, variables, before, isNamedWord && diagnostic.code !== '');
  const timesIn = (places: readonly Substitution[], one: Variable): number =>
    places.filter(({ variable }) => variable === one).length;
  const constraintOf = (one: Variable): JsonMap | undefined => {
    const { part } = one;
    if (!part || one.constraint || one.sign.startsWith('$$$')) return one.constraint;
    // `a[0].b.c` starts where `a[0].b` does. Unless the message says which is meant, the kind must.
    const leads = part.start === marked.start && !groups.has(one.name) && !isName(part) && isOperand(before, part);
    const rule = {
      ...(leads && { kind: part.kind }),
      ...(timesIn(uses, one) > timesIn(variables.holes, one) && INERT),
    };
    return Object.keys(rule).length > 0 ? (rule as JsonMap) : undefined;
  };
  return {
    pattern: written(before, old, variables.holes, (text) => text),
    fix: written(after, spanOfAll(now), uses, asTemplate),
    message,
    variables: all,
    constraints: Object.fromEntries(
      all.flatMap((one) => [constraintOf(one) ?? []].flat().map((rule) => [one.name, rule])),
    ),
    scopes: bindings.map((binding) => within(binding, '$ERROR')),
    isNamedWord,
  };
}

/** `String(x)` silences the checker for any x, so a built-in type in the message must stay the same. */
function messagePattern(
  phrase: Phrase,
  variables: Variables,
  source: Source,
  endsAtName: boolean,
): { pattern: string; groups: Set<string> } {
  const groups = new Set<string>();
  const literals = new Set(variables.literals.map((part) => textOf(source, part)));
  const pieces = phrase.map(({ text, isValue }) => {
    if (!isValue) return escaped(text).replace(/\b(line|column) \d+/g, '$1 \\d+');
    const name = [...variables.all.values()].find((one) => one.text === text)?.name;
    if (name && groups.has(name)) return `\\k<${name}>`;
    if (name) return groups.add(name) && `(?<${name}>.+)`;
    return isPlainType(text, source) || wordsOf(text).every((word) => literals.has(word))
      ? escaped(text)
      : wildcardFor(text);
  });
  // What a renamed word belongs to is put in many ways: a struct, a reference, a mutable one.
  const named = endsAtName ? phrase.findIndex(({ text, isValue }) => isValue && literals.has(text)) : -1;
  const rest = phrase.slice(named + 1).filter(({ isValue }) => isValue);
  const isCut = named >= 0 && rest.length > 0 && !rest.some(({ text }) => isPlainType(text, source));
  const end = isCut ? escaped(phrase[named + 1]?.text.slice(0, 1) ?? '') : '$';
  return { pattern: `^${pieces.slice(0, isCut ? named + 1 : undefined).join('')}${end}`, groups };
}

/** The code with its variables, and without the indentation of its first line. */
function written(
  { text }: Source,
  span: Span,
  places: readonly Substitution[],
  quoted: (text: string) => string,
): string {
  let [result, done] = ['', span.start];
  for (const { start, end, variable } of places.toSorted((one, other) => one.start - other.start)) {
    result += quoted(text.slice(done, start)) + variable.sign;
    done = end;
  }
  return (result + quoted(text.slice(done, span.end)))
    .replaceAll('\r\n', '\n')
    .replaceAll(`\n${indentAt(text, span.start)}`, '\n');
}
