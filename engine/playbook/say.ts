import type { Problems } from '../errors/problem.js';
import { compileValue, type Value } from '../expressions/value.js';
import { type Condition, compileCondition } from '../rules/condition.js';
import { child, itemsOf, type Located } from '../source/located.js';

/** What a state or a rule says: the lines whose `if` holds, one under another. */
export type Say = readonly { readonly when?: Condition; readonly text: Value }[];

export function buildSay(node: Located | undefined, problems: Problems): Say | undefined {
  if (!node) return undefined;
  return (Array.isArray(node.value) ? itemsOf(node) : [node]).flatMap((line) => {
    if (!(line.value instanceof Map)) return [{ text: compileValue(line, problems) }];
    const [when, text] = [child(line, 'if'), child(line, 'text')];
    // The schema reports a missing `text`.
    return text ? [{ when: when && compileCondition(when, problems), text: compileValue(text, problems) }] : [];
  });
}
