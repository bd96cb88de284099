# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: suppress-diagnostic
scenarios:
  a new suppression is written:
    inputs: { code: F401, files: ["**/__init__.py"] }
    expect:
      outcome: suppressed
      with: { toolkit.edit_settings: { edits: [{ suppress: { code: F401, files: ["**/__init__.py"] } }] } }

  one that is there is not written again:
    inputs: { code: F401 }
    given:
      preview: { diffs: [""] }
    expect: { outcome: unchanged, never: toolkit.edit_settings }
