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
