// One spelling for the ways to ask whether a value fits a pattern.
import { Form, forms } from '../../../sdk/index.js';

const { deniedComplement, form, method, NO_FORM, name, operation } = forms;

const isBlank = ({ kind, text }: Form): boolean => kind === 'name' && text === '_';
const isNone = (value: Form): Form => operation('==', value, name('None'));
const blockOf = (...steps: Form[]): Form => new Form('block', steps);

export const negated = (condition: Form): Form =>
  condition.is('operation') && condition.text === '!' ? condition.first : operation('!', condition);

/** The condition `let pattern = value`. */
export function fits(pattern: Form, value: Form): Form {
  if (pattern.key === name('None').key) return isNone(value);
  const [variant = NO_FORM, inner = NO_FORM, ...more] = pattern.is('tuple_struct_pattern') ? pattern.parts : [];
  if (variant.text === 'Some' && value.is('call') && value.path.endsWith('.ok') && value.parts.length === 1)
    return fits(pattern.with([name('Ok'), inner, ...more]), value.first.first);
  if (isBlank(inner) && more.length === 0) {
    if (variant.text === 'Some') return negated(isNone(value));
    if (variant.text === 'Ok') return method(value, 'is_ok');
    if (variant.text === 'Err') return negated(method(value, 'is_ok'));
  }
  return form('let_condition', pattern, value);
}

/** An `if` that only fails is an assertion, and one that only chooses `true` or `false` is its condition. */
export function branch(condition: Form, then: Form, otherwise: Form): Form {
  const only = ({ parts, first }: Form): string =>
    parts.length !== 1 ? `${parts.length} steps` : first.is('literal') ? first.text : first.kind;
  const outcomes = `${only(then)}, ${only(otherwise)}`;
  if (outcomes === 'true, false') return condition;
  if (outcomes === 'false, true') return negated(condition);
  if (outcomes === '0 steps, fail') return form('assert', condition);
  if (outcomes === 'fail, 0 steps' && then.first.parts.length === 0) return form('assert', negated(condition));
  return form('if', condition, then, otherwise);
}

/** To unwrap a value is to assert what it holds. To name the type of a default only says what was inferred. */
export function impliedBy(step: Form): Form[] {
  const { first } = step;
  if (step.is('assert')) return deniedComplement(first);
  if (step.is('awaited'))
    return [method(first, 'is_ok'), operation('!=', first, name('None'))].map((one) => form('assert', one));
  if (step.is('call') && step.parts.length === 1 && /^[A-Z]\w*\.default$/.test(step.path) && first.first.is('name'))
    return step.path === 'Default.default' ? [] : [method(name('Default'), 'default')];
  return step.path.endsWith('.unwrap_err') ? [form('assert', negated(method(first.first, 'is_ok')))] : [];
}

export interface Arm {
  readonly pattern: Form;
  readonly body: Form;
}

/** A `match` with two arms, of which the second takes whatever is left, is an `if let`. */
export function twoWay(arms: readonly Arm[], test: (pattern: Form) => Form): Form | undefined {
  const [first, second] = arms;
  if (!first || !second || arms.length > 2) return undefined;
  const { pattern: rest } = second;
  const isRest =
    isBlank(rest) ||
    rest.key === name('None').key ||
    (rest.is('tuple_struct_pattern') && /^(?:Err|Ok|Some)$/.test(rest.first.text) && isBlank(rest.last));
  const steps = ({ body }: Arm): Form => blockOf(...body.parts.filter((step) => !step.is('unit_expression')));
  return isRest ? branch(test(first.pattern), steps(first), steps(second)) : undefined;
}
