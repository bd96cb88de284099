import { Form } from '../../../../sdk/index.js';

/** The names in a pattern, without those that it only reads. */
function namesBy(pattern: Form): Form[] {
  if (pattern.is('name')) return [pattern];
  if (pattern.is('member')) return [];
  return pattern.is('default') ? namesBy(pattern.first) : pattern.parts.flatMap(namesBy);
}

/** The names that a form itself introduces. */
export function bindersOf(form: Form): Form[] {
  if (form.is('define', 'loop')) return namesBy(form.first);
  return form.is('params') ? namesBy(form) : [];
}

function memoized(find: (form: Form) => string[]): (form: Form) => ReadonlySet<string> {
  const known = new WeakMap<Form, ReadonlySet<string>>();
  return (form) => {
    const texts = known.get(form) ?? new Set(find(form));
    known.set(form, texts);
    return texts;
  };
}

const textsOf = (names: readonly Form[]): string[] => names.map(({ text }) => text);

export const boundIn = memoized(({ all }) => textsOf(all.flatMap(bindersOf)));

/** What runs when a statement does: not the functions and classes that it only defines. */
export const running = (form: Form): Form[] =>
  form.is('function', 'class') ? [] : [form, ...form.parts.flatMap(running)];

/** The variables of a function, without those of the functions in it. */
export const localsOf = memoized(({ parts }) => textsOf(parts.flatMap(running).flatMap(bindersOf)));

/** The keys of the names and properties that occur in a form. */
export const wordsIn = memoized(({ all }) => all.filter((part) => part.is('name', 'property')).map(({ key }) => key));

export const readIn = memoized(({ all }) => {
  const binders = new Set(all.flatMap(bindersOf));
  return textsOf(all.filter((part) => part.is('name') && !binders.has(part)));
});

export const hasParameter = (code: Form, { key }: Form): boolean =>
  code.is('function') && bindersOf(code.first).some((binder) => binder.key === key);

/** Apart from the functions in it that have a parameter of that name. */
export const isMentionedIn = ({ parts }: Form, word: Form): boolean =>
  parts.some((part) => part.key === word.key || (!hasParameter(part, word) && isMentionedIn(part, word)));

/** The mentions of the variables that a function declares, with no more than a literal, and then only assigns to. */
function deadStoresIn(code: Form): Form[] {
  const declared = code.last.parts.filter(
    (step) => step.is('define') && step.first.is('name') && (step.parts.length === 1 || step.last.is('literal')),
  );
  if (declared.length === 0) return [];
  const targets = new Set([...declared, ...code.all.filter((part) => part.is('assign'))].map(({ first }) => first));
  return declared.flatMap(({ first }) => {
    const mentions = code.all.filter(({ key }) => key === first.key);
    return mentions.every((mention) => targets.has(mention)) ? mentions : [];
  });
}

/** Without `a := a`, and what no passing test gets to. A hook can be a condition on the statement after it. */
function effective(steps: readonly Form[]): Form[] {
  const end = steps.findIndex((step, at) => step.is('exit', 'fail') && !steps[at - 1]?.is('hook'));
  return steps.filter((step, at) => {
    if (step.is('define')) return step.parts.length !== 2 || step.first.key !== step.last.key;
    return step.is('test', 'group', 'hook', 'import') || (!step.is('nothing') && (end === -1 || at <= end));
  });
}

/** What nothing reads has no name that matters: it becomes a form of kind `unused`, whose text is `_` if it was that. */
export function withoutUnused(form: Form, scope?: Form, unused = new Set<Form>()): Form {
  if (unused.has(form)) return new Form('unused', [], form.text === '_' ? '_' : '');
  if (form.parts.length === 0) return form;
  const inner = form.is('function') ? form : scope;
  if (form.is('function')) for (const target of deadStoresIn(form)) unused.add(target);
  if (form.is('assign') && unused.has(form.first))
    return form.last.is('literal') ? new Form('nothing') : withoutUnused(form.last, inner, unused).at(form.line);
  for (const binder of bindersOf(form)) {
    if (binder.text === '_' || (inner && !readIn(inner).has(binder.text))) unused.add(binder);
  }
  const parts = form.parts.map((part) => withoutUnused(part, inner, unused));
  if (form.is('block')) return form.with(effective(parts));
  // A rest pattern takes what the others leave, so they count even when unused.
  if (form.is('object') && parts.every((part) => part.is('pair')))
    return form.with(parts.filter(({ last }) => !last.is('unused')));
  return form.with(form.is('params') ? parts.slice(0, parts.findLastIndex((part) => !isUnused(part)) + 1) : parts);
}

function renamed(form: Form, from: Form, to: Form): Form {
  if (form.key === from.key) return to.at(form.line);
  return wordsIn(form).has(from.key) ? form.with(form.parts.map((part) => renamed(part, from, to))) : form;
}

/** A block in which each variable has its old name again, where that was shared with another and is not read later. */
export function withOldNames(fresh: Form, old: Form, later: readonly Form[]): Form {
  let steps = fresh.parts;
  for (const at of steps.keys()) {
    const step = steps[at] ?? fresh;
    for (const [place, word] of step.is('define') ? bindersOf(step).entries() : []) {
      const twin =
        !wordsIn(old).has(word.key) &&
        old.parts.find(({ kind, last }) => kind === step.kind && last.key === step.last.key);
      const was = twin && bindersOf(twin)[place];
      if (!was) continue;
      const rest = [...steps.slice(at + 1), ...later];
      const next = rest.find((one) => wordsIn(one).has(was.key));
      const isOver = (from: Form): boolean => !rest.slice(rest.indexOf(from)).some((one) => wordsIn(one).has(word.key));
      const isFree = !next || (next.is('define') && !readIn(next).has(was.text) && isOver(next));
      if (isFree) steps = steps.map((one, index) => (index < at ? one : renamed(one, word, was)));
    }
  }
  return steps === fresh.parts ? fresh : fresh.with(steps);
}

export const isUnused = (pattern: Form): boolean =>
  pattern.is('unused') || (pattern.is('list', 'object') && pattern.parts.every(isUnused));
