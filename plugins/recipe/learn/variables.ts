// Which parts of one edit stand for others: what the edit kept, and what the message names.
import { groupBy, type JsonMap, type Span } from '../../../sdk/index.js';
import { codeOf, isName, isString, outwards, partsIn, textOf } from '../syntax/parts.js';
import type { Part, Source } from '../syntax/source.js';
import type { LocalFix } from './local-fixes.js';
import { escaped, isPlainType } from './message.js';

export interface Variable {
  readonly name: string;
  /** As a pattern writes it. */
  readonly sign: string;
  readonly text: string;
  /** Its first place in the old code, unless only the message or a scope has it. */
  readonly part?: Part;
  /** An ast-grep rule that its code must meet. */
  constraint?: JsonMap;
}

export type Substitution = Span & { readonly variable: Variable };

/** Code that can be dropped or repeated, since nothing happens when it is evaluated. */
export const INERT: JsonMap = { regex: String.raw`^([\w$.?\[\]]+|'[^']*'|"[^"]*")$` };

export interface Latitude {
  /** The function's name is a variable even where the edit is to its arguments. */
  readonly anyCallee: boolean;
  /** What the message quotes. */
  readonly values: ReadonlySet<string>;
}

export class Variables {
  /** By their code. */
  readonly all = new Map<string, Variable>();
  /** Where the old code has them. */
  readonly holes: Substitution[] = [];
  /** The rest of its words and signs. */
  literals: Part[] = [];
  readonly #before: Source;
  readonly #after: Source;
  /** The parts of the new code, by their code. */
  readonly #kept: Map<string, Part[]>;

