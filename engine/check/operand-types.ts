import { closest, suggest } from '../errors/suggest.js';
import { describeKinds, functions, type Kind } from '../expressions/functions.js';
import { Misuse } from '../expressions/misuse.js';
import { regularExpression } from '../expressions/text-functions.js';
import { FUNCTION_OPERATORS } from '../rules/rule-operators.js';
import type { Mistake } from './surroundings.js';
import { isKnown, type ValueType, wordsFor } from './value-type.js';

export const wrongType = (message: string, hint: string): Mistake => ({ code: 'wrong-type', message, hint });
export const wrongArguments = (message: string, hint: string): Mistake => ({ code: 'wrong-arguments', message, hint });
const TAKES_PATTERN = ['matches', 'findAll', 'replaceMatches'];

export function checkBoolean(type: ValueType): Mistake | undefined {
  if (!isKnown(type) || type.kind === 'bool') return undefined;
  return wrongType(`Expected true or false, not ${wordsFor(type)}.`, 'Write the comparison out, as in size(x) > 0.');
}

/** Text that a schema does not allow, or that is a slip away from what the playbook stores, would never be equal. */
export function checkChoice(choices: ValueType, given: ValueType): Mistake | undefined {
  if (choices.kind !== 'text' || given.kind !== 'text' || !choices.values || given.declared) return undefined;
  const { values, declared, open } = choices;
  const odd = given.values?.find(
    (value) => !values.includes(value) && (declared || (value.length > 3 && closest(value, values))),
  );
  if (odd === undefined) return undefined;
  const isWarning = !declared || (open && !closest(odd, values));
  return { code: 'wrong-value', message: `This is never "${odd}".`, hint: suggest(odd, values), isWarning };
}

function checkComparison(left: ValueType, right: ValueType): Mistake | undefined {
  if (!isKnown(left) || !isKnown(right)) return undefined;
  if (left.kind === right.kind) return undefined;
  return wrongType(
    `Cannot compare ${wordsFor(left)} with ${wordsFor(right)}.`,
    'Compare values of one type. int(), double() and string() convert.',
  );
}

const isLiteral = (type: ValueType): boolean => type.kind === 'text' && type.values?.length === 1 && !type.declared;

function checkMembership(item: ValueType, container: ValueType): Mistake | undefined {
  if (container.kind === 'list') {
    return checkComparison(item, container.item) ?? (isLiteral(item) ? undefined : checkChoice(item, container.item));
  }
  if (!isKnown(container) || container.kind === 'map' || container.kind === 'text') return undefined;
  return wrongType(`Cannot look for something in ${wordsFor(container)}.`, 'Look in a list, a map or text.');
}

export function checkArguments(name: string, given: readonly ValueType[]): Mistake | undefined {
  const declared = functions.get(name);
  if (!declared) return undefined;
  const hint = `It is ${declared.signature}.`;
  if (given.length < declared.required || given.length > declared.parameters.length) {
    return wrongArguments(`${name}() cannot take ${given.length} values.`, hint);
  }
  for (const [index, type] of given.entries()) {
    const kinds = declared.parameters[index] ?? 'any';
    if (kinds !== 'any' && isKnown(type) && !kinds.includes(type.kind as Kind)) {
      return wrongType(`${name}() needs ${describeKinds(kinds)}, not ${wordsFor(type)}.`, hint);
    }
  }
  const [, pattern] = given;
  try {
    if (TAKES_PATTERN.includes(name) && pattern?.kind === 'text')
      pattern.values?.forEach((one) => void regularExpression(one));
    return undefined;
  } catch (error) {
    if (error instanceof Misuse) return { code: error.code, message: error.message, hint: error.hint };
    throw error;
  }
}

/** Whether a json-rules-engine operator can take these two. */
export function checkLeaf(operator: string, fact: ValueType, value: ValueType): Mistake | undefined {
  if (operator.includes(':')) return undefined;
  if (operator === 'is') return checkBoolean(fact) ?? checkBoolean(value);
  if (operator === 'in' || operator === 'notIn') return checkMembership(fact, value);
  if (operator === 'contains' || operator === 'doesNotContain') return checkMembership(value, fact);
  if (FUNCTION_OPERATORS.includes(operator)) return checkArguments(operator, [fact, value]);
  if (operator !== 'equal' && operator !== 'notEqual') return checkComparison(fact, value);
  return (
    checkComparison(fact, value) ??
    (isLiteral(value) ? checkChoice(fact, value) : isLiteral(fact) ? checkChoice(value, fact) : undefined)
  );
}
