# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # Whose recipes to try, in this order. Without `learned`, none is learned either.
  recipes: [project, package, learned]
  # The most measurements in which to find the sites of a recipe that hold. Each leaves out those that did not.
  recipe_trials: 3
  # A learned recipe is retired when it has fixed nothing in so many runs in a row. 0 is never.
  retire_after: 3
  # A recipe's imports may cause these, which the built-in fixer gets to mend before the recipe is blamed.
  import_order_codes: [I001, import/order, import-x/order, simple-import-sort/imports, assist/source/organizeImports]

states:
  find_recipes:
    do: recipe.find
    with:
      diagnostics: ${{ templates.open }}
    set:
      recipes_due: false
    append:
      recipes: >-
        ${{ policy.recipes.map(origin, result.recipes.filter(one, one.origin == origin && templates.has_new_sites(one))
            .sortBy(one, [one.failures_in_a_row, -size(one.fingerprints)])).flatten() }}
      passed_over: ${{ result.unreadable }}
    say: |-
      ${{ for one in result.unreadable.filter(one, size(vars.passed_over.filter(other, other == one)) == 1) }}
      The recipe ${{ one.path }} was passed over. ${{ one.problem }}
      ${{ end }}
    on_error: { set: { recipes_due: false }, say: "The recipes could not be read. ${{ error.message }}" }
    next: consult_memory

  take_recipe:
    set:
      recipe: ${{ vars.recipes[0] }}
      recipes: ${{ vars.recipes.slice(1) }}
      for_recipe: ${{ templates.untried(vars.recipes[0]) }}
      recipe_trial: 0
    next: apply_recipe

  # A recipe gets no more trust than the agent.
  apply_recipe:
    call: apply-recipe
    with:
      recipe: ${{ vars.recipe.text }}
      errors: ${{ vars.for_recipe }}
      checks: ${{ templates.guarded }}
      branch: ${{ templates.branch_at_stake }}
      inspection: ${{ templates.inspection }}
      answers: ${{ vars.answers }}
    set:
      sites: ${{ result.outputs.sites }}
      recipe_trial: ${{ vars.recipe_trial + 1 }}
      imports_sorted: false
      tried: ${{ templates.tried_but_for(result.outputs.put_off) }}
    append:
      recipes: ${{ [vars.recipe].filter(one, size(result.outputs.put_off) > 0) }}
    next:
      applied:
        when: result.outcome == 'applied'
        set: &as_applied
          editor: recipe
          findings: ${{ templates.findings_of(result.outputs.attempt) }}
          change: "${{ templates.change_of(merge(result.outputs.attempt, {'summary': 'The recipe ' + vars.recipe.name + '.'})) }}"
        to: before_judging
      refused:
        when: result.outcome == 'refused'
        set:
          <<: *as_applied
          setback: was rejected, and was undone. ${{ result.message.replace('\n', ' ').truncate(600) }}
          undone: true
          install_problem: ${{ result.outputs.attempt.?install_problem.orValue('') }}
        to: after_change
      no_ast_grep:
        when: result.outcome == 'no_ast_grep'
        set: { recipes: [], has_ast_grep: false }
        append: { notes: "${{ result.message }}" }
        say: ${{ result.message }}
        to: consult_memory
      no_site:
        say: { if: result.outcome == 'unusable', text: "The recipe ${{ vars.recipe.name }} was passed over. ${{ result.message }}" }
        to: consult_memory

  sort_imports:
    do: check.fix
    with:
      diagnostics: ${{ templates.out_of_order }}
      spare: ${{ templates.in_base }}
      plan: ${{ vars.now.plan }}
      typescript_fixes: []
      protected_paths: ${{ templates.inspected.protected_paths }}
      test_files: ${{ templates.inspected.test_files }}
    set: { imports_sorted: true }
    next: before_judging

  # A site stays only if its error went and it caused none.
  sort_out_sites:
    do: recipe.blame
    with:
      since: ${{ vars.change.snapshot }}
      until: ${{ vars.noted.id }}
      sites: ${{ vars.sites }}
      troubles: "${{ templates.caused_by_recipe.map(d, {'file': d.file, 'line': d.line, 'text': d.message.truncate(400)}) }}"
    set:
      for_recipe: >-
        ${{ cel.bind(failed, (templates.missed + result.blames.map(one, one.sites).flatten()).countBy(print, print),
            cel.bind(sound, vars.sites.map(site, !(site.fingerprint in failed), site.fingerprint).countBy(print, print),
              vars.for_recipe.filter(d, d.fingerprint in sound))) }}
    next:
      none_holds:
        when: size(vars.for_recipe) == 0
        set:
          setback: held at none of its ${{ plural(size(vars.sites), 'site') }}, and was undone.${{ templates.recipe_harm }}
        to: roll_back
      some_failed:
        when: size(vars.for_recipe) < size(vars.sites) && vars.recipe_trial < policy.recipe_trials
        say: >-
          ${{ templates.actor }}: did not hold at ${{ size(vars.sites) - size(vars.for_recipe) }} of
          ${{ plural(size(vars.sites), 'site') }}, which stay as they were.${{ templates.recipe_harm }}
        to: take_back_sites
      # Each half is then applied, judged and kept by itself.
      divisible:
        when: size(vars.for_recipe) > 1 && 2 * size(vars.halved.filter(id, id == vars.recipe.id)) + 2 <= policy.max_trials
        set:
          recipes: "${{ templates.halves(vars.for_recipe).map(half, merge(vars.recipe, {'only': half.map(d, d.fingerprint)})) + vars.recipes }}"
          for_recipe: []
        append: { halved: "${{ vars.recipe.id }}" }
        say: "${{ templates.actor }}: trying its ${{ size(vars.sites) }} sites in two halves.${{ templates.recipe_harm }}"
        to: take_back_sites
      untraced:
        set:
          setback: was undone at ${{ plural(size(vars.sites), 'site') }}, since it does harm there.${{ templates.recipe_harm }}
        to: roll_back

  take_back_sites:
    call: go-back
    with:
      snapshot: ${{ vars.change.snapshot }}
      is_trial: true
    next:
      stuck:
        when: result.outcome != 'back' || size(result.outputs.left) > 0
        set: { setback: could not be applied again without the sites that failed. }
        to: roll_back
      halved: { when: size(vars.for_recipe) == 0, to: consult_memory }
      back: { to: apply_recipe }