  constructor(
    private readonly edit: LocalFix,
    private readonly latitude: Latitude,
  ) {
    ({ before: this.#before, after: this.#after } = edit.diff);
    const parts = edit.now.flatMap((part) => [...partsIn(part)]).filter(({ isNamed }) => isNamed);
    this.#kept = groupBy(parts, (part) => keyOf(this.#after, part));
    if (!this.#keepsAllItems()) this.#findKept(edit.old);
    this.#findUnkept(this.#findSupplied());
  }

  /** Where the new code has a variable's text. */
  usesIn(parts: readonly Part[]): Substitution[] {
    const items = this.all.get(ALL_ITEMS);
    return items ? [{ ...(this.#keptItems() as Span), variable: items }] : parts.flatMap((part) => this.#uses(part));
  }

  /** An entry is added to a literal whatever entries it has. */
  #keepsAllItems(): boolean {
    const { old } = this.edit;
    if (!this.#before.syntax.collections.includes(old.kind) || !this.#keptItems()) return false;
    const span = spanOfAll(old.children.slice(1, -1));
    const variable = { name: 'ITEMS', sign: '$$$ITEMS', text: textOf(this.#before, span) };
    this.all.set(ALL_ITEMS, variable);
    this.holes.push({ ...span, variable });
    return true;
  }

  #keptItems(): Span | undefined {
    const [had, has = []] = [this.edit.old.children.slice(1, -1), this.edit.now[0]?.children.slice(1, -1)];
    const isSame = (run: Part[]): boolean =>
      had.length > 0 && had.every((part, at) => run[at] && codeOf(this.#before, part) === codeOf(this.#after, run[at]));
    const run = [has.slice(0, had.length), has.slice(-had.length)].find(isSame);
    return run && spanOfAll(run);
  }

  #isKept(part: Part | undefined): boolean {
    return part !== undefined && this.#kept.has(keyOf(this.#before, part));
  }

  #findKept(part: Part): void {
    const items = part === this.edit.old ? undefined : itemsOf(this.#before, part);
    const content =
      isString(part) && !this.#isKept(part) ? part.children.filter((child) => this.#isUnquoted(child)) : [];
    if (this.#standsForOthers(part)) {
      if (!items) this.#hole(part, part, '$').constraint = this.#isQuoted(part) ? { kind: part.kind } : undefined;
      else if (items.end > items.start) this.#hole(part, items, '$$$');
    } else if (content[0] && part.children.length === 3) {
      this.#hole(content[0], content[0], '$').constraint = { regex: String.raw`^(0|[1-9]\d*)(\.\d+)?$` };
    } else if (part.children.length === 0 || isString(part)) this.literals.push(part);
    else for (const child of part.children) this.#findKept(child);
  }

  #standsForOthers(part: Part): boolean {
    const text = textOf(this.#before, part);
    // `: T` and `?.` are nodes too, but no variable can stand for them.
    if (!part.isNamed || !this.#isKept(part) || /^(:|=|\?\.$)/.test(text) || this.#isNameOfApi(part)) return false;
    // In `page(10, 10)`, either may be the new one.
    const had = [...partsIn(this.edit.old)].filter(
      (one) => one.isNamed && keyOf(this.#before, one) === keyOf(this.#before, part),
    );
    return !(isLiteral(part) && (this.#kept.get(keyOf(this.#before, part))?.length ?? 0) > had.length);
  }

  /** `env.HOME` became `env['HOME']`, which would make a string of any other code too. */
  #isQuoted(part: Part): boolean {
    return this.#kept.get(keyOf(this.#before, part))?.some(({ parent }) => parent && isString(parent)) ?? false;
  }

  /** `'5'` became `5`. */
  #isUnquoted(content: Part): boolean {
    return /^\d/.test(textOf(this.#before, content)) && this.#isKept(content) && !this.#isQuoted(content);
  }

  /** A default that suits one function says nothing of another, and `ReadAll` moved where `ReadFile` did not. */
  #isNameOfApi(part: Part): boolean {
    if (part === this.edit.old) return false;
    const member = isMemberName(this.#before, part) ? (part.parent as Part) : undefined;
    if (member && !this.#isKept(member.children[0])) return true;
    const callee = member ?? part;
    if (this.latitude.anyCallee || callee === this.edit.old || !isCallee(this.#before, callee)) return false;
    const isNaming = isName(part) || this.#before.syntax.members.includes(part.kind);
    return isNaming && !(this.#isKept(callee) && this.#isKept(callee.parent?.children.at(-1)));
  }

  /** The message may supply new code, as with "Did you mean". */
  #findSupplied(): boolean {
    const literals = new Set(this.literals.map((part) => keyOf(this.#before, part)));
    const supplied = this.#written().filter((part) => {
      const text = textOf(this.#after, part);
      return (
        !literals.has(keyOf(this.#after, part)) && this.latitude.values.has(text) && !isPlainType(text, this.#after)
      );
    });
    for (const part of supplied) this.declare(keyOf(this.#after, part), 'NAMED', textOf(this.#after, part));
    return supplied.length > 0;
  }

  /** The parts of the new code that no variable stands for. */
  #written(): Part[] {
    const isNew = (part: Part): boolean => !this.all.has(keyOf(this.#after, part));
    return this.edit.now.flatMap((part) => [...partsIn(part, isNew)]).filter((part) => part.isNamed && isNew(part));
  }

  /** What the edit renames as the message says, and what it only deletes, can be any other name too. */
  #findUnkept(isSupplied: boolean): void {
    const literals = new Set(this.literals.map((part) => keyOf(this.#before, part)));
    const onlyDeletes = this.#written().every(
      (part) => part.children.length > 0 || literals.has(keyOf(this.#after, part)),
    );
    const isLocal = (part: Part): boolean =>
      !isMemberName(this.#before, part) && !isCallee(this.#before, part) && !isOperandOfMember(this.#before, part);
    this.literals = this.literals.filter((part) => {
      const text = textOf(this.#before, part);
      const isReused = [...this.#kept.keys()].some((key) => affixOf(text).test(key));
      const isNamed =
        isName(part) && this.latitude.values.has(text) && (isReused || isSupplied || (onlyDeletes && isLocal(part)));
      const isDropped =
        onlyDeletes &&
        part.isNamed &&
        part.parent?.field === 'arguments' &&
        !this.#isKept(part) &&
        this.edit.now.length > 0;
      if (isNamed || isDropped) this.#hole(part, part, '$').constraint = isNamed ? undefined : INERT;
      return !isNamed && !isDropped;
    });
  }

  #hole(part: Part, { start, end }: Span, prefix: string): Variable {
    const stem = (part === this.edit.old ? 'code' : (part.field ?? 'item')).toUpperCase();
    const variable = this.declare(keyOf(this.#before, part), stem, this.#before.text.slice(start, end), prefix, part);
    this.holes.push({ start, end, variable });
    return variable;
  }

  declare(key: string, stem: string, text: string, prefix = '$', part?: Part): Variable {
    const taken = [...this.all.values()].filter(({ name }) => name.replace(/\d+$/, '') === stem).length;
    const name = taken === 0 ? stem : `${stem}${taken + 1}`;
    const variable = this.all.get(key) ?? { name, sign: prefix + name, text, part };
    this.all.set(key, variable);
    return variable;
  }

  #uses(part: Part): Substitution[] {
    const whole = part.isNamed ? this.all.get(keyOf(this.#after, part)) : undefined;
    if (whole) {
      const { start, end } = (whole.sign.startsWith('$$$') && itemsOf(this.#after, part)) || part;
      return [{ start, end, variable: whole }];
    }
    if (part.children.length > 0) return part.children.flatMap((child) => this.#uses(child));
    // Within a word or a sentence, only a name that the message has is surely meant.
    const isInString = outwards(part).slice(0, 2).some(isString);
    const mentions = [...this.all.values()].flatMap((variable) => {
      const { text } = variable;
      const mention = isInString ? new RegExp(`(?<![\\w$])${escaped(text)}(?![\\w$])`) : affixOf(text);
      const isMeant = this.latitude.values.has(text) && (isInString ? text.length > 1 : isName(part));
      const at = isMeant ? textOf(this.#after, part).search(mention) : -1;
      return at < 0 ? [] : { start: part.start + at, end: part.start + at + text.length, variable };
    });
    return mentions.slice(0, 1);
  }
}

/** No code has this key. */
const ALL_ITEMS = '';

/** A name is the same inside quotes. */
const keyOf = (source: Source, part: Part): string =>
  part.children.length === 0 && !(isString(part) && !(part.parent && isString(part.parent)))
    ? textOf(source, part)
    : codeOf(source, part);

export const isLiteral = (part: Part): boolean =>
  isString(part) || /^(number|integer|float|true|false)$|_literal$/.test(part.kind);

export const isMemberName = ({ syntax }: Source, part: Part): boolean =>
  syntax.members.includes(part.parent?.kind ?? '') && part.parent?.children.at(-1) === part;

export const isOperandOfMember = ({ syntax }: Source, part: Part): boolean =>
  syntax.members.includes(part.parent?.kind ?? '') && part.parent?.children[0] === part;

const isCallee = ({ syntax }: Source, part: Part): boolean =>
  syntax.calls.includes(part.parent?.kind ?? '') && part.parent?.children.find(({ isNamed }) => isNamed) === part;

/** A name as part of a longer one: `_name`, `name_`, `nameSync`. */
const affixOf = (name: string): RegExp => new RegExp(`(?<=^\\w*_)${escaped(name)}$|^${escaped(name)}(?=[_A-Z]\\w*$)`);

export const spanOfAll = (parts: readonly Part[]): Span => ({
  start: parts[0]?.start ?? 0,
  end: parts.at(-1)?.end ?? 0,
});

/** What is between the brackets of a list. */
function itemsOf({ syntax }: Source, { kind, children }: Part): Span | undefined {
  return syntax.lists.includes(kind) && children.length >= 2 ? spanOfAll(children.slice(1, -1)) : undefined;
}
