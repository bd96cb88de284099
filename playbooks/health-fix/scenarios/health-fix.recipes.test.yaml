# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Recipes that are there already: finding them, judging their sites, and keeping their record.
playbook: health-fix

# The policy that these scenarios count on, so that they still hold in a project that has tuned it.
defaults:
  policy:
    { discover: true, format: true, max_failed_imports: 20, allow_check_edits: false, on_review: auto, max_trials: 8,
      max_refusals: 2, commit: own, push: false, partial_no_verify: false, allow_test_edits: false, flat_rounds: 2,
      thrash_edits: 3, same_error_attempts: 3, loop_window: 6, assess_every: 3, jobs: 1,
      recipes: [project, package, learned], recipe_trials: 3, retire_after: 3, import_order_codes: [I001] }
  given:
    agent.edit: { summary: Changed a type. }
    check.run: [&three_left { diagnostics: 3 }, &green { diagnostics: 0 }]
    recipe.find:
      recipes: [&rename { id: rename, name: rename, text: rename, origin: learned, fingerprints: [fingerprint-1] }]
    recipe.rewrite: &three_sites { patch: a patch, sites: 3 }

scenarios:
  # ── Finding ──
  a recipe from an earlier project fixes its errors with no call:
    expect:
      outcome: pass
      says: "Recipe rename: 3 → 0 errors."
      outputs: { rounds: 0, agent_calls: 0, fixed_by: { fixer: 0, recipes: 3, memory: 0, agent: 0 } }
      calls: { agent.edit: 0, agent.ask: 0, check.run: 2, recipe.record: 1, git.commit: 1 }
      with: { recipe.record: { text: rename, result: helped, sites: 3 } }

  the fixer comes first, then recipes, then the agent, and the result says what each fixed:
    given:
      check.run: [{ diagnostics: 6 }, *three_left, &one_left { diagnostics: 1 }, *green]
      check.fix: { applied: 1 }
      recipe.rewrite: &last_two { patch: a patch, sites: [{ fingerprint: fingerprint-2 }, { fingerprint: fingerprint-3 }] }
    expect:
      outcome: pass
      rules: [check.fix, recipe.rewrite, recall, agent.edit]
      says: &shares "By the built-in fixer: 3. By recipes: 2. By the agent: 1. Calls to the agent: 1."
      outputs: { agent_calls: 1, fixed_by: { fixer: 3, recipes: 2, memory: 0, agent: 1 }, summary: { contains: *shares } }

  the project's recipes come first, and of the others those that fail least and are for most:
    agent: null
    given:
      check.run: *three_left
      recipe.find: &several
        recipes:
          - { <<: *rename, id: failing, text: failing, failures_in_a_row: 1, fingerprints: [fingerprint-1, fingerprint-2] }
          - *rename
          - { <<: *rename, id: wide, text: wide, fingerprints: [fingerprint-1, fingerprint-2] }
          - { <<: *rename, id: shared, text: shared, origin: package }
          - { <<: *rename, id: ours, text: ours, origin: project }
      recipe.rewrite: &no_site { patch: "", sites: [] }
    expect:
      with: { recipe.rewrite: [{ recipe: ours }, { recipe: shared }, { recipe: wide }, { recipe: rename }, { recipe: failing }] }
      never: [git.apply, recipe.record]

  only those that the policy names are tried:
    agent: null
    policy: { recipes: [package] }
    given: { check.run: *three_left, recipe.find: *several, recipe.rewrite: *no_site }
    expect: { calls: { recipe.rewrite: 1 }, with: { recipe.rewrite: { recipe: shared } } }

  with none named, none is used or learned:
    policy: { recipes: [] }
    given:
      check.run: [{ diagnostics: 12 }, *green]
    expect:
      outcome: pass
      outputs: { fixed_by: { recipes: 0, agent: 12 } }
      never: &any_recipe [recipe.find, recipe.rewrite, recipe.group, recipe.derive, recipe.record]

  nor in a dry run:
    dry_run: true
    given:
      check.run: [{ diagnostics: 12 }, *green]
    expect: { outcome: pass, rules: attempt, never: *any_recipe }

  nor in a run that is told to finish:
    finishing: true
    expect: { outcome: fail, never: *any_recipe }

  recipes that cannot be read leave the errors to the agent:
    given:
      recipe.find: { error: No permission. }
    expect: { outcome: pass, says: The recipes could not be read. No permission., outputs: { fixed_by: { agent: 3 } } }

  a file that is no recipe is named, and the others still serve:
    given:
      recipe.find: { recipes: [*rename], unreadable: [{ path: odd.yaml, problem: It has no rules. }] }
    expect: { outcome: pass, says: The recipe odd.yaml was passed over. It has no rules., never: agent.edit }

  so is a recipe that ast-grep does not take:
    given:
      recipe.rewrite: { error: Its pattern does not parse. }
    expect: { outcome: pass, says: The recipe rename was passed over. Its pattern does not parse., calls: { agent.edit: 1 } }

  a missing ast-grep costs only recipes:
    given:
      check.run: [{ diagnostics: 12 }, *green]
      recipe.find: *several
      recipe.rewrite: { error: { code: no-ast-grep, message: ast-grep is not installed. } }
    expect: { outcome: pass, says: ast-grep is not installed., calls: { recipe.rewrite: 1, recipe.group: 0, agent.edit: 1 } }

  # ── Site by site ──
  a site whose error stays is taken back, and goes to the agent:
    given:
      check.run: [*three_left, *one_left, *one_left, *green]
      recipe.rewrite: [*three_sites, *last_two]
    expect:
      outcome: pass
      says: did not hold at 1 of 3 sites
      rules: [sort_out_sites.some_failed, git.restore, git.apply, keep, agent.edit]
      outputs: { fixed_by: { recipes: 2, agent: 1 } }
      with:
        recipe.rewrite: [{}, { diagnostics: &second_and_third [{ fingerprint: fingerprint-2 }, { fingerprint: fingerprint-3 }] }]
        recipe.record: { result: helped, sites: 2 }

  so is one that caused an error:
    given:
      check.run: [*three_left, &harmed { diagnostics: [{ fingerprint: new, file: a.ts, line: 4, code: TS2345 }] }, *one_left, *green]
      recipe.rewrite: [*three_sites, *last_two]
      recipe.blame: &first_site { blames: [{ sites: [fingerprint-1] }] }
    expect:
      outcome: pass
      says: "which stay as they were. It caused a.ts:4: TS2345"
      outputs: { fixed_by: { recipes: 2, agent: 1 } }
      with:
        recipe.blame: { troubles: [{ file: a.ts, line: 4 }] }
        recipe.rewrite: [{}, { diagnostics: *second_and_third }]

  a site that caused an error is never committed, however many it fixed:
    agent: null
    given:
      check.run: [*three_left, *harmed]
      recipe.rewrite: [*three_sites, *last_two]
      recipe.blame: [*first_site, { blames: [{ sites: [fingerprint-2, fingerprint-3] }] }]
    expect: { outcome: fail, rules: [sort_out_sites.some_failed, sort_out_sites.none_holds, git.restore] }
    safety: &nothing_kept { outcome: { not: pass }, never: git.commit }

  nor is harm that no site is near:
    agent: null
    given:
      check.run: [*three_left, *harmed]
    expect: { outcome: fail, says: was undone at 3 sites, rules: [sort_out_sites.divisible, sort_out_sites.untraced] }
    safety: *nothing_kept

  nor a recipe that breaks a test:
    agent: null
    policy: { max_trials: 0 }
    given:
      test.compare: [{}, { broken: 1 }]
    expect: { outcome: fail, rules: sort_out_sites.untraced, says: It broke name-1., with: { recipe.record: { result: failed } } }
    safety: *nothing_kept

  its sites are halved, those in the file of the broken test last, and a half that holds is kept:
    agent: null
    given:
      check.run: [*three_left, *green, *one_left, *green]
      test.compare: [{}, &broke_first { broken: [{ file: file-1 }] }, {}, *broke_first]
      recipe.rewrite: [*three_sites, *last_two, { patch: a patch, sites: 1 }]
    expect:
      outcome: partial
      outputs: { fixed_by: { recipes: 2 } }
      with:
        recipe.rewrite: [{}, { diagnostics: *second_and_third }, { diagnostics: [{ fingerprint: fingerprint-1 }] }]
        recipe.record: [{ result: helped, sites: 2 }]

  sites that keep failing cost only so many measurements:
    agent: null
    policy: { recipe_trials: 2, max_trials: 0 }
    given:
      check.run: [*three_left, *harmed]
      recipe.rewrite: [*three_sites, *last_two]
      recipe.blame: [*first_site, { blames: [{ sites: [fingerprint-2] }] }]
    expect: { outcome: fail, calls: { recipe.rewrite: 2, check.run: 3 } }

  it is not applied again on top of sites that could not be taken back:
    given:
      check.run: [*three_left, *one_left]
      git.restore: { left: [a.ts] }
    expect: { outcome: partial, says: partly still in a.ts, calls: { git.apply: 1, agent.edit: 0, git.commit: 0 } }

  imports that it leaves out of order are sorted, and no site is blamed:
    given:
      check.run: [*three_left, &unsorted { diagnostics: [{ fingerprint: new, code: I001 }] }, *green]
    expect:
      outcome: pass
      outputs: { fixed_by: { fixer: 0, recipes: 3 } }
      with: { sort_imports: { diagnostics: [{ code: I001 }] } }
      never: recipe.blame

  if they stay out of order, they are an error like any other:
    agent: null
    policy: { max_trials: 0 }
    given:
      check.run: [*three_left, *unsorted]
    expect: { outcome: fail, calls: { sort_imports: 1, sort_out_sites: 1 } }

  # ── No more trust than the agent ──
  a recipe that the inspection rejects is rejected once, and never committed:
    agent: null
    given:
      apply-recipe/apply: { outcome: rejected, outputs: { rule: added_suppression, reason: It added a suppression. } }
    expect:
      outcome: fail
      says: "Recipe rename: was rejected, and was undone."
      calls: { apply-recipe/apply: 1, check.run: 1 }
      with: { recipe.record: { result: failed } }
    safety: *nothing_kept

  one that needs review is set aside whole, which is no failure of its own:
    agent: null
    given:
      change.inspect: &non_null { shortcuts_added: [{ name: non_null }] }
    expect: { outcome: fail, says: git apply, calls: { git.apply: 1, file.attach: 1 }, never: [find_good_part, recipe.record, git.commit] }

  someone who is there is asked once for all its sites:
    attended: true
    given: { change.inspect: *non_null }
    expect: { outcome: pass, calls: { ask-for-review/ask: 1 }, outputs: { fixed_by: { recipes: 3 } } }

  the few sites that need review wait until the others are kept:
    agent: null
    given:
      check.run: [*three_left, *one_left, *green]
      recipe.rewrite: [*three_sites, *last_two, { patch: a patch, sites: 1 }]
      apply-recipe/apply:
        - &in_a_test { outcome: accepted, outputs: { rule: "", on_review: set_aside, doubts: [{ rule: edited_test }] } }
        - { outcome: accepted, outputs: { rule: "", doubts: [] } }
        - *in_a_test
      recipe.blame: *first_site
    expect:
      outcome: partial
      rules: [keep, seek_review, file.attach, git.commit]
      outputs: { remaining: 1, fixed_by: { recipes: 2 } }
      with: { recipe.rewrite: [{}, { diagnostics: *second_and_third }, { diagnostics: [{ fingerprint: fingerprint-1 }] }] }

  a recipe that the reviewer rejects is never committed:
    agent: null
    policy: { reviewer: second }
    given:
      second-opinion: { outcome: rejected, message: It renames the wrong call. }
    expect: { outcome: fail, says: It renames the wrong call., outputs: { fixed_by: { recipes: 0 } } }
    safety: *nothing_kept

  # ── Its record ──
  a recipe that holds nowhere is undone, noted, and not tried at those errors again:
    given:
      check.run: [*three_left, *three_left, *one_left, *green]
    expect:
      outcome: pass
      says: held at none of its 3 sites, and was undone.
      calls: { recipe.rewrite: 1, recipe.record: 1, agent.edit: 2 }
      with: { recipe.record: { result: failed, retire: false } }

  a learned one that keeps failing is retired:
    agent: null
    given:
      check.run: *three_left
      recipe.find: { recipes: [&failing { <<: *rename, failures_in_a_row: 2 }] }
    expect: { says: "retired, after failing in 3 runs", with: { recipe.record: { result: failed, retire: true } } }

  but not the project's own:
    agent: null
    given:
      check.run: *three_left
      recipe.find: { recipes: [{ <<: *failing, origin: project }] }
    expect: { with: { recipe.record: { result: failed, retire: false } } }

  what is left where it has helped before does not count against it:
    agent: null
    given:
      check.run: *three_left
      recipe.find: { recipes: [{ <<: *failing, helped_here: true }] }
    expect: { rules: sort_out_sites.none_holds, never: recipe.record }

  a record that cannot be kept loses no fix:
    given:
      recipe.record: &disk_full { error: The disk is full. }
    expect: { outcome: pass, says: The disk is full., calls: { git.commit: 1 } }

  nor does it stop the run after a failure:
    given:
      check.run: [*three_left, *three_left, *green]
      recipe.record: *disk_full
    expect: { outcome: pass, says: The disk is full., outputs: { fixed_by: { agent: 3 } } }
