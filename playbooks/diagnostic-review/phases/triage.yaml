# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # What to suggest, by code, when the tool has no fix of its own.
  fixes:
    invalid-syntax: Mend the syntax first, since it hides other findings.
    E402: Move the import to the top of the file.
    E501: Break the line, or run `ruff format`.
    E701: Put the statement after the colon on a line of its own.
    E702: Put each statement on a line of its own.
    E721: Use isinstance(), or compare the types with `is`.
    E722: Name the exception to catch, or at least `Exception`.
    E741: Choose a name that cannot be taken for a digit.
    E902: Make the file readable, and save it as UTF-8.
    F401: Remove the import, or list it in `__all__`.
    F403: Import the names that are used.
    F405: Import this name by itself.
    F811: Remove or rename one of the two definitions.
    F821: Define the name, import it, or correct its spelling.
    F841: Use the variable, or drop the assignment.
    N801: Write the class's name in CapWords.
    N802: Write the function's name in snake_case.
    N803: Write the argument's name in snake_case.
    N806: Write the variable's name in snake_case.
    B006: Default to None, and make the value inside the function.
    B008: Make the call inside the function.
    B904: Raise it `from` the caught exception, or `from None`.
    io: Make the file readable, and save it as UTF-8.
    invalid-argument-type: Pass a value of the parameter's type, or widen its annotation.
    invalid-assignment: Convert the value, or correct the annotation.
    invalid-return-type: Return the declared type on every path, or correct the annotation.
    missing-argument: Pass the argument, or give the parameter a default.
    possibly-missing-attribute: Narrow the type first, as with `is not None`.
    too-many-positional-arguments: Drop the extra arguments, or pass them by keyword.
    unknown-argument: Correct the keyword, or add the parameter.
    unresolved-attribute: Correct the attribute's name, or narrow the type first.
    import-not-found: Install the package in the project's environment, or correct the module's name.
    unresolved-import: Install the package in the project's environment, or correct the module's name.
    unresolved-reference: Define the name, import it, or correct its spelling.
    unsupported-operator: Convert or narrow an operand.
    missing-attribute: Correct the attribute's name, or narrow the type first.
    missing-union-attribute: Narrow the type first, as with `isinstance` or `is not None`.
    syntax: Mend the syntax first, since it hides other findings.
    arg-type: Pass a value of the parameter's type, or widen its annotation.
    assignment: Convert the value, or correct the annotation.
    attr-defined: Correct the attribute's name, or narrow the type first.
    call-arg: Pass the arguments that the signature asks for.
    import-untyped: Install the package's stubs, or set `ignore_missing_imports` for it.
    name-defined: Define the name, import it, or correct its spelling.
    no-any-return: Narrow or annotate the value before returning it.
    no-untyped-call: Annotate the function that is called.
    no-untyped-def: Annotate the parameters and the return type.
    operator: Convert or narrow an operand.
    override: Accept all that the base method accepts, and return what it promises.
    return: Return a value on every path.
    return-value: Return the declared type on every path, or correct the annotation.
    type-arg: Give the generic type its arguments, as in `list[str]`.
    union-attr: Narrow the type first, as with `isinstance` or `is not None`.
    unused-ignore: Remove the comment.
    var-annotated: Annotate the variable.
    reportArgumentType: Pass a value of the parameter's type, or widen its annotation.
    reportAssignmentType: Convert the value, or correct the annotation.
    reportMissingImports: Install the package in the project's environment, or correct the module's name.
    reportOptionalMemberAccess: Narrow the type first, as with `is not None`.
    reportUndefinedVariable: Define the name, import it, or correct its spelling.

vars:
  shown: [] # The diagnostics to report, in order.

schema:
  vars: { shown: list<TriagedDiagnostic> }

