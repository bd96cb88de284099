# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # Tidy the files that a change touched with the project's formatter, before they are measured.
  format: true

states:
  before_judging:
    steps:
      - name: tidy
        if: policy.format && size(vars.change.files) > 0 && size(vars.now.?plan.formatters.orValue([])) > 0
        do: check.format
        with:
          files: ${{ cel.bind(spared, templates.unformatted_in_base, vars.change.files.filter(file, !(file in spared))) }}
          plan: ${{ vars.now.plan }}
          protected_paths: ${{ templates.inspected.protected_paths }}
        say: |-
          ${{ for skip in result.skipped }}
          Not formatted with ${{ skip.tool }}: ${{ skip.reason }}
          ${{ end }}
    set: { confirming: false, refused: false }
    next: note_change

  note_change:
    steps:
      - { name: note_tree, do: git.snapshot, with: { identify: true }, set: { noted: "${{ result }}" } }
      - name: list_hunks
        do: git.hunks
        with: { whose: own, since: "${{ vars.change.snapshot }}", until: "${{ vars.noted.id }}" }
    next: judge

  judge:
    call: measure-errors
    with:
      sources: ${{ vars.now.sources }}
      plan: ${{ vars.now.plan }}
      changed: "${{ vars.confirming ? [] : vars.change.files }}"
      scope: ${{ inputs.scope }}
      wanted: ${{ templates.wanted }}
      previous: ${{ vars.now }}
      hunks: ${{ templates.hunks }}
      growth: ${{ vars.findings.growth }}
    set:
      flaky: ${{ distinct(vars.flaky + templates.judged.flaky_tests.map(test, test.name)) }}
    on_error: broke_the_checks
    next:
      # An override may lead a change straight here.
      not_noted: { when: vars.noted.id == '', to: before_judging }

      # A recipe is judged site by site first.
      recipe_unsorted_imports:
        when: vars.editor == 'recipe' && !vars.imports_sorted && size(templates.out_of_order) > 0
        say: "${{ templates.actor }}: sorting the imports that it added."
        to: sort_imports
      recipe_failed_somewhere:
        when: vars.editor == 'recipe' && conditions.recipe_failed_somewhere
        to: sort_out_sites

      # At first only the checks that the change can reach are run. What is kept rests on all of them.
      looks_green:
        when: templates.judged.partial && size(result.outputs.errors) == 0 && !vars.confirming
        set: { confirming: true }
        to: judge
      tests_unseen:
        when: conditions.helps && conditions.tests_deferred && !vars.confirming
        set: { confirming: true }
        to: judge

      # No number of fixed errors makes up for these.
      no_edit: { when: size(vars.change.files) == 0 && conditions.only_runs_changed, to: put_down_to_luck }
      broke_a_test:
        when: size(templates.judged.broken_tests) > 0 && conditions.tests_can_tell
        set:
          setback: >-
            broke a test that passed, and was undone:
            ${{ templates.test_names(templates.judged.broken_tests) }}.${{ templates.it_caused }}
          findings: ${{ templates.stopped_by('broke_a_test', templates.judged.broken_tests) }}
        to: roll_back
      lost_a_test:
        when: size(templates.judged.lost_tests) > 0 && conditions.tests_can_tell
        set:
          setback: >-
            kept a test from running, which is no fix, and was undone: ${{ templates.test_names(templates.judged.lost_tests) }}.
          findings: ${{ templates.stopped_by('lost_a_test', templates.judged.lost_tests) }}
        to: roll_back
      only_luck:
        when: >-
          conditions.only_runs_changed && size(templates.judged.mended_tests) == 0
          && size(templates.judged.flaky_tests) >= size(templates.judged.gone)
        set:
          setback: >-
            mended no test for certain, and was undone:
            ${{ templates.test_names(templates.judged.flaky_tests) }} passes only at times.
        to: roll_back
      seen_before:
        when: conditions.helps && size(vars.change.files) > 0 && vars.noted.tree != '' && vars.noted.tree in vars.trees
        set: { setback: "went back to files that were tried before, and was undone." }
        to: roll_back

      # These need a closer look first.
      partly_wrong:
        when: >-
          size(templates.judged.gone) > 0 && size(templates.judged.caused) > 0
          && (conditions.helps || result.outputs.rank == vars.now.rank) && !has(inputs.only)
          && size(result.outputs.introduced_environment) == 0 && size(templates.hunks) > 1 && conditions.may_be_divided
        to: try_to_better
      needs_review:
        when: size(vars.findings.doubts) > 0 && conditions.helps && size(result.outputs.introduced_environment) == 0
        to: seek_review
      doubtful:
        when: size(vars.findings.doubts) > 0
        set:
          setback: >-
            did not help, and was undone. ${{ vars.findings.doubts.map(doubt, doubt.what).join(' ') }}${{ templates.it_caused }}
        to: roll_back

      # A syntax, config or collection error hides others, so the count says nothing while their number changes.
      mended:
        when: size(result.outputs.hiding) < size(vars.now.hiding)
        set:
          fixed: ${{ vars.fixed + max(size(vars.now.hiding) - size(result.outputs.hiding), size(templates.judged.gone)) }}
          recall_due: true # The errors that it hid have not been looked up.
        say: "${{ templates.actor }}: mended an error that hid others; ${{ templates.left }} left."
        to: keep
      uncovered:
        when: conditions.uncovered_more
        set:
          fixed: ${{ vars.fixed + size(templates.not_among(vars.now.errors, result.outputs.all)) }}
          recall_due: true
        say: "${{ templates.actor }}: ${{ size(vars.now.errors) }} → ${{ templates.left }}, with more of the code now checked."
        to: keep
      broke_a_file:
        when: size(result.outputs.hiding) > size(vars.now.hiding)
        set:
          setback: >-
            caused an error that hides others, and was undone: ${{ templates.headline(result.outputs.hiding.slice(-1)[0]) }}
        to: roll_back
      broke_the_environment:
        when: size(result.outputs.introduced_environment) > 0
        set:
          setback: >-
            needed something that is not there, and was undone: ${{ templates.headline(result.outputs.introduced_environment[0]) }}
        to: roll_back
      cut_short:
        when: templates.judged.unchecked > vars.now.unchecked
        set:
          setback: >-
            kept other code from being checked, and was undone${{ if size(result.outputs.introduced) > 0 }}:
            ${{ templates.headline(result.outputs.introduced[0]) }}${{ end }}
        to: roll_back
      made_it_worse:
        when: conditions.unreadably_worse && !conditions.helps
        set:
          setback: made the check fail in a worse way, and was undone.${{ templates.it_caused }}
        to: roll_back
      # An import now resolves, a run gets past its first failure, or a checker shows its next error.
      came_to_light:
        when: conditions.brought_to_light && (!has(inputs.only) || size(templates.judged.caused) == 0)
        set:
          fixed: ${{ vars.fixed + size(templates.judged.gone) - size(templates.judged.caused) }}
          recall_due: true
        say: >-
          ${{ templates.actor }}: fixed ${{ plural(size(templates.judged.gone), 'error') }}, which brought
          ${{ size(templates.judged.uncovered) }} more to light; ${{ templates.left }} left.
        to: keep

      # Otherwise the errors can be compared.
      strayed:
        when: has(inputs.only) && size(result.outputs.introduced) > 0
        set:
          setback: "introduced another diagnostic, and was undone: ${{ templates.headline(result.outputs.introduced[0]) }}"
        to: roll_back
      regressing:
        when: result.outputs.rank > vars.now.rank
        set:
          setback: >-
            took the errors from ${{ size(vars.now.errors) }} to ${{ size(result.outputs.errors) }},
            and was undone.${{ templates.it_caused }}
        to: roll_back
      progress:
        when: result.outputs.rank < vars.best.rank
        set:
          fixed: ${{ vars.fixed + max(0, size(vars.now.errors) - size(result.outputs.errors)) }}
        say: |-
          ${{ if run.dry_run }}
          ${{ templates.actor }}: kept if it helps.
          ${{ else }}
          ${{ templates.actor }}: ${{ size(vars.now.errors) }} → ${{ templates.left }}.
          ${{ end }}
        to: keep
      stale_patch:
        when: vars.editor == 'memory'
        set: { setback: "fixed nothing, and was undone." }
        to: roll_back
      # It may be half of a fix, so it stays for now.
      flat:
        set:
          now: ${{ templates.judged }}
          edited: ${{ distinct(vars.edited + vars.change.files) }}
          setback: ${{ if size(vars.change.files) == 0 }}changed no file.${{ else }}left ${{ templates.left }}, as before.${{ end }}
          undone: false
        append:
          trees: ${{ vars.noted.tree }}
        to: after_change

  broke_the_checks:
    set:
      setback: "kept the checks from running, and was undone: ${{ error.message }}"
    next: roll_back

