# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # The most measurements to spend on finding the good part of a change that is partly wrong. 0 undoes it whole.
  max_trials: 8

states:
  keep:
    do: git.snapshot
    set:
      now: ${{ templates.judged }}
      best: ${{ templates.judged }}
      best_snapshot: ${{ result.id }}
      best_tree: ${{ vars.noted.tree }}
      fixed_at_best: ${{ vars.fixed }}
      fixed_by: "${{ merge(vars.fixed_by, {vars.editor: templates.fixed_by(vars.editor) + vars.fixed - vars.fixed_at_best}) }}"
      measured: ${{ vars.noted.id }}
      improved: true
      round_progressed: true
      edited: ${{ distinct(vars.edited + vars.change.files) }}
      setback: ""
      undone: false
      unaccepted: ${{ vars.accepted != vars.noted.id }}
      rejection: ""
    append:
      trees: ${{ vars.noted.tree }}
      mended: ${{ templates.not_among(vars.best.errors, templates.judged.all).map(d, templates.as_mended(d)) }}
      self_made: >-
        ${{ templates.not_among(templates.judged.errors, vars.best.all + templates.judged.uncovered).map(d, d.fingerprint) }}
    next: after_change

  # No file changed, and yet a test passes now.
  put_down_to_luck:
    steps:
      # Luck must not make a pass of earlier edits that fixed nothing.
      - if: vars.noted.tree == vars.best_tree
        set: { now: "${{ templates.judged }}", best: "${{ templates.judged }}" }
      - if: size(templates.judged.mended_tests) > 0
        append: { flaky: "${{ templates.judged.mended_tests.map(test, test.name) }}" }
      - if: size(templates.judged.mended_tests) == 0
        append: { flaky: "${{ templates.judged.gone.map(d, templates.headline(d)) }}" }
    set:
      flaky: ${{ distinct(vars.flaky) }}
      setback: changed no file, so what passes now is flaky.
      undone: false
    append:
      held: ${{ templates.hold(templates.judged.gone, 'It is flaky.') }}
    next: after_change

  roll_back:
    do: git.restore
    with:
      snapshot: ${{ vars.change.snapshot }}
    set:
      undone: true
      findings: "${{ templates.amend({'whole': result.replaced, 'harm': []}) }}"
    next:
      # Or a later measurement could pass with it.
      not_all_undone:
        when: size(result.left) > 0
        set: { verified: false }
        append:
          notes: >-
            An edit that was not kept is partly still in ${{ result.left.slice(0, 5).join(', ') }},
            since someone else has changed the same lines. Look there, then run again.
        to: reinstall
      default: { to: reinstall }

  reinstall:
    call: sync-installed
    with:
      since: ${{ steps.roll_back.replaced }}
      undone: true
    set:
      install_problem: ${{ result.outputs.?reason.orValue('') }}
    # The harm is worth tracing only in a change that may have fixed something too.
    next:
      unmeasured:
        when: "!has(steps.judge)"
        set:
          findings: "${{ templates.amend({'harm': [{'file': '', 'line': 0, 'text': 'the checks to fail to run'}]}) }}"
        to: weigh_rest
      may_have_helped:
        when: size(templates.judged.gone) > 0 || conditions.tests_deferred || conditions.unreadably_worse
        set:
          findings: "${{ templates.amend({'harm': templates.judged.harm}) }}"
        to: weigh_rest
      only_harm: { to: weigh_rest }

  # The change is undone. Some of its hunks may be worth having, and the others may wait for a person.
  weigh_rest:
    steps:
      - name: find_good_part
        if: >-
          conditions.may_be_divided && vars.findings.whole != '' && vars.install_problem == '' && vars.verified
          && size(vars.findings.places) + size(vars.findings.harm) > 0
        call: keep-good-part
        with: &division
          since: ${{ vars.change.snapshot }}
          until: ${{ vars.findings.whole }}
          before: ${{ vars.now }}
          refused: ${{ vars.findings.places }}
          caused: ${{ vars.findings.harm }}
          trials: ${{ policy.max_trials }}
          scope: ${{ inputs.scope }}
          wanted: ${{ templates.wanted }}
          checks: ${{ templates.guarded }}
          branch: ${{ templates.branch_at_stake }}
          inspection: ${{ templates.inspection }}
          answers: ${{ vars.answers }}
          keeps_doubts: ${{ !conditions.was_up_for_review }}
        set:
          findings: "${{ templates.amend({'divided': true, 'part': null}) }}"
        next:
          found:
            when: result.outcome == 'kept'
            set:
              findings: "${{ templates.amend({'part': result.outputs}) }}"

      - name: set_aside
        if: vars.findings.on_review == 'set_aside' && conditions.was_up_for_review && vars.verified
        call: set-aside
        with:
          since: ${{ vars.findings.?part.snapshot.orValue(vars.change.snapshot) }}
          until: ${{ vars.findings.whole }}
          doubts: ${{ vars.findings.doubts }}
        append:
          set_aside: ${{ result.outputs }}
          doubted: "${{ vars.findings.doubts.map(doubt, 'Set aside, and no part of the fix: ' + doubt.what) }}"
    next: weigh_part

  # The change does no net harm, so it stays whole unless a harmless part of it does as well.
  try_to_better:
    call: keep-good-part
    with:
      <<: *division
      until: ${{ vars.noted.id }}
      caused: ${{ templates.judged.harm }}
      trials: "${{ templates.judged.rank < vars.best.rank ? min(2, policy.max_trials) : policy.max_trials }}"
    set:
      findings: "${{ templates.amend({'divided': true}) }}"
    next:
      part_is_better:
        when: result.outcome == 'kept' && result.outputs.rank <= templates.judged.rank
        set:
          findings: "${{ templates.amend({'part': result.outputs}) }}"
        to: weigh_part
      whole_is_better: { to: back_to_whole }

  back_to_whole:
    call: go-back
    with:
      snapshot: ${{ vars.noted.id }}
    next: judge

  # A part is judged like any other change.
  weigh_part:
    steps:
      - if: vars.findings.part != null && vars.findings.rule == 'touched_protected'
        append: { unpermitted: "${{ templates.part_kept }}" }
    next:
      part_kept:
        when: vars.findings.part != null
        set:
          change: "${{ merge(vars.change, {'files': vars.findings.part.files}) }}"
          findings: "${{ templates.amend(merge(vars.findings.part.review, {'part': null, 'reason': ''})) }}"
        append:
          setbacks: ${{ templates.part_kept }}
        say: ${{ vars.setbacks.slice(-1)[0] }}
        to: before_judging
      none_kept: { to: after_change }