before:
  after_change:
    - name: note_help
      if: vars.editor == 'recipe' && !conditions.had_setback
      do: recipe.record
      with: { text: "${{ vars.recipe.text }}", result: helped, sites: "${{ templates.sites_fixed }}" }
      append: &recorded { recorded: "${{ vars.recipe.id }}" }
      say:
        if: vars.recipe.origin == 'new' && result.saved && vars.recorded.exists_one(id, id == vars.recipe.id)
        text: Kept it for next time, in ${{ result.path }}
      on_error: &unrecorded { say: "The recipe's record could not be kept. ${{ error.message }}" }
    - name: note_failure
      if: vars.editor == 'recipe' && conditions.had_setback && conditions.counts_against_recipe
      do: recipe.record
      with: { text: "${{ vars.recipe.text }}", result: failed, retire: "${{ conditions.keeps_failing }}" }
      append: *recorded
      say: { if: conditions.keeps_failing, text: "${{ templates.actor }}: retired, after failing in ${{ plural(policy.retire_after, 'run') }}." }
      on_error: *unrecorded
    - if: conditions.served_the_lesson
      set: { lesson: "${{ merge(vars.lesson, {'served': true}) }}" }
    - if: conditions.sample_is_out_of_reach
      append: { barren: "${{ vars.group.key }}" }

vars:
  has_ast_grep: true
  recipes_due: true # They are to be looked up, since the errors or the recipes may have changed.
  recipes: [] # Those still to try.
  passed_over: [] # Files that are no recipes, once for each time.
  recipe: null # The one at hand,
  for_recipe: [] # the errors that it is given,
  sites: [] # what it changed for them,
  recipe_trial: 0 # and how often it has been applied.
  halved: [] # The ids of recipes, once for each time that their sites were halved.
  imports_sorted: false
  recorded: [] # The ids of those whose record has this run in it.
  tried: {} # For each recipe's id, the fingerprints of the errors that it has been given.

