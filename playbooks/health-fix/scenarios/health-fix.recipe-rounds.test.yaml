# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# What recipes and samples carry from one change to the next.
playbook: health-fix

# The policy that these scenarios count on, so that they still hold in a project that has tuned it.
defaults:
  policy:
    { discover: true, format: true, max_failed_imports: 20, allow_check_edits: false, on_review: auto, max_trials: 8,
      max_refusals: 2, commit: own, push: false, partial_no_verify: false, allow_test_edits: false, flat_rounds: 2,
      thrash_edits: 3, same_error_attempts: 3, loop_window: 6, assess_every: 3, jobs: 1,
      recipes: [project, package, learned], recipe_trials: 3, retire_after: 3, large_group: 3, sample_size: 1, group_order: largest,
      samples_per_group: 3, recipe_tries: 3 }
  given:
    agent.edit: { summary: Changed a type. }
    check.run: [&five_left { diagnostics: 5 }, &four_left { diagnostics: 4 }, &green { diagnostics: 0 }]
    recipe.group:
      - groups: [&five { key: alike, fingerprints: [fingerprint-5, fingerprint-4, fingerprint-3, fingerprint-2, fingerprint-1] }]
      - groups: [{ key: alike, fingerprints: [fingerprint-4, fingerprint-3, fingerprint-2, fingerprint-1] }]
    recipe.derive:
      recipes: [{ id: rename, name: rename, text: rename, fingerprint: fingerprint-5, explains: 1, broad: { id: any, text: any } }]
    recipe.rewrite: { patch: a patch, sites: 4 }

scenarios:
  what the agent called a one-off is not made a recipe in a later round:
    given:
      agent.edit: [{ summary: "ONE-OFF: each caller needs its own default." }, { summary: Gave a default. }]
      check.run: [*five_left, *four_left, { diagnostics: 3 }, *green]
    expect: { outcome: pass, never: [recipe.derive, recipe.rewrite] }

  the project's recipes are looked up for errors that the agent brings to light:
    policy: { recipes: [project] }
    given:
      check.run: [{ diagnostics: [{ kind: syntax, fingerprint: broken }] }, *four_left, *green]
      recipe.find: [{ recipes: [] }, { recipes: [{ id: ours, origin: project, fingerprints: [fingerprint-1] }] }]
    expect: { outcome: pass, calls: { agent.edit: 1 }, outputs: { fixed_by: { recipes: 4 } } }

  and for those that a recipe brings to light:
    agent: null
    given:
      check.run: [{ diagnostics: [{ code: TS2304, file: a.ts }] }, { diagnostics: [{ fingerprint: next, file: a.ts }] }, *green]
      recipe.find:
        - recipes: [{ id: import, origin: learned, fingerprints: [fingerprint-1] }]
        - recipes: [{ id: rename, origin: learned, fingerprints: [next] }]
      recipe.rewrite: [{ patch: a patch, sites: 1 }, { patch: a patch, sites: [{ fingerprint: next }] }]
    expect: { outcome: pass, outputs: { fixed_by: { recipes: 2 } } }

  a recipe from one file's fix is tried before the agent gets the next file:
    policy: { ladder: [decompose], flat_rounds: 1 }
    given:
      check.run: [*five_left, *five_left, { diagnostics: [{ fingerprint: fingerprint-2, file: file-2 }, { fingerprint: fingerprint-3, file: file-3 }] }, *green]
      recipe.group: { groups: [*five] }
      recipe.rewrite: { patch: a patch, sites: [{ fingerprint: fingerprint-2 }, { fingerprint: fingerprint-3 }] }
    expect: { outcome: pass, calls: { agent.edit: 2 }, outputs: { fixed_by: { recipes: 2 } } }

  a run counts once towards retiring a recipe:
    policy: { large_group: 9 }
    given:
      check.run:
        - &masked { diagnostics: [{}, { code: TS2304, file: a.ts }] }
        - *masked
        - &lit { diagnostics: [{}, { fingerprint: next, file: a.ts }] }
        - *lit
        - *green
      recipe.find:
        - recipes: [&old { id: old, origin: learned, helped_here: false, failures_in_a_row: 1, fingerprints: [fingerprint-1] }]
        - recipes: [{ <<: *old, failures_in_a_row: 2, fingerprints: [next] }]
      recipe.rewrite: [{ patch: a patch, sites: 1 }, { patch: a patch, sites: [{ fingerprint: next }] }]
    expect: { outcome: pass, calls: { recipe.rewrite: 2, note_failure: 1 }, with: { recipe.record: [{ retire: false }] } }

  a recipe that has just helped is not retired for the sites that a person declines:
    agent: null
    given:
      check.run: [{ diagnostics: 3 }, { diagnostics: 1 }, *green]
      recipe.find: { recipes: [{ id: old, origin: learned, failures_in_a_row: 2, helped_here: false, fingerprints: [fingerprint-1] }] }
      recipe.rewrite: [{ patch: a patch, sites: 3 }, { patch: a patch, sites: [{ fingerprint: fingerprint-2 }, { fingerprint: fingerprint-3 }] }, { patch: a patch, sites: 1 }]
      recipe.blame: { blames: [{ sites: [fingerprint-1] }] }
      apply-recipe/apply:
        - &in_a_test { outcome: accepted, outputs: { rule: "", on_review: ask, doubts: [{ rule: edited_test }] } }
        - { outcome: accepted, outputs: { rule: "", doubts: [] } }
        - *in_a_test
      ask-for-review/ask: { approved: false }
    expect: { outcome: partial, calls: { note_help: 1, note_failure: 0 } }

  the agent is not asked for a recipe that the reviewer has just rejected:
    policy: { reviewer: second, max_rounds: 2 }
    given:
      second-opinion: [{ outcome: accepted }, { outcome: rejected, message: Wrong at these. }]
    expect: { outcome: partial, never: agent.ask }

  a group whose edit could not be read gets no second sample:
    given:
      recipe.derive: { error: A file does not parse. }
    expect: { outcome: pass, with: { write_prompt: [{ errors: [{}] }, { errors: [{}, {}, {}, {}] }] } }

  an agent that needs a person for a sample is not sent further samples:
    given:
      agent.edit: { summary: "NEEDS a person: the schema is missing." }
      check.run: *five_left
    expect: { outcome: fail, with: { write_prompt: [{ errors: [{}] }, { errors: [{}, {}, {}, {}] }] }, calls: { agent.edit: 2 } }

  the last round that max_rounds allows gets every error:
    policy: { max_rounds: 1 }
    given:
      check.run: [*five_left, *green]
    expect: { with: { write_prompt: [{ errors: [{}, {}, {}, {}, {}] }] } }

  sites in doubt that cannot be taken back are never committed:
    agent: null
    given:
      check.run: [{ diagnostics: 3 }, *green]
      recipe.find: { recipes: [{ id: old, origin: learned, fingerprints: [fingerprint-1] }] }
      recipe.rewrite: { patch: a patch, sites: 3 }
      recipe.blame: { blames: [{ sites: [fingerprint-1] }] }
      apply-recipe/apply: { outcome: accepted, outputs: { rule: "", on_review: set_aside, doubts: [{ rule: edited_test }] } }
      git.restore: { left: [a.test.ts] }
    expect: { outcome: partial, says: partly still in a.test.ts }
    safety: { outcome: { not: pass }, never: git.commit }
