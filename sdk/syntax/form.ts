/**
 * Code in normal form: two pieces that differ only in spelling have equal forms. These kinds mean the same in every
 * language, and any other is the grammar's own.
 *
 * | Kind                       | Text       | Parts                                  |
 * |----------------------------|------------|----------------------------------------|
 * | name, property, literal    | its own    |                                        |
 * | member                     | `?` or ''  | object, property                       |
 * | call                       | `?` or ''  | callee, arguments                      |
 * | operation                  | operator   | operands                               |
 * | list, object, template     |            | elements, pairs, pieces                |
 * | pair, default              |            | key or pattern, value                  |
 * | define, assign             |            | target, value                          |
 * | function                   |            | params, block                          |
 * | if, loop                   |            | condition or target and source, blocks |
 * | awaited, result            |            | what is waited for or unwrapped; a function's last value |
 * | assert, fail, exit         |            | condition; nothing; value              |
 * | type                       |            | the words of an expected type          |
 * | import                     | module     | local name, the name in the module     |
 * | test, group, hook          | title      | what modifies it, then its code        |
 */
export class Form {
  #key: string | undefined;
  #all: readonly Form[] | undefined;

  constructor(
    readonly kind: string,
    readonly parts: readonly Form[] = [],
    readonly text = '',
    /** From 0. Only a statement has one. */
    readonly line = -1,
  ) {}

  /** Equal for equal forms, wherever they stand. */
  get key(): string {
    this.#key ??= `${this.kind}${JSON.stringify(this.text)}(${this.parts.map(({ key }) => key).join()})`;
    return this.#key;
  }

  /** Itself and all that is in it, in the order of the source. */
  get all(): readonly Form[] {
    if (this.#all) return this.#all;
    const all: Form[] = [];
    const visit = (form: Form): void => {
      all.push(form);
      form.parts.forEach(visit);
    };
    visit(this);
    this.#all = all;
    return all;
  }

  /** The same, without what is in the blocks. */
  get head(): Form[] {
    return this.kind === 'block' ? [this] : [this, ...this.parts.flatMap((part) => part.head)];
  }

  get first(): Form {
    return this.parts[0] ?? NO_FORM;
  }

  get last(): Form {
    return this.parts.at(-1) ?? NO_FORM;
  }

  /** `expect.not.toBe` for `expect(a).not.toBe(b)`. */
  get path(): string {
    if (this.is('name', 'property')) return this.text;
    if (this.is('member')) return `${this.first.path}.${this.last.path}`;
    return this.is('call', 'awaited', 'result') ? this.first.path : '';
  }

  /** `a` for `a.b(c).d`. */
  get root(): Form {
    return this.is('member', 'call', 'awaited', 'result') ? this.first.root : this;
  }

  /** Without an `await` or `return` in front. */
  get bare(): Form {
    return this.is('awaited', 'result') ? this.first.bare : this;
  }

  is(...kinds: string[]): boolean {
    return kinds.includes(this.kind);
  }

  with(parts: readonly Form[]): Form {
    return new Form(this.kind, parts, this.text, this.line);
  }

  at(line: number): Form {
    return this.line === -1 ? new Form(this.kind, this.parts, this.text, line) : this;
  }
}

export const NO_FORM: Form = new Form('nothing');
