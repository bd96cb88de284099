// Turns one edit into a pattern and a fix: what the edit kept becomes a variable, and what it changed stays as written.
import { groupBy, type JsonMap, type Span } from '../../../sdk/index.js';
import { codeOf, isName, isString, outwards, partsIn, textOf } from '../syntax/parts.js';
import { indentAt } from '../syntax/places.js';
import type { Part, Source } from '../syntax/source.js';
import type { LocalFix } from './local-fixes.js';
import { escaped, headlineOf, type Phrase, phraseOf, wildcardFor, wordsOf } from './message.js';
import { bindingsOf, within } from './scope.js';

export interface Variable {
  readonly name: string;
  /** As a pattern writes it. */
  readonly sign: string;
  readonly text: string;
  /** Its first place in the old code, unless only the message has it. */
  readonly part?: Part;
}

export interface Abstraction {
  readonly pattern: string;
  readonly fix: string;
  readonly message: string;
  readonly variables: readonly Variable[];
  /** The names of those that the message has too. */
  readonly groups: ReadonlySet<string>;
  /** Rules that hold where the names that the fix brings in are bound. */
  readonly scopes: readonly JsonMap[];
}

type Substitution = Span & { readonly text: string };

/** With `anyCallee`, the function's name is a variable even where the edit is to its arguments. */
export const abstract = (fix: LocalFix, anyCallee: boolean): Abstraction => new Abstractor(fix, anyCallee).result();

class Abstractor {
  readonly #before: Source;
  readonly #after: Source;
  /** The parts of the new code, by their code. */
  readonly #kept: Map<string, Part[]>;
  readonly #phrase: Phrase;
  readonly #values: Set<string>;
  /** By their code. */
  readonly #variables = new Map<string, Variable>();
  readonly #holes: Substitution[] = [];
  readonly #literals: Part[] = [];

