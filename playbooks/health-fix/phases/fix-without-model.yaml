# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # The TypeScript fixes to apply with no model. These keep behaviour and hide nothing.
  typescript_fixes:
    - type-only-import # import { T } becomes import type { T }; a module with side effects stays loaded
    - type-only-export # export { T } becomes export type { T }
    - add-override # adds the override modifier, and never removes one
    - unused-import # removes unused imports, but no variable or parameter
    - missing-import # imports an unknown name when exactly one module declares it
    - import-extension # './a' becomes './a.js' or './a/index.js'
    - index-signature-access # env.HOME becomes env['HOME']

states:
  before_fixer:
    do: git.snapshot
    next: run_fixer

  run_fixer:
    do: check.fix
    with:
      diagnostics: ${{ templates.for_the_fixer }}
      spare: ${{ templates.in_base }}
      plan: ${{ vars.now.plan }}
      typescript_fixes: ${{ policy.typescript_fixes }}
      protected_paths: ${{ templates.inspected.protected_paths }}
      test_files: ${{ templates.inspected.test_files }}
    say: ${{ templates.skipped_fixes.join('\n') }}
    next:
      # A dry run cannot know what the fixer would do, and shows the agent's part when there is one.
      applied: { when: size(result.applied) > 0 || (run.dry_run && !conditions.has_agent), to: note_fixed_files }
      nothing_applied: { to: consult_memory }

  note_fixed_files:
    do: git.diff
    with:
      whose: own
      since: ${{ steps.before_fixer.id }}
    set:
      editor: fixer
      change:
        snapshot: ${{ steps.before_fixer.id }}
        summary: The built-in fixes (${{ steps.run_fixer.applied.map(one, one.fix).slice(0, 8).join(', ') }}).
        files: ${{ result.paths }}
        calls: []
      findings: ${{ templates.findings_of({}) }}
    next: before_judging

  consult_memory:
    next:
      recipes_due: { when: conditions.uses_recipes && vars.recipes_due, to: find_recipes }
      recipe_to_try: { when: conditions.uses_recipes && size(vars.recipes) > 0, to: take_recipe }
      lesson_open: { when: conditions.uses_recipes && vars.lesson != null, to: close_lesson }
      not_yet_consulted: { when: vars.recall_due, to: recall }
      patch_to_try: { when: size(vars.patches) > 0, to: apply_learned_patch }
      nothing_more: { to: plan_round }

  recall:
    call: recall-fixes
    with:
      errors: ${{ vars.now.errors }}
    set:
      recall_due: false
      recalled: ${{ result.outputs }}
      patches: ${{ result.outputs.patches.filter(skill, !(skill.path in vars.tried_patches)) }}
    next: consult_memory

  # A learned patch gets no more trust than the agent.
  apply_learned_patch:
    call: inspected-edit
    with:
      patch: ${{ vars.patches[0].patch }}
      checks: ${{ templates.guarded }}
      branch: ${{ templates.branch_at_stake }}
      caller_reviews: true
    policy:
      allow_test_edits: ${{ policy.allow_test_edits }}
      allow_check_edits: ${{ templates.inspection.allow_check_edits }}
      on_review: ${{ templates.inspection.on_review }}
    set:
      editor: memory
      findings: ${{ templates.findings_of(result.outputs) }}
      change: >-
        ${{ templates.change_of(merge(result.outputs, {'summary': 'The learned patch ' + vars.patches[0].name + '.'})) }}
      patches: ${{ vars.patches.slice(1) }}
    append:
      tried_patches: ${{ vars.patches[0].path }}
    next:
      accepted: { when: result.outcome == 'accepted', to: before_judging }
      restored:
        set:
          setback: ${{ templates.refusal_of(result) }}
          undone: true
          install_problem: ${{ result.outputs.?install_problem.orValue('') }}
        to: weigh_rest

  mark_stale:
    do: memory.mark
    with:
      path: ${{ vars.tried_patches[size(vars.tried_patches) - 1] }}
      status: stale
    on_error: consult_memory
    next: consult_memory

vars:
  beyond_fixer: [] # The fingerprints of the errors that were left when the built-in fixes did harm.
  recall_due: true
  recalled: null # What earlier runs know of these errors,
  patches: [] # the patches in it that are still to try,
  tried_patches: [] # and the paths of the others.

schema:
  vars:
    beyond_fixer: list<string>
    recalled: outputs<recall-fixes>
    patches: outputs<recall-fixes>.patches
    tried_patches: list<string>

templates:
  for_the_fixer: >-
    ${{ cel.bind(beyond, (vars.beyond_fixer + vars.now.in_the_way).countBy(print, print),
        vars.now.errors.filter(d, !(d.fingerprint in beyond))) }}
  skipped_fixes: "${{ steps.?run_fixer.skipped.orValue([]).map(skip, 'Built-in fixes, ' + skip.tool + ': ' + skip.reason) }}"
