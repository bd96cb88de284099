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

export const boundIn = memoized(({ all }) => all.flatMap(bindersOf).map(({ text }) => text));

/** The keys of the names and properties that occur in a form. */
export const wordsIn = memoized(({ all }) => all.filter((part) => part.is('name', 'property')).map(({ key }) => key));

export const readIn = memoized(({ all }) => {
  const binders = new Set(all.flatMap(bindersOf));
  return all.filter((part) => part.is('name') && !binders.has(part)).map(({ text }) => text);
});

export const hasParameter = (code: Form, { key }: Form): boolean =>
  code.is('function') && bindersOf(code.first).some((binder) => binder.key === key);

/** Apart from the functions in it that have a parameter of that name. */
export const isMentionedIn = ({ parts }: Form, word: Form): boolean =>
  parts.some((part) => part.key === word.key || (!hasParameter(part, word) && isMentionedIn(part, word)));

/** The mentions of the variables that a function declares without a value, and then only assigns to. */
function deadStoresIn(code: Form): Form[] {
  const declared = code.last.parts.filter(
    (step) => step.is('define') && step.parts.length === 1 && step.first.is('name'),
  );
  if (declared.length === 0) return [];
  const targets = new Set([...declared, ...code.all.filter((part) => part.is('assign'))].map(({ first }) => first));
  return declared.flatMap(({ first }) => {
    const mentions = code.all.filter(({ key }) => key === first.key);
    return mentions.every((mention) => targets.has(mention)) ? mentions : [];
  });
}

/** What nothing reads has no name that matters: it becomes a form of kind `unused`, whose text is `_` if it was that. */
export function withoutUnused(form: Form, scope?: Form, unused = new Set<Form>()): Form {
  if (unused.has(form)) return new Form('unused', [], form.text === '_' ? '_' : '');
  if (form.parts.length === 0) return form;
  const inner = form.is('function') ? form : scope;
  if (form.is('function')) for (const target of deadStoresIn(form)) unused.add(target);
  if (form.is('assign') && unused.has(form.first)) return withoutUnused(form.last, inner, unused).at(form.line);
  for (const binder of bindersOf(form)) {
    if (binder.text === '_' || (inner && !readIn(inner).has(binder.text))) unused.add(binder);
  }
  const parts = form.parts.map((part) => withoutUnused(part, inner, unused));
  // A rest pattern takes what the others leave, so they count even when unused.
  if (form.is('object') && parts.every((part) => part.is('pair')))
    return form.with(parts.filter(({ last }) => !last.is('unused')));
  return form.with(form.is('params') ? parts.slice(0, parts.findLastIndex((part) => !isUnused(part)) + 1) : parts);
}

export const isUnused = (pattern: Form): boolean =>
  pattern.is('unused') || (pattern.is('list', 'object') && pattern.parts.every(isUnused));