vars:
  editor: fixer # Whose the change is: fixer, recipe, memory or agent.
  change: { snapshot: "", summary: "", files: [], calls: [] }
  noted: { id: "", tree: "" } # A snapshot with it, and the hash of those files.
  confirming: false # It looks good, so everything is being run.
  findings: null # What stands against it.
  setback: "" # Why it was no progress, in words.
  undone: false
  refused: false # A rule or a reviewer stopped it, and not the measurement.
  trees: [] # The hash of each state of the files that has been gone on from.
  fixed: 0

schema:
  vars: { change: Change, findings: Objection, trees: list<string> }

conditions:
  helps: conditions.got_further || conditions.brought_to_light || result.outputs.rank < vars.best.rank
  got_further: size(result.outputs.hiding) < size(vars.now.hiding) || conditions.uncovered_more
  # The change let checks go further, and the errors that now hide others are in files that it did not touch.
  uncovered_more: >-
    templates.measurement(result.outputs).unchecked < vars.now.unchecked
    && result.outputs.introduced.all(d, d.kind in ['finding', 'test']
      || (d.kind != 'config' && d.file != '' && !(d.file in vars.change.files)))
  brought_to_light: size(templates.judged.uncovered) > 0 && size(templates.judged.gone) > size(templates.judged.caused)
  tests_deferred: templates.judged.jobs.exists(job, job.deferred)
  # Otherwise the tests are missing because a file is broken, which has a rule of its own.
  tests_can_tell: size(result.outputs.hiding) <= size(vars.now.hiding) || conditions.uncovered_more
  only_runs_changed: >-
    size(templates.judged.gone) > 0 && templates.judged.gone.all(d, d.kind in ['test', 'collection', 'unreadable'])
  unreadably_worse: templates.judged.caused.exists(d, d.kind == 'unreadable')

templates:
  judged: ${{ templates.measurement(steps.judge.outputs) }}
  left: ${{ plural(size(steps.judge.outputs.errors), 'error') }}
  hunks: ${{ steps.?list_hunks.hunks.orValue([]) }}
  amend: { params: [fields], text: "${{ merge(vars.findings, fields) }}" }
  # It counts as one refusal only as long as the same tests stand in the way.
  stopped_by:
    params: [rule, tests]
    text: >-
      ${{ templates.amend({'rule': rule + ' (' + templates.test_names(tests) + ')',
          'allow': '', 'lacks_permission': false, 'by_tests': true}) }}
  not_among:
    params: [errors, others]
    text: ${{ cel.bind(prints, others.map(d, d.fingerprint), errors.filter(d, !(d.fingerprint in prints))) }}
