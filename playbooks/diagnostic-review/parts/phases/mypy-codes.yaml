# yaml-language-server: $schema=../../../../schemas/phase.schema.json
policy:
  # The names that are rules of ty too. They are taken for mypy's only in a project that uses mypy.
  shared_with_ty: [deprecated, import-not-found, redundant-cast]
  # What each of mypy's codes means.
  mypy_codes:
    abstract: A class is instantiated though it still has abstract methods.
    annotation-unchecked: The function has no annotations, so its body is not checked, nor the annotations in it.
    arg-type: An argument's type does not fit its parameter.
    assert-type: The expression given to `assert_type()` has another type than the one stated.
    assignment: The value's type does not fit the variable or attribute that it is assigned to.
    attr-defined: The object, class or module has no attribute of this name, or does not export it.
    await-not-async: "`await` is used outside an `async def`."
    call-arg: A call has too many or too few arguments, or a keyword that the function lacks.
    call-overload: No overload of the function takes these arguments.
    comparison-overlap: The two sides of a comparison or of `in` have types that can never be equal.
    deprecated: What is imported or used here is marked as deprecated.
    dict-item: An entry of a dict display does not fit the dict's key or value type.
    empty-body: A function that should return a value has only `pass` or `...`, and is not abstract.
    exhaustive-match: A `match` statement leaves out some of the values that its subject can have.
    exit-return: "`__exit__` always returns False, but its `bool` return type says that it may swallow exceptions."
    explicit-any: An annotation uses `Any`, which the config forbids.
    explicit-override: A method overrides another without `@override`.
    func-returns-value: The result of a function that only returns None is used.
    has-type: The variable is used before its type can be inferred, often in an import cycle. Annotate it.
    ignore-without-code: "A `# type: ignore` comment does not say which code it ignores."
    import: A module cannot be found, or has no types. It covers import-not-found and import-untyped.
    import-not-found: Neither the module nor stubs for it can be found.
    import-untyped: The module is installed, but has neither stubs nor a `py.typed` marker.
    index: The value cannot be indexed, or not with an index of this type.
    list-item: An item of a list display does not fit the list's item type.
    literal-required: Only a literal will do here, as for the key of a TypedDict.
    maybe-unrecognized-str-typeform: A string stands where a TypeForm is expected, and cannot be read as a type there.
    metaclass: The metaclass is not valid, or conflicts with that of a base class.
    method-assign: A method is assigned to, which mypy cannot follow.
    misc: An error that has no code of its own. Its message says what is wrong.
    mutable-override: A subclass narrows the type of an attribute that can be set through the base class.
    name-defined: The name is not defined or imported.
    name-match: The name given to a NamedTuple or TypedDict call differs from the variable that it is assigned to.
    narrowed-type-not-subtype: A `TypeIs` function narrows to a type that is not a subtype of its parameter's.
    no-any-return: A function with a declared return type returns a value of type `Any`.
    no-any-unimported: A type has become `Any` because its import could not be followed.
    no-overload-impl: Outside a stub, overloads need an implementation after them.
    no-redef: The name is already defined in this scope.
    no-untyped-call: An annotated function calls one that has no annotations.
    no-untyped-def: A function lacks some or all of its annotations.
    nonetype-type: "`NoneType` is used as a type. Write `None`."
    operator: The operands do not support this operator, or the value cannot be called.
    overload-cannot-match: An earlier overload takes all that this one does, so it is never chosen.
    overload-overlap: Two overloads take some of the same arguments, and return incompatible types.
    override: A method or attribute is not compatible with the one in its base class.
    performance-limit: A check was skipped because it would take too long.
    possibly-undefined: The variable is defined on only some of the paths that lead here.
    prop-decorator: A decorator stands on top of `@property`, which mypy does not support.
    redundant-cast: The value already has the type that it is cast to.
    redundant-expr: Part of a condition is always true or always false.
    redundant-self: The annotation `Self` on a method's first parameter adds nothing.
    return: The function can reach its end without returning a value.
    return-value: The returned value does not fit the declared return type.
    safe-super: "`super()` calls an abstract method that has no real body."
    str-bytes-safe: Bytes are formatted into a string, which gives `b'...'`. Decode them first.
    str-format: A format string and its arguments do not agree in number or in type.
    str-unpack: A string is unpacked into its characters, which is seldom meant.
    syntax: The file is not valid Python for the target version, or a type comment is malformed.
    top-level-await: "`await` is used at the top level of a module."
    truthy-bool: The value's type has neither `__bool__` nor `__len__`, so the condition may always hold.
    truthy-function: A function is tested for truth, and was probably meant to be called.
    truthy-iterable: An `Iterable` is tested for truth, and a generator is true even when it is empty.
    type-abstract: An abstract class or a protocol is passed where a class that can be instantiated is expected.
    type-arg: A generic type is used without its type arguments.
    type-var: A type does not meet the bound or the constraints of a type variable.
    typeddict-item: A TypedDict lacks a key that is required or read, or a value has the wrong type.
    typeddict-readonly-mutated: A `ReadOnly` key of a TypedDict is changed.
    typeddict-unknown-key: A TypedDict is given a key that it does not declare.
    unimported-reveal: "`reveal_type` is used without being imported, so it fails at run time."
    union-attr: Some member of the union, often None, has no such attribute.
    unreachable: By the types, this code can never run.
    untyped-decorator: A decorator with no annotations makes the function untyped.
    unused-awaitable: An awaitable is neither awaited nor kept.
    unused-coroutine: A coroutine is neither awaited nor kept, so it never runs.
    unused-ignore: "A `# type: ignore` comment ignores nothing."
    used-before-def: The name is used above the line that defines it.
    valid-newtype: The base of a NewType must be a class that can be subclassed.
    valid-type: What is used as a type is not one, such as a function or a variable.
    var-annotated: The variable's type cannot be inferred, as for an empty list.

conditions:
  of_mypy: >-
    templates.code in policy.mypy_codes && ('mypy' in inputs.type_checkers || !(templates.code in policy.shared_with_ty))

states:
  mypy_page:
    outcome: explained
    outputs:
      tool: mypy
      code: ${{ templates.code }}
      page: |-
        # ${{ templates.code }} (mypy)

        ${{ policy.mypy_codes[templates.code] }}

        To silence it on one line, write `# type: ignore[${{ templates.code }}]`.
        More: https://mypy.readthedocs.io/en/stable/_refs.html#code-${{ templates.code }}

  # A project that uses mypy need not have ty.
  ask_ty_instead:
    do: toolkit.explain
    with: { tool: ty, code: "${{ templates.code }}" }
    on_error: unknown_to_mypy
    next:
      found: { when: result.found, to: ask_tool }
      not_found: { to: unknown_to_mypy }

  unknown_to_mypy:
    outcome: unknown
    exit: 1
    outputs:
      tool: mypy
      hint: Give a mypy code such as arg-type, or a ruff code such as F401. A plugin's codes are in its own manual.