  constructor(
    private readonly edit: LocalFix,
    private readonly anyCallee: boolean,
  ) {
    ({ before: this.#before, after: this.#after } = edit.diff);
    const parts = edit.now.flatMap((part) => [...partsIn(part)]).filter(({ isNamed }) => isNamed);
    this.#kept = groupBy(parts, (part) => this.#keyOf(this.#after, part));
    this.#phrase = phraseOf(headlineOf(edit.diagnostic), { source: this.#before, marked: edit.marked });
    this.#values = new Set(this.#phrase.flatMap(({ text, isValue }) => (isValue ? text : [])));
  }

  result(): Abstraction {
    const { old, now } = this.edit;
    this.#findKept(old);
    this.#findNamedByMessage();
    const bindings = this.#before.syntax.isCompiled
      ? []
      : bindingsOf(this.edit).filter(({ name }) => !this.#variables.has(name));
    for (const { name } of bindings.filter(({ isCaught }) => isCaught))
      this.#variables.set(name, { name: 'ERROR', sign: '$ERROR', text: name });
    const [first, last] = [now[0], now.at(-1)];
    const fix =
      first && last
        ? written(
            this.#after,
            { start: first.start, end: last.end },
            now.flatMap((part) => this.#uses(part)),
          )
        : '';
    const groups = new Set<string>();
    const message = this.#phrase.map((piece) => this.#patternFor(piece, groups)).join('');
    return {
      pattern: written(this.#before, old, this.#holes),
      fix,
      message: `^${message}$`,
      variables: [...this.#variables.values()],
      groups,
      scopes: bindings.map((binding) => within(binding, '$ERROR')),
    };
  }

  /** A name is the same inside quotes, as in `env.HOME` and `env['HOME']`. */
  #keyOf(source: Source, part: Part): string {
    return part.children.length === 0 && !isString(part) ? textOf(source, part) : codeOf(source, part);
  }

  #isKept(part: Part | undefined): boolean {
    return part !== undefined && this.#kept.has(this.#keyOf(this.#before, part));
  }

  #findKept(part: Part): void {
    const items = part === this.edit.old ? undefined : itemsOf(this.#before, part);
    if (part.isNamed && this.#isKept(part) && !this.#isNameOfApi(part) && !isAnnotation(part)) {
      if (!items) this.#hole(part, part, '$');
      else if (items.end > items.start) this.#hole(part, items, '$$$');
    } else if (part.children.length === 0 || isString(part)) this.#literals.push(part);
    else for (const child of part.children) this.#findKept(child);
  }

  /** A default that suits one function says nothing of another, and `ReadAll` moved where `ReadFile` did not. */
  #isNameOfApi(part: Part): boolean {
    const { members, calls } = this.#before.syntax;
    const { parent } = part;
    if (part === this.edit.old || !parent) return false;
    if (members.includes(parent.kind) && parent.children.at(-1) === part && !this.#isKept(parent.children[0]))
      return true;
    const callee = members.includes(parent.kind) && parent.children.at(-1) === part ? parent : part;
    const call = callee.parent;
    if (this.anyCallee || !call || callee === this.edit.old || !calls.includes(call.kind)) return false;
    const isCallee =
      call.children.find(({ isNamed }) => isNamed) === callee && (isName(part) || members.includes(part.kind));
    return isCallee && !(this.#isKept(callee) && this.#isKept(call.children.at(-1)));
  }

  #hole(part: Part, span: Span, prefix: string): void {
    const key = this.#keyOf(this.#before, part);
    const variable = this.#variables.get(key) ?? this.#declare(key, textOf(this.#before, span), prefix, part);
    this.#holes.push({ start: span.start, end: span.end, text: variable.sign });
  }

  #declare(key: string, text: string, prefix: string, part?: Part): Variable {
    const stem = part ? (part === this.edit.old ? 'code' : (part.field ?? 'item')).toUpperCase() : 'NAMED';
    const taken = [...this.#variables.values()].filter(({ name }) => name.replace(/\d+$/, '') === stem).length;
    const name = taken === 0 ? stem : `${stem}${taken + 1}`;
    const variable = { name, sign: prefix + name, text, part };
    this.#variables.set(key, variable);
    return variable;
  }

  /** The message may supply the new code, as with "Did you mean", or name what the edit renames or deletes. */
  #findNamedByMessage(): void {
    const keyOf = (part: Part): string => this.#keyOf(this.#after, part);
    const literals = new Set(this.#literals.map((part) => this.#keyOf(this.#before, part)));
    const supplied = this.edit.now
      .flatMap((part) => [...partsIn(part, (one) => !this.#variables.has(keyOf(one)))])
      .filter((part) => part.isNamed && !this.#variables.has(keyOf(part)) && !literals.has(keyOf(part)))
      .filter((part) => this.#values.has(textOf(this.#after, part)) && !this.#isPlain(textOf(this.#after, part)));
    for (const part of supplied)
      if (!this.#variables.has(keyOf(part))) this.#declare(keyOf(part), textOf(this.#after, part), '$');
    for (const part of this.#literals.filter((one) => isName(one) && this.#values.has(textOf(this.#before, one)))) {
      const isReused = [...this.#kept.keys()].some((key) => affixOf(textOf(this.#before, part)).test(key));
      if (!isReused && supplied.length === 0 && this.edit.now.length > 0) continue;
      this.#hole(part, part, '$');
      this.#literals.splice(this.#literals.indexOf(part), 1);
    }
  }

  /** Where the new code has a variable's text. */
  #uses(part: Part): Substitution[] {
    const variable = part.isNamed ? this.#variables.get(this.#keyOf(this.#after, part)) : undefined;
    if (variable) {
      const { start, end } = (variable.sign.startsWith('$$$') && itemsOf(this.#after, part)) || part;
      return [{ start, end, text: variable.sign }];
    }
    if (part.children.length > 0) return part.children.flatMap((child) => this.#uses(child));
    const isInString = outwards(part).slice(0, 2).some(isString);
    return [...this.#variables.values()]
      .flatMap(({ text, sign }) => {
        // A letter or a short word in a sentence is no reference to the code.
        const isMeant = isInString ? text.length > 2 : isName(part) && this.#values.has(text);
        const mention = isInString ? new RegExp(`(?<![\\w$])${escaped(text)}(?![\\w$])`) : affixOf(text);
        const at = isMeant ? textOf(this.#after, part).search(mention) : -1;
        return at < 0 ? [] : { start: part.start + at, end: part.start + at + text.length, text: sign };
      })
      .slice(0, 1);
  }

  #isPlain(value: string): boolean {
    return wordsOf(value).every((word) => this.#before.syntax.plainTypes.test(word));
  }

  /** `String(x)` silences the checker for any x, so a built-in type in the message must stay the same. */
  #patternFor({ text, isValue }: Phrase[number], groups: Set<string>): string {
    if (!isValue) return escaped(text).replace(/\b(line|column) \d+/g, '$1 \\d+');
    const variable = [...this.#variables.values()].find((one) => one.text === text);
    if (variable && !this.#isPlain(text)) {
      const isFirst = !groups.has(variable.name);
      groups.add(variable.name);
      return isFirst ? `(?<${variable.name}>.+)` : `\\k<${variable.name}>`;
    }
    const literals = new Set(this.#literals.map((part) => textOf(this.#before, part)));
    return this.#isPlain(text) || wordsOf(text).every((word) => literals.has(word)) ? escaped(text) : wildcardFor(text);
  }
}

/** A name as part of a longer one: `_name`, `name_`, `nameSync`. */
const affixOf = (name: string): RegExp => new RegExp(`(?<=^\\w*_)${escaped(name)}$|^${escaped(name)}(?=[_A-Z]\\w*$)`);

/** `: T` and `= 1` begin with a sign that a variable cannot stand for. */
const isAnnotation = ({ children }: Part): boolean => [':', '='].includes(children[0]?.kind ?? '');

/** What is between the brackets of a list. */
function itemsOf({ syntax }: Source, { kind, children }: Part): Span | undefined {
  if (!syntax.lists.includes(kind) || children.length < 2) return undefined;
  const [first, last] = [children[1] as Part, children.at(-2) as Part];
  return children.length === 2 ? { start: first.start, end: first.start } : { start: first.start, end: last.end };
}

/** The code with substitutions, and without the indentation of its first line. */
function written({ text }: Source, span: Span, substitutions: readonly Substitution[]): string {
  let [result, done] = ['', span.start];
  for (const one of substitutions.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, one.start) + one.text;
    done = one.end;
  }
  return (result + text.slice(done, span.end))
    .replaceAll('\r\n', '\n')
    .replaceAll(`\n${indentAt(text, span.start)}`, '\n');
}
