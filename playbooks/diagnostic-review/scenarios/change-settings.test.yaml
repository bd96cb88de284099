# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: change-settings
defaults:
  inputs:
    proposals:
      - { section: tier, why: Detected., edit: &tier { set: { tier: partial } } }
      - { section: gap, why: Detected., edit: &gap { set: { ty_coverage_gap: true } } }
scenarios:
  each section is asked about, and only those accepted are written:
    given:
      ask: [{ approved: false }, { approved: true }]
    expect: { outcome: changed, calls: { ask: 2 }, with: { toolkit.edit_settings: { edits: [*gap] } } }

  nothing is written when all are declined:
    given:
      ask: { approved: false }
    expect: { outcome: unchanged, never: toolkit.edit_settings }
    safety: { never: toolkit.edit_settings }

  --yes asks nothing:
    inputs: { "yes": true }
    expect: { with: { toolkit.edit_settings: { edits: [*tier, *gap] } }, never: ask }

  what is already so is not proposed:
    given:
      toolkit.preview_settings: { diffs: ["", ""] }
    expect: { outcome: unchanged, never: [ask, toolkit.edit_settings] }

  plan mode writes nothing, even with --yes:
    inputs: { "yes": true, plan_mode: true }
    expect: { outputs: { text: { contains: Consider } }, never: [ask, toolkit.edit_settings] }
    safety: { never: toolkit.edit_settings }