schema:
  policy:
    recipes: list<project | package | learned>
    recipe_trials: { type: integer, minimum: 1 }
    retire_after: { type: integer, minimum: 0 }
  vars:
    recipes: list<Recipe>
    passed_over: result<recipe.find>.unreadable
    recipe: Recipe
    for_recipe: list<ClassedDiagnostic>
    sites: result<recipe.rewrite>.sites
    halved: list<string>
    recorded: list<string>
    tried: map<list<string>>

conditions:
  uses_recipes: size(policy.recipes) > 0 && vars.has_ast_grep && !run.finishing && !run.dry_run
  recipe_failed_somewhere: >-
    size(templates.missed) + size(templates.caused_by_recipe) > 0
    || (size(templates.judged.broken_tests) + size(templates.judged.lost_tests) > 0 && conditions.tests_can_tell)
  recipe_was_stopped: vars.editor == 'recipe' && vars.findings.rule != '' && !vars.findings.by_tests
  served_the_lesson: >-
    vars.editor == 'recipe' && vars.lesson != null && (!conditions.had_setback || conditions.recipe_was_stopped || vars.refused)
    && vars.recipe.origin == 'new'
  # Where it has helped, the errors that are left are those that it was never right for.
  counts_against_recipe: >-
    !vars.recipe.helped_here && !(vars.recipe.id in vars.recorded) && !conditions.lacked_only_permission && !vars.reviewer_failed
  keeps_failing: >-
    vars.recipe.origin == 'learned' && policy.retire_after > 0 && vars.recipe.failures_in_a_row + 1 >= policy.retire_after

templates:
  untried:
    params: [recipe]
    text: >-
      ${{ cel.bind(listed, recipe.?only.orValue(vars.tried[?recipe.id].orValue([])).countBy(print, print),
          templates.open.filter(d, d.kind == 'finding' && (d.fingerprint in listed) == (recipe.?only != null))) }}
  has_new_sites:
    params: [recipe]
    text: >-
      ${{ !vars.recipes.exists(one, one.id == recipe.id)
          && cel.bind(tried, vars.tried[?recipe.id].orValue([]).countBy(print, print), recipe.fingerprints.exists(print, !(print in tried))) }}
  tried_but_for:
    params: [put_off]
    text: >-
      ${{ cel.bind(later, put_off.countBy(print, print), merge(vars.tried, {vars.recipe.id:
          (vars.tried[?vars.recipe.id].orValue([]) + vars.for_recipe.map(d, d.fingerprint)).distinct().filter(print, !(print in later))})) }}

  # What the judge has against the sites.
  missed: >-
    ${{ cel.bind(gone, templates.judged.gone.countBy(d, d.fingerprint), vars.sites.map(site, !(site.fingerprint in gone), site.fingerprint)) }}
  caused_by_recipe: ${{ (templates.judged.caused + steps.judge.outputs.introduced_environment).filter(d, d.kind != 'test') }}
  recipe_harm: >-
    ${{ if size(templates.judged.broken_tests) > 0 }} It broke ${{ templates.test_names(templates.judged.broken_tests) }}.${{ end }}${{ templates.it_caused }}
  # The sites in the files of the tests that broke are the likeliest to be at fault, and go last.
  halves:
    params: [errors]
    text: >-
      ${{ cel.bind(suspects, templates.judged.broken_tests.map(test, test.file), cel.bind(middle, int(size(errors) / 2),
          [[errors.filter(d, !(d.file in suspects)), errors.filter(d, d.file in suspects)], [errors.slice(0, middle), errors.slice(middle)]]
            .filter(halves, halves.all(half, size(half) > 0))[0])) }}
  out_of_order: ${{ templates.judged.caused.filter(d, d.code in policy.import_order_codes) }}
  sites_fixed: >-
    ${{ cel.bind(left, vars.now.errors.countBy(d, d.fingerprint), size(vars.sites.filter(site, !(site.fingerprint in left)))) }}
