// One spelling for the runs of statements that linters exchange.
import { Form, forms } from '../../../sdk/index.js';
import { isSucceeded, laxerEqualities } from './conditions.js';

const { deniedComplement, dotted, form, literal, method, NO_FORM, name, operation } = forms;

const [BLANK, ERROR] = [name('_'), name('err')];
const DISCARDED = new Form('unused', [], '_');
/** Calls that release something, which do the same whether or not a deferred function wraps them. */
const RELEASE = /\.Close$|^os\.(?:Remove(?:All)?|Unsetenv)$/;

const mentions = ({ all }: Form, { key }: Form): boolean => all.some((part) => part.key === key);
const targetsOf = (step: Form): readonly Form[] => {
  if (!step.is('define', 'assign') || step.parts.length !== 2) return [];
  return step.first.is('list') ? step.first.parts : [step.first];
};
const overwrites = (step: Form, variable: Form): boolean =>
  targetsOf(step).some(({ key }) => key === variable.key) && !mentions(step.last, variable);

/** What a `defer` or `go` statement runs. */
export function postponed(call: Form, how = 'defer_statement'): Form {
  const { parts, first: only } = call.first.last;
  const effect = only.is('define') && only.first.key === BLANK.key ? only.last : only;
  const isWrapper = call.first.is('function') && call.parts.length === 1 && parts.length === 1;
  const releases = isWrapper && effect.is('call') && RELEASE.test(effect.path);
  return new Form('defer', [releases ? form('call', ...effect.parts) : doneLast(call)], how);
}

/** A function that ends by telling its wait group might as well defer that. */
function doneLast(call: Form): Form {
  const { first: code } = call;
  const { parts, last } = code.last;
  if (!code.is('function') || !last.is('call') || !/(?:wg|[wW]aitGroup)\.Done$/.test(last.path)) return call;
  const body = code.last.with([postponed(last).at(last.line), ...parts.slice(0, -1)]);
  return call.with([code.with([code.first, body]), ...call.parts.slice(1)]);
}

/** The statements that a call of `testing` or `sync` saves one from writing. */
export function spelledOut(callee: Form, args: readonly Form[]): Form[] | undefined {
  const [first = NO_FORM] = args;
  if (/^(?:[tb]|tb)\.Cleanup$/.test(callee.path)) return [postponed(form('call', first))];
  if (/^(?:[tb]|tb)\.Setenv$/.test(callee.path))
    return [form('call', dotted('t.Setenv'), ...args), postponed(method(name('os'), 'Unsetenv', first))];
  if (!/(?:wg|[wW]aitGroup)\.Go$/.test(callee.path) || !first.is('function')) return undefined;
  const body = first.last.with([postponed(method(callee.first, 'Done')), ...first.last.parts]);
  return [
    method(callee.first, 'Add', literal('1')),
    postponed(form('call', first.with([first.first, body])), 'go_statement'),
  ];
}

/** `testing` fails the test where `os` returns an error. */
export function impliedBy(step: Form): Form[] {
  if (step.is('assert')) return [...laxerEqualities(step), ...deniedComplement(step.first)];
  const { path, parts } = step;
  if (path === 't.TempDir') return [method(name('os'), 'MkdirTemp')];
  if (path !== 't.Setenv') return [];
  const set = method(name('os'), 'Setenv', ...parts.slice(1));
  return [set, form('assert', operation('==', set, literal('nil')))];
}

/** Gives the statement that stands for the first few, and how many those are. */
type Idiom = (first: Form, second: Form, third: Form) => [Form, number] | undefined;

/** A type assertion that nothing catches fails a test just as one that is checked. */
const typeAssertion: Idiom = (step, next) => {
  const [value = BLANK, ok] = targetsOf(step);
  if (!ok || !step.last.first.is('type_assertion_expression') || !step.last.is('awaited')) return undefined;
  if (value.text !== '_' && next.key === form('assert', ok).key) return [step.with([value, step.last]), 2];
  return [step.with([ok.text === '_' ? value : step.first, step.last.first]), 1];
};

const temporaryFolder: Idiom = (step, second, third) => {
  const [folder] = targetsOf(step);
  if (!folder || !/^(?:os\.MkdirTemp|ioutil\.TempDir)$/.test(step.last.path)) return undefined;
  const removal = postponed(method(name('os'), 'RemoveAll', folder)).key;
  if (second.key === removal) return [step.with([folder, method(name('os'), 'MkdirTemp')]), 2];
  const isChecked = isSucceeded(second, ERROR) && third.key === removal;
  return isChecked ? [step.with([folder, method(name('t'), 'TempDir')]), 3] : undefined;
};

const ineffectiveValue: Idiom = (step, next) =>
  step.is('define') && step.last.is('literal') && next.first.key === step.first.key && overwrites(next, step.first)
    ? [step.with(next.parts), 2]
    : undefined;

const IDIOMS = [typeAssertion, temporaryFolder, ineffectiveValue];

/** `ownsError` says that the block declares `err`, so that nothing after the block reads it. */
export function respelled(steps: readonly Form[], ownsError: boolean): Form[] {
  const made: Form[] = [];
  for (let at = 0; at < steps.length; ) {
    const [first = NO_FORM, second = NO_FORM, third = NO_FORM] = steps.slice(at, at + 3);
    const [step, count] = IDIOMS.map((idiom) => idiom(first, second, third)).find(Boolean) ?? [first, 1];
    made.push(step);
    at += count;
  }
  return ownsError ? withoutLostErrors(withKnownNil(made)) : made;
}

/** To return an error that was just found to be `nil` is to return `nil`. */
function withKnownNil(steps: Form[]): Form[] {
  const [earlier, exit = NO_FORM] = [steps.slice(0, -1), steps.at(-1)];
  if (!exit.is('exit') || exit.last.key !== ERROR.key) return steps;
  const check = earlier.findLast((step) => mentions(step, ERROR)) ?? NO_FORM;
  const leaves =
    check.is('if') &&
    check.first.key === operation('!=', ERROR, literal('nil')).key &&
    check.parts[1]?.last.is('exit') &&
    check.last.parts.length === 0;
  const isShared = earlier.some(({ all }) =>
    all.some((part) => (part.is('function') || (part.is('operation') && part.text === '&')) && mentions(part, ERROR)),
  );
  return leaves && !isShared ? [...earlier, exit.with([...exit.parts.slice(0, -1), literal('nil')])] : steps;
}

/** An assignment in which nothing is kept of what `variable` is given. */
export function discarding(step: Form, variable: Form): Form {
  const kept = (target: Form): Form => (target.key === variable.key ? DISCARDED : target);
  return step.with([step.first.is('list') ? step.first.with(step.first.parts.map(kept)) : kept(step.first), step.last]);
}

/** An error that is overwritten before anything reads it might as well be thrown away. */
function withoutLostErrors(steps: Form[]): Form[] {
  const users = steps.filter((step) => mentions(step, ERROR));
  if (users.some(({ all }) => all.some((part) => part.is('function') && mentions(part, ERROR)))) return steps;
  const lost = new Set(users.filter((step, at) => overwrites(step, ERROR) && overwrites(users[at + 1] ?? step, ERROR)));
  return steps.map((step) => (lost.has(step) ? discarding(step, ERROR) : step));
}
