# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: ask-for-recipe
defaults:
  inputs:
    since: before
    until: after
    fixed:
      - &error
        { source: tsc, tool: tsc, kind: finding, severity: error, file: a.ts, line: 3, column: 5, code: TS2339,
          message: No such property., suggestion: "", fingerprint: fingerprint-1 }
    others: [{ <<: *error, file: b.ts }, { <<: *error, file: c.ts }]
    outline: ["property: property_identifier"]
    tier: strong
    tries: 3
  policy: { longest_diff: 6000, most_errors: 8 }
  given:
    git.patch: { patch: +the edit }
    agent.ask: { reply: { recipe: its answer } }
    recipe.verify: &verified { is_for: 1, matched: 1, recipe: { id: rename, name: rename, text: with an example } }

scenarios:
  the agent is shown its own change, and its answer is tested against that:
    expect:
      outcome: written
      outputs: { recipes: [{ name: rename, text: with an example }] }
      calls: { agent.ask: 1, agent.edit: 0 }
      with:
        agent.ask: { tier: strong, prompt: { contains: "a.ts:3:5: TS2339 No such property.\n```\n\n```diff\n+the edit" } }
        recipe.verify: { since: before, until: after, reply: its answer }

  an agent that says that no recipe would be right is not pressed:
    given:
      agent.ask: { reply: { recipe: "" } }
    expect: { outcome: none, says: The agent gave no recipe, outputs: { recipes: [] }, calls: { agent.ask: 1, recipe.verify: 0 } }

  nor is one that fails:
    given:
      agent.ask: { ok: false }
    expect: { outcome: none, calls: { agent.ask: 1, recipe.verify: 0 } }

  an answer that cannot be tested is not used:
    given:
      recipe.verify: { error: ast-grep is not installed. }
    expect: { outcome: none, calls: { agent.ask: 1 } }
    safety: &not_used { outcome: { not: written } }

  # ── Another try ──
  an answer that is no recipe comes back with its mistakes:
    given:
      recipe.verify: [{ problems: ["Line 2: it has no rules."] }, *verified]
    expect: { outcome: written, with: { agent.ask: [{}, { prompt: { contains: "its answer\n```\n\nLine 2: it has no rules." } }] } }

  the agent is told when its recipe is for other errors, and when it matches nothing:
    given:
      recipe.verify: [{ is_for: 0 }, { is_for: 1 }, *verified]
    expect:
      outcome: written
      with: { agent.ask: [{}, { prompt: { contains: take none of the errors } }, { prompt: { contains: It changed nothing } }] }

  a recipe that does what the change did not is never used, and the tries run out:
    given:
      recipe.verify: { <<: *verified, strays: true, patch: +something else }
    expect: { outcome: none, outputs: { calls: 3 }, with: { agent.ask: [{}, { prompt: { contains: +something else } }] } }
    safety: *not_used

  one that does less than the change is taken when the agent gives it again:
    given:
      recipe.verify: &does_less { <<: *verified, falls_short_in: [types.ts] }
    expect: { outcome: written, calls: { agent.ask: 2 }, with: { agent.ask: [{}, { prompt: { contains: did more in types.ts } }] } }

  or at once, when there is only one try:
    inputs: { tries: 1 }
    given: { recipe.verify: *does_less }
    expect: { outcome: written, calls: { agent.ask: 1 } }
