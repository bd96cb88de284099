# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-amend
defaults:
  policy: { max_drafts: 3 }
  inputs:
    brain: /brain
    justification: It is better.
    conflict: { contract: contracts/a.md, at: "" }
    truth: &truth
      { text: "old\n", summary: "", at: "", uncommitted: false, has_status: true, next_version: contracts/a.v2.md, services: [
        &a { name: a, has_payload: true, observed: {}, assertion: "", conforms: true, other_version: "" }, { <<: *a, name: b, conforms: false } ] }
    plan: &plan { strategy: ADAPT, summary: "", winners: [b], must_change: [a], affected: [a, b], edge_cases: [ambiguous_contract] }
  given:
    agent.ask: [&draft { reply: { contract: new, at: "" } }]
    check_draft: [&sound { status: Locked, payloads: [{ name: a, conforms: false }, { name: b, conforms: true }] }]

scenarios:
  the owner approves the diff:
    expect:
      outputs: { path: contracts/a.md, content: "new\n", expect: "old\n" }
      with: { ask_owner: { question: { contains: "-old\n+new" } } }
  or rejects it:
    given: { ask_owner: [false] }
    expect: { outcome: not_approved, calls: { agent.ask: 1 } }
    safety: { outcome: { not: approved } }
  a new version gets a file of its own:
    inputs: { plan: { <<: *plan, strategy: VERSION } }
    expect: { outputs: { path: contracts/a.v2.md, expect: "" } }
  and may give the part another name:
    inputs: { plan: { <<: *plan, strategy: VERSION }, gives_at: true }
    given: { agent.ask: [{ reply: { contract: new, at: POST /carts 201 } }] }
    expect: { outputs: { at: POST /carts 201 }, with: { check_draft: { at: POST /carts 201 } } }
  a contract with uncommitted work is left alone:
    inputs: { truth: { <<: *truth, uncommitted: true } }
    expect: { outcome: not_approved, never: [agent.ask] }
    safety: { outcome: { not: approved } }
  drafts that unlock it, miss the winner or stay ambiguous are never shown:
    given:
      check_draft:
        - { status: Draft }
        - { status: Locked, payloads: [{ name: b, conforms: false }] }
        - { status: Locked, payloads: [{ name: a, conforms: true }] }
    expect:
      outcome: not_approved
      rules: [check_draft.unlocked, check_draft.winner_does_not_fit, check_draft.still_ambiguous]
      never: [ask_owner]
  no draft, an unchanged one and an unreadable one are asked for again:
    policy: { max_drafts: 4 }
    given:
      agent.ask: [{ ok: false }, { reply: { contract: old, at: "" } }, *draft]
      check_draft: [*sound, { error: bad-contract }, *sound]
    expect: { outcome: approved, rules: [draft.no_draft, check_draft.unchanged, unreadable_draft, check_draft.sound] }
  edits make the draft, and those that do not fit are asked for again:
    given:
      agent.ask: [{ reply: { edits: [{ old: old, new: new }] } }]
      make_draft: [{ error: { code: bad-draft, message: It is not in the text. } }, { text: "new\n" }]
    expect: { outputs: { content: "new\n" }, with: { agent.ask: { prompt: { contains: It is not in the text. } } } }