tables:
  categories:
    lint:
      when: item.tool == 'ruff'
      then: { category: null }
    missing_import:
      when: >-
        item.code in ['import-not-found', 'missing-module-member', 'unresolved-import', 'possibly-missing-import',
        'import', 'import-untyped', 'reportMissingImports', 'reportMissingModuleSource']
        || (item.code == 'attr-defined' && item.message.contains('does not explicitly export'))
      then: { category: missing imports }
    unresolved_reference:
      when: >-
        item.code.matches('unresolved-(reference|global)$|^report(UndefinedVariable|(Possibly)?Unbound(Variable)?)$')
        || item.code in ['name-defined', 'used-before-def', 'possibly-undefined']
      then: { category: unresolved references }
    optional_attribute:
      when: >-
        item.code == 'reportOptionalMemberAccess'
        || (item.code.endsWith('-attribute') && item.message.matches('`None`|\\| None|None \\|'))
        || (item.code in ['union-attr', 'attr-defined'] && item.message.matches('^(Item )?"None" '))
      then: { category: attribute access on Optional }
    # Older versions of ty say `unresolved-attribute`, always with a span or a cell. Released scenarios give it without
    # either, and expect `other`.
    unresolved_attribute:
      when: >-
        item.code in ['missing-attribute', 'missing-union-attribute', 'possibly-missing-attribute', 'attr-defined',
        'union-attr', 'reportAttributeAccessIssue']
        || (item.code == 'unresolved-attribute' && item.?end_line.orValue(item.?cell.orValue(0)) > 0)
      then: { category: unresolved references }
    parameter_mismatch:
      when: >-
        item.code.matches('-arguments?$|^invalid-argument-type$|^no-matching-overload$|^parameter-')
        || item.code in ['arg-type', 'call-arg', 'call-overload', 'type-var', 'reportArgumentType', 'reportCallIssue']
      then: { category: parameter-type mismatches }
    incompatible_type:
      when: >-
        item.code.matches('^invalid-(assignment|return-type|parameter-default|method-override|yield|await)$')
        || item.code.matches('^(unsupported-operator|call-non-callable|not-callable|not-iterable|not-subscriptable)$')
        || item.code.matches('^report(AssignmentType|ReturnType|OperatorIssue|IndexIssue|Incompatible|Optional)')
        || item.code in ['assignment', 'return', 'return-value', 'override', 'operator', 'index', 'list-item', 'dict-item',
        'typeddict-item', 'typeddict-unknown-key', 'comparison-overlap', 'func-returns-value', 'no-any-return']
      then: { category: type incompatibilities }
    other:
      then: { category: other }

templates:
  order: { value: { error: 0, warning: 1, info: 2, hint: 3 } }
  finding:
    params: [d, scope]
    value:
      file: ${{ d.file }}
      cell: ${{ d.?cell }}
      line: ${{ d.line }}
      column: ${{ d.column }}
      end_line: ${{ d.?end_line }}
      end_column: ${{ d.?end_column }}
      tool: ${{ d.tool }}
      code: ${{ d.code }}
      severity: ${{ d.severity }}
      category: ${{ d.category }}
      message: ${{ d.message.replaceMatches(r'\s*\n\s*', ' ') }}
      scope:
        kind: ${{ scope.kind }}
        name: ${{ scope.name }}
        start_line: ${{ scope.start_line }}
        end_line: ${{ scope.end_line }}
        source: ${{ scope.source }}
      scope_degraded: ${{ scope.degraded }}
      suggested_fix: "${{ d.suggestion != '' ? d.suggestion : policy.fixes[?d.code] }}"
      suppressed: false
      fingerprint: ${{ d.fingerprint }}

states:
  categorise:
    table: categories
    each: ${{ templates.that_are('shown') }}
    set:
      shown: >-
        ${{ cel.bind(order, templates.order,
            result.sortBy(d, [d.file, order[d.severity], d.?cell.orValue(0), d.line, d.column])) }}
    next: scope

  scope:
    do: code.scopes
    with:
      # The checkers have parsed these files already, and are stricter than tree-sitter.
      places: >-
        ${{ cel.bind(broken, steps.filter.filter(d, d.kind == 'syntax').countBy(d, d.file), vars.shown.map(d, {
          'path': d.file, 'cell': d.?cell.orValue(0), 'line': d.line, 'column': d.column,
          'depth': policy.depth[d.severity],
          'parses': d.kind == 'unreadable' ? null : !(d.file in broken)
        })) }}
      context_lines: ${{ policy.context_lines }}
      longest_repeat: ${{ policy.longest_repeat }}
      classes: false
    set:
      result:
        findings: ${{ vars.shown.indices().map(i, templates.finding(vars.shown[i], result.scopes[i])) }}
        totals: ${{ vars.totals }}
    next: watch
