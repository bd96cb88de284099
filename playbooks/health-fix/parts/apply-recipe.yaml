# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: apply-recipe
format: 1
internal: true
description: >-
  Applies a recipe at some errors as one inspected edit, for the caller to measure. What the inspection has against the
  recipe is said once. What it has against a few places costs only the sites there.

inputs:
  recipe: string! # Its YAML.
  errors: list<Diagnostic>! # Nothing else is changed.
  checks: list<string>! # For inspected-edit.
  branch: BranchToMend # The same.
  inspection: map<any>! # Its policy.
  answers: { type: ReviewAnswers, default: {}, description: What a person has said so far. }

policy:
  # The rules that object to where an edit is, and not to what it writes.
  about_the_place: [edited_test, emptied_test, added_test, changed_check, weakened_check, touched_protected, reverted_branch]
  # Any other rule is taken to be about the place when it objects to no more sites than this, and to less than half.
  few_sites: 3
  # Besides the inspection's `test_files`. A recipe that imports a helper from one of them is applied only in tests.
  test_folders: ["**/{spec,specs,e2e,__mocks__}/**"]

vars:
  errors: ${{ inputs.errors }}
  put_off: [] # Those whose sites need review. They get one together, after the others.
  is_whole: false # No more sites are to be left out.

schema:
  vars: { errors: list<Diagnostic>, put_off: list<Diagnostic> }
  outputs:
    sites: result<recipe.rewrite>.sites!
    put_off: list<string>! # Fingerprints.
    attempt: Inspection

conditions:
  is_about_places: >-
    templates.rules.all(rule, rule in policy.about_the_place)
    || (size(templates.blamed) <= policy.few_sites && 2 * size(templates.blamed) < size(steps.rewrite.sites))
  spares_some: size(templates.blamed) > 0 && size(templates.blamed) < size(steps.rewrite.sites) && conditions.is_about_places

templates:
  attempt: ${{ steps.apply.outputs }}
  doubts: ${{ templates.attempt.?doubts.orValue([]).filter(doubt, inputs.answers[?doubt.rule] != true) }}
  rules: ${{ [templates.attempt.rule].filter(rule, rule != '') + templates.doubts.map(doubt, doubt.rule) }}
  blamed: ${{ steps.blame.blames.map(one, one.sites).flatten().countBy(print, print) }}
  spared: ${{ cel.bind(blamed, templates.blamed, vars.errors.filter(d, !(d.fingerprint in blamed))) }}
  nothing: { value: { sites: [], put_off: [] } }
  outputs:
    value:
      sites: ${{ steps.rewrite.sites }}
      put_off: ${{ vars.put_off.map(d, d.fingerprint) }}
      attempt: ${{ templates.attempt }}

start: rewrite
states:
  rewrite:
    do: recipe.rewrite
    with:
      recipe: ${{ inputs.recipe }}
      diagnostics: ${{ vars.errors }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
      test_files: ${{ policyOf('inspected-edit').test_files + policy.test_folders }}
    on_error: cannot_rewrite
    next:
      matches: { when: size(result.sites) > 0, to: apply }
      matches_nowhere: { to: no_site }

  cannot_rewrite:
    steps:
      - { if: error.code == 'no-ast-grep', outcome: no_ast_grep, exit: 1, say: "${{ error.message }} ${{ error.hint }}", outputs: "${{ templates.nothing }}" }
    outcome: unusable
    exit: 1
    say: ${{ error.message }}
    outputs: ${{ templates.nothing }}

  apply:
    call: inspected-edit
    with:
      patch: ${{ steps.rewrite.patch }}
      checks: ${{ inputs.checks }}
      branch: ${{ inputs.?branch }}
      caller_reviews: true
    policy: ${{ inputs.inspection }}
    next:
      accepted: { when: result.outcome == 'accepted' && (size(templates.doubts) == 0 || vars.is_whole), to: applied }
      not_applied: { when: result.outcome == 'failed', to: unfit }
      objected: { to: blame }

  blame:
    do: recipe.blame
    with:
      since: ${{ templates.attempt.snapshot }}
      until: ${{ [templates.attempt.?replaced.orValue('')].filter(id, id != '')[?0] }}
      sites: ${{ steps.rewrite.sites }}
      troubles: ${{ templates.attempt.?places.orValue([]) + templates.doubts.map(doubt, doubt.places).flatten() }}
    next:
      some_places_refused:
        when: steps.apply.outcome != 'accepted' && conditions.spares_some
        set: { errors: "${{ templates.spared }}" }
        say: Leaving out ${{ plural(size(templates.blamed), 'site') }} of the recipe. ${{ templates.attempt.reason.truncate(300) }}
        to: rewrite
      recipe_refused: { when: steps.apply.outcome != 'accepted', to: refused }
      some_places_in_doubt:
        when: conditions.spares_some
        set: { errors: "${{ templates.spared }}" }
        append: { put_off: "${{ cel.bind(blamed, templates.blamed, vars.errors.filter(d, d.fingerprint in blamed)) }}" }
        say: Putting off ${{ plural(size(templates.blamed), 'site') }} of the recipe, for one review after the others.
        to: take_back
      all_in_doubt:
        when: size(vars.put_off) > 0
        set: { errors: "${{ vars.errors + vars.put_off }}", put_off: [], is_whole: true }
        to: take_back
      recipe_in_doubt: { to: applied }

  take_back:
    call: go-back
    with:
      snapshot: ${{ templates.attempt.snapshot }}
      is_trial: true
    next:
      back: { when: result.outcome == 'back' && size(result.outputs.left) == 0, to: rewrite }
      # What is still in the files keeps its doubts, and the snapshot from before it.
      stuck: { set: { put_off: [] }, to: applied }

  # The change is in the files. The caller measures it, and settles its doubts.
  applied: { outcome: applied, outputs: "${{ templates.outputs }}" }
  refused: { outcome: refused, exit: 1, say: "${{ templates.attempt.reason }}", outputs: "${{ templates.outputs }}" }
  unfit: { outcome: unusable, exit: 1, say: "${{ templates.attempt.reason }}", outputs: "${{ templates.nothing }}" }
  no_site: { outcome: no_site, outputs: "${{ templates.nothing }}" }
