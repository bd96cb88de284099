# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-apply
format: 1
internal: true
description: Has the agent carry out one step of a resolution, in each repository that it concerns, until the eval passes.

inputs:
  brain: string! # The brain's folder.
  services: list<ConflictService>! # Those that disagree, and then the consumers.
  step: ResolutionStep! # What to do, and in which services.
  record: string! # The decision, for the prompt.
  contract: string! # The contract as it now is.
  eval: ConflictEval! # How to run the eval.
  failed_before: { type: list<string>, default: [], description: The eval's failure lines before any change. }
  max_attempts: integer! # How often the agent may try.
  observers: { type: list<PayloadObserver>, default: [], description: "The commands that print a payload, to protect." }
  payload_check: PayloadCheck # What must hold of the payloads after this step.
  corrects_tests: { type: boolean, default: false, description: Whether a service that must change may correct its own tests. }
  output_before: { type: string, default: "", description: The end of the eval's output before any change. }

policy:
  # The manual agent is given the path of a contract with more characters than this, and not its text.
  max_shown_contract: 20000

vars:
  attempt: 0
  files: [] # Those that this attempt changed.
  broken: [] # The services beyond the conflict that it broke.
  reason: "" # Why the last attempt failed.
  output: "" # The eval's, if that was why.
  in_doubt: [] # The edits that still need a review.
  answers: {} # Of the person who reviews, by rule.
  changes: [] # By others, in each repository: one list for each time that they made the eval run again.

schema:
  vars:
    files: list<string>
    broken: list<string>
    in_doubt: list<EditInDoubt>
    answers: outputs<review-change>.answers
    changes: list<outputs<still-measured>.changes>

conditions:
  # A copy of dream-resolve-inline-edit may give no `is_final` or `in_doubt`, so both are read with `.?`.
  worth_another_try: size(templates.open) > 0 && !steps.edit.exists(r, r.outputs.?is_final == true)

templates:
  prompt: { file: ../prompts/conflict-apply.md, params: [repository] }
  repositories: ${{ distinct(['.'] + inputs.services.map(s, s.repository)) }}

  # Where the agent may edit, and where it did.
  open: ${{ inputs.services.filter(s, s.path != '' && s.name in inputs.step.may_change) }}
  closed: ${{ inputs.services.filter(s, s.path != '' && !(s.name in inputs.step.may_change)) }}
  holds: { params: [s, file], value: "${{ s.path == '.' || file.startsWith(s.path + '/') }}" }
  # Folders can nest, and a file belongs to the innermost service.
  keeps:
    params: [closed, file]
    value: >-
      ${{ templates.holds(closed, file)
      && !templates.open.exists(s, templates.holds(s, file) && size(s.path) >= size(closed.path)) }}
  wrong_end: ${{ vars.files.filter(file, templates.closed.exists(s, templates.keeps(s, file))) }}
  untouched: >-
    ${{ templates.open.filter(s, s.name in inputs.step.must_change && !vars.files.exists(file, templates.holds(s, file)))
    .map(s, s.name) }}

  # What observes the payloads.
  observed: ${{ inputs.?payload_check.observers.orValue([]).map(one, one.name) }}
  observing_words: ${{ inputs.observers.map(one, one.command).join(' ').findAll('(?:\\./)?([^\\s\'"`;&|<>()=]+)') }}
  # The inspection follows those commands, and the eval's, to the scripts that they lead to.
  edited_checks: >-
    ${{ flatten(vars.in_doubt.filter(edit, edit.repository == '.' && size(inputs.observers) > 0).map(edit,
    flatten(edit.doubts.filter(doubt, doubt.rule == 'changed_check').map(doubt, doubt.places)))).map(place, place.file) }}
  # Among a service's own files, a script cannot be told from the code that must change, so that goes to review.
  edited_observers: >-
    ${{ vars.files.filter(file, file in templates.observing_words + templates.edited_checks
    && !templates.open.exists(s, templates.holds(s, file))) }}

  # Whom the eval blames. A name counts only as whole words, so "preshipping" does not blame shipping.
  words: { params: [text], text: " ${{ text.lowerAscii().replaceMatches('[^\\\\w\\\\u0080-\\\\uffff-]+', ' ') }} " }
  blames: { params: [lines, s], value: "${{ templates.words(lines.join(' ')).contains(templates.words(s.name)) }}" }
  # Beyond the two in conflict, those that the eval's failures name now and did not before.
  newly_broken: >-
    ${{ inputs.services.slice(2).filter(s, !(s.name in inputs.step.must_change))
    .filter(s, templates.blames(steps.run_eval.outputs.failures, s) && !templates.blames(inputs.failed_before, s))
    .map(s, s.name) }}
  first_failures: ${{ steps.run_eval.outputs.failures.slice(0, 3).join('; ') }}

  report:
    value:
      files: ${{ vars.files }}
      broken: ${{ vars.broken }}
      reason: ${{ vars.reason }}

start: snapshot
states:
  # Each attempt starts here, from the same files.
  snapshot:
    call: dream-resolve-inline-tree
    each: ${{ templates.repositories }}
    in: ${{ item }}
    with: { operation: snapshot }
    set:
      attempt: ${{ vars.attempt + 1 }}
    say: "Attempt ${{ vars.attempt }} of ${{ inputs.max_attempts }}: ${{ inputs.step.goal }}"
    next: edit

  edit:
    call: dream-resolve-inline-edit
    each: ${{ distinct(templates.open.map(s, s.repository)) }}
    until: result.outcome != 'accepted'
    with:
      brain: ${{ inputs.brain }}
      repository: ${{ item }}
      others: ${{ templates.repositories.filter(other, other != item) }}
      prompt: ${{ templates.prompt(item) }}
      eval: ${{ inputs.eval.command }}
      observe: ${{ inputs.observers.map(one, one.command) }}
    set:
      files: ${{ flatten(result.map(r, r.outputs.files)) }}
      in_doubt: ${{ flatten(result.map(r, r.outputs.?in_doubt.orValue([]))) }}
      output: ""
      changes: []
    next:
      rejected:
        when: result.exists(r, r.outcome != 'accepted')
        set:
          reason: The agent's edit was undone. ${{ result.map(r, r.outputs.reason).join('') }}
        to: restore
      fixed_the_wrong_end:
        when: size(templates.wrong_end) > 0
        set:
          reason: >-
            The agent's edit was undone. It changed ${{ templates.wrong_end.slice(0, 3).join(', ') }}, and only
            ${{ inputs.step.may_change.join(', ') }} may change.
        to: restore
      edited_an_observer:
        when: size(templates.edited_observers) > 0
        set:
          reason: >-
            The agent's edit was undone. It changed ${{ templates.edited_observers.join(', ') }}, by which it is checked.
            Change what the service sends.
        to: restore
      left_a_service_out:
        when: size(templates.untouched) > 0
        set:
          reason: The agent's edit was undone. It changed nothing in ${{ templates.untouched.join(', ') }}, which must change.
        to: restore
      accepted: { to: excuse_tests }

  excuse_tests:
    if: inputs.corrects_tests && size(vars.in_doubt) > 0
    call: dream-resolve-inline-own-tests
    with:
      edits: ${{ vars.in_doubt }}
      services: ${{ templates.open.filter(s, s.name in inputs.step.must_change) }}
      files: ${{ vars.files }}
      observed: ${{ templates.observed }}
      observing_words: ${{ templates.observing_words }}
      output_before: ${{ inputs.output_before }}
    set:
      in_doubt: ${{ result.outputs.in_doubt }}
    next: note_files

  note_files:
    call: dream-resolve-inline-tree
    each: ${{ templates.repositories }}
    in: ${{ item }}
    with: { operation: snapshot }
    next: run_eval

  run_eval:
    call: dream-resolve-inline-eval
    with: ${{ inputs.eval }}
    next:
      worth_a_review: { when: result.outcome == 'passed' && size(vars.in_doubt) > 0, to: review }
      passed:
        when: result.outcome == 'passed'
        set: { reason: "" }
        say: The eval passes.
        to: confirm
      third_service_broken:
        when: size(templates.newly_broken) > 0
        set:
          broken: ${{ templates.newly_broken }}
          reason: The resolution broke ${{ templates.newly_broken.join(', ') }} (${{ templates.first_failures }}).
        to: restore
      still_failing:
        set:
          output: ${{ result.outputs.output }}
          reason: >-
            The eval still fails:
            it ${{ result.outputs.ending }}${{ if size(result.outputs.failures) > 0 }} (${{ templates.first_failures }})${{ end }}.
        to: restore

  # The files may change while a person thinks, so an approved change is evaluated again.
  review:
    call: review-change
    in: ${{ vars.in_doubt[0].repository }}
    with:
      edit: ${{ vars.in_doubt[0] }}
      answers: ${{ vars.answers }}
      gain: >-
        With it, the eval passes.${{ if size(templates.observed) > 0 }}
        The payloads conform too, which proves nothing if it changed how they are observed.${{ end }}
    set:
      answers: ${{ result.outputs.answers }}
      in_doubt: ${{ vars.in_doubt.slice(1) }}
    next:
      more_to_review: { when: result.outcome == 'approved' && size(vars.in_doubt) > 0, to: review }
      approved: { when: result.outcome == 'approved', to: note_files }
      not_approved:
        set:
          reason: The agent's edit was undone. ${{ result.outputs.reason }}
        to: restore

  # A pass counts only for the files that were evaluated, and someone may have saved one meanwhile.
  confirm:
    call: still-measured
    each: ${{ indices(templates.repositories) }}
    in: ${{ templates.repositories[item] }}
    with:
      since: ${{ steps.?note_files.orValue(steps.snapshot)[item].outputs.snapshot }}
      earlier: ${{ vars.changes[?item] }}
    set:
      changes: ${{ result.map(r, r.outputs.changes) }}
    next:
      holds: { when: "result.all(r, r.outcome == 'same')", to: passed }
      outdated: { when: "result.all(r, r.outcome != 'unverified')", to: note_files }
      never_settles:
        set:
          reason: ${{ result.filter(r, r.outcome == 'unverified')[0].message }}
        to: restore

  restore:
    call: dream-resolve-inline-tree
    each: ${{ indices(templates.repositories) }}
    in: ${{ templates.repositories[item] }}
    with:
      operation: restore
      snapshot: ${{ steps.snapshot[item].outputs.snapshot }}
    set: { files: [] }
    next:
      needs_a_wider_view: { when: size(vars.broken) > 0, to: failed }
      again:
        when: vars.attempt < inputs.max_attempts && conditions.worth_another_try
        say: ${{ vars.reason }}
        to: snapshot
      spent: { to: failed }

  passed:
    outcome: passed
    outputs: ${{ templates.report }}

  failed:
    outcome: failed
    exit: 1
    outputs: ${{ templates.report }}

# On every way to the eval, also on one that an override adds.
before:
  run_eval:
    - name: observe_again
      if: size(templates.observed) > 0
      call: dream-resolve-inline-recheck
      with:
        brain: ${{ inputs.brain }}
        check: ${{ inputs.?payload_check }}
      next:
        not_conforming:
          when: result.outcome != 'conforming'
          set:
            reason: ${{ result.outputs.reason }}
          to: restore
        conforming: {}

invariants:
  each-step-passes-eval-alone: { before: passed, require: run_eval.passed, since: agent.edit }
  doubts-are-settled: { before: passed, assert: size(vars.in_doubt) == 0 }
  only-inspected-edits-are-evaluated: { before: run_eval, require: edit.accepted, since: agent.edit }