# Inserted, the reviewer is also on the ways to `keep` that an override adds.
before:
  keep:
    # It sees all since it last accepted, so also the edits that stayed though they fixed nothing.
    - name: ask_reviewer
      if: policy.reviewer != ''
      call: second-opinion
      with:
        agent: ${{ policy.reviewer }}
        since: ${{ vars.accepted.orValue(steps.note_start.id) }}
        files: ${{ distinct(vars.edited + vars.change.files) }}
        goal: |-
          To fix these errors of ${{ templates.checks }}:
          ${{ for d in templates.judged.gone.slice(0, 40) }}
          ${{ templates.headline(d) }}
          ${{ end }}
      next:
        accepted:
          when: result.outcome == 'accepted'
          set:
            accepted: ${{ vars.noted.id }}
          say: "${{ templates.actor }}: accepted by ${{ policy.reviewer }}."
        rejected:
          when: result.outcome == 'rejected'
          set:
            fixed: ${{ vars.fixed_at_best }}
            setback: was rejected by the reviewer, and was undone. ${{ result.message }}
            refused: true
            rejection: ${{ result.message }}
          to: roll_back
        unanswered:
          set:
            fixed: ${{ vars.fixed_at_best }}
            setback: could not be reviewed, and was undone.
            reviewer_failed: true
            findings: "${{ templates.amend({'divided': true}) }}"
          append:
            notes: ${{ result.message }}
          to: roll_back

vars:
  best: null # The best measurement so far,
  best_snapshot: "" # its files,
  best_tree: "" # their hash,
  fixed_at_best: 0 # and how many errors were fixed by then.
  fixed_by: {} # The same, by `editor`.
  improved: false
  edited: [] # The files that kept changes touched.
  set_aside: [] # The patches that wait for review.
  flaky: []
  install_problem: "" # Why what is installed could not be brought back in step.
  accepted: null # The snapshot that the reviewer last accepted.
  unaccepted: false # Something has been kept since.
  rejection: "" # Its reasons, until a change is kept.
  reviewer_failed: false

schema:
  vars:
    best: Measurement
    fixed_by: map<integer>
    edited: list<string>
    set_aside: list<outputs<set-aside>>
    flaky: list<string>
    accepted: string

conditions:
  may_be_divided: "!vars.findings.divided && policy.max_trials > 0 && !(vars.editor in ['memory', 'recipe'])"

templates:
  part_kept: >-
    ${{ templates.actor }}: only a part was kept.${{ if vars.findings.reason != '' }}
    ${{ vars.findings.reason }}${{ end }}${{ if size(vars.findings.part.dropped) > 0 }}
    Dropped: ${{ vars.findings.part.dropped.slice(0, 8).join('; ') }}.${{ end }}
