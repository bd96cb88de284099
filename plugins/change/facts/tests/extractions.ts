import type { Form } from '../../../../sdk/index.js';
import { wordsIn } from './bindings.js';
import type { Suite } from './suite.js';

const hasCall = ({ all }: Form): boolean => all.some((part) => part.is('call'));

/** Kinds whose first part is evaluated once, before all else in them. */
const EAGER = ['if', 'match_expression', 'call', 'member', 'awaited', 'result', 'operation', 'assert'];

/** Whether a variable's value is the first thing that a statement works out. */
export const opensWith = (step: Form, variable: Form): boolean =>
  step.key === variable.key || (step.is(...EAGER) && opensWith(step.first, variable));

/**
 * The statements of a block that are old ones with a part moved into a new variable, each with the old one's key.
 * Only new checks may stand between the variable and its use, so that the part still sees what it saw.
 */
export function extractions(old: Form, fresh: Form, suite: Suite): Map<Form, string> {
  const oldKeys = new Set(old.parts.map(({ key }) => key));
  const found = new Map<Form, string>();
  const values = new Map<string, Form>();
  const spelledOut = (form: Form): Form =>
    form.is('block') ? form : (values.get(form.key) ?? form.with(form.parts.map(spelledOut)));

  for (const step of fresh.parts) {
    if (step.is('define') && step.first.is('name') && step.parts.length === 2 && !wordsIn(old).has(step.first.key)) {
      values.set(step.first.key, spelledOut(step.last));
      continue;
    }
    if (values.size === 0) continue;
    const { key } = spelledOut(step);
    if (oldKeys.has(key)) {
      // One call does not stand for two.
      const calls = step.head.filter((part) => values.has(part.key) && hasCall(spelledOut(part)));
      if (key !== step.key && calls.every((part) => values.delete(part.key))) found.set(step, key);
    }
    const isCheck = suite.isAssertion(step.bare) || (step.is('if') && step.parts[1]?.first.is('fail'));
    if (!isCheck || oldKeys.has(step.key)) values.clear();
  }
  return found;
}
