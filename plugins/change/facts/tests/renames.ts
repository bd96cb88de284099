import type { Form } from '../../../../sdk/index.js';
import type { Edit } from '../../read-edits.js';
import { boundIn, hasParameter, isMentionedIn, wordsIn } from './bindings.js';
import { gains, loses } from './declarations.js';
import { EXPECTATION, type Roles } from './roles.js';
import type { Suite } from './suite.js';

export const FAKE = /mock|fake|stub|dummy|noop/i;

/** A function or a file, before and after. */
export type Scope = readonly [old: Form, fresh: Form];

export interface Rename {
  readonly from: Form;
  readonly to: Form;
  /** The old side of the scope in which it must be one for one. */
  readonly within: Form;
  /** Neither the test nor the rest of the edit shows it to be one. */
  readonly isPresumed: boolean;
}

type Evidence = 'shown' | 'presumed' | 'none';

/** Which words of a file may stand for which. */
export class Renames {
  readonly made: Rename[] = [];
  readonly #verdicts = new Map<string, Evidence>();

  constructor(
    private readonly old: Suite,
    private readonly fresh: Suite,
    private readonly roles: Roles,
    private readonly edits: readonly Edit[],
  ) {}

  /** Adds to `made`, if it is a rename and agrees with those so far. */
  attempt(from: Form, to: Form, scopes: readonly Scope[]): boolean {
    const isLocal = (scope: Scope): boolean =>
      from.is('name') &&
      boundIn(scope[0]).has(from.text) &&
      boundIn(scope[1]).has(to.text) &&
      !isMentionedIn(scope[1], from) &&
      !wordsIn(scope[0]).has(to.key);
    // A parameter hides the variables of that name outside its function.
    const outermost = scopes.findLastIndex((scope) => scope.some((side) => hasParameter(side, from)));
    const local = scopes.slice(Math.max(outermost, 0)).findLast(isLocal)?.[0];
    const evidence = local ? 'shown' : this.#evidenceFor(from, to);
    if (evidence === 'none') return false;
    const within = local ?? this.old.file;
    const known = this.made.find(
      (made) => made.within === within && (made.from.key === from.key || made.to.key === to.key),
    );
    if (!known) this.made.push({ from, to, within, isPresumed: evidence === 'presumed' });
    return !known || (known.from.key === from.key && known.to.key === to.key);
  }

  #evidenceFor(from: Form, to: Form): Evidence {
    const key = from.key + to.key;
    const verdict =
      this.#verdicts.get(key) ??
      (this.#isRenamedNow(from, to) ? 'shown' : this.#wasRenamedBefore(from, to) ? 'presumed' : 'none');
    this.#verdicts.set(key, verdict);
    return verdict;
  }

  #isRenamedNow(from: Form, to: Form): boolean {
    if (from.is('name') && boundIn(this.old.file).has(from.text)) return false;
    return this.edits.some((edit) => loses(edit, from.text) && gains(edit, to.text));
  }

  /** The edit does not show it, so the word must be one that only the source can have given. */
  #wasRenamedBefore(from: Form, to: Form): boolean {
    const { old, fresh } = this;
    if (!replaces(from, to, [old.file, fresh.file]) || !this.roles.exercised.has(from.key)) return false;
    if ([FAKE, EXPECTATION].some((sign) => sign.test(to.text) && !sign.test(from.text))) return false;
    if (from.is('name') && (boundIn(old.file).has(from.text) || boundIn(fresh.file).has(to.text))) return false;
    return !this.edits.some((edit) => edit.after !== fresh.source && gains(edit, to.text) && !loses(edit, from.text));
  }
}

/** The one is gone and the other is new, so it is not a change to something else that was at hand. */
const replaces = (from: Form, to: Form, [old, fresh]: Scope): boolean =>
  !wordsIn(fresh).has(from.key) && !wordsIn(old).has(to.key);
