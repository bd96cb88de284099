# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: explain-code
scenarios:
  letters and digits are a ruff code:
    inputs: { code: up007 }
    expect: { outcome: explained, with: { toolkit.explain: { tool: ruff } } }

  a name is ty's, with or without a prefix:
    inputs: { code: TY-Unresolved-Import }
    expect: { with: { toolkit.explain: { tool: ty, code: unresolved-import } } }

  a syntax error has a page of ours:
    inputs: { code: invalid-syntax }
    expect: { outcome: explained, never: toolkit.explain }

  a code that the tool lacks is unknown:
    inputs: { code: nonsense }
    given:
      toolkit.explain: { found: false, code: "" }
    expect: { outcome: unknown, outputs: { hint: { contains: such as F401 } } }

  a code of mypy's has a page of ours:
    inputs: { code: Arg-Type }
    expect: { outputs: { tool: mypy, page: { contains: "type: ignore[arg-type]" } }, never: toolkit.explain }

  a name that both have is mypy's where mypy is the checker:
    inputs: { code: import-not-found, type_checkers: [mypy] }
    expect: { outputs: { tool: mypy } }

  and otherwise ty's:
    inputs: { code: import-not-found }
    expect: { outputs: { tool: ty } }

  a project that uses mypy can still ask about a rule of ty:
    inputs: { code: invalid-assignment, type_checkers: [mypy] }
    expect: { outcome: explained, outputs: { tool: ty } }

  there a name that neither has is unknown to mypy:
    inputs: { code: nonsense, type_checkers: [mypy] }
    given:
      toolkit.explain: { found: false }
    expect: { outcome: unknown, outputs: { tool: mypy } }

  also where ty is not installed:
    inputs: { code: nonsense, type_checkers: [mypy] }
    given:
      toolkit.explain: { error: { code: missing-tool } }
    expect: { outcome: unknown, outputs: { tool: mypy } }
