# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: keep-good-part
format: 1
internal: true
description: >-
  Finds the hunks of an undone change that help and do no harm, by halving it, and leaves them in the files. Each trial
  is inspected and measured.

inputs:
  since: string! # The snapshot from before the change, which the files are at.
  until: string! # A snapshot with the whole change.
  before: Measurement! # At `since`.
  refused: { type: list<Place>, default: [], description: What must stay out. }
  caused: { type: list<Harm>, default: [], description: What the whole change broke. }
  may_be_harmless: { type: boolean, default: false, description: The whole change gets a trial too. }
  trials: integer! # The most measurements to spend.
  scope: { enum: [blocking-only, all], required: true, description: For measure-errors. }
  wanted: list<Diagnostic> # The same.
  checks: list<string>! # For inspected-edit.
  protects: { type: list<string>, default: [], description: The same. }
  branch: BranchToMend # The same.
  inspection: map<any>! # Its policy.
  keeps_doubts: { type: boolean, default: false, description: "Hunks that need review may be kept, for the caller to settle." }
  answers: { type: ReviewAnswers, default: {}, description: What a person has said so far. }

types:
  # Hunks among which is the one that `caused` some harm.
  Suspects: { hunks: list<Hunk>, caused: list<Harm> }
  # Hunks to try. If they are half of a harmful group, the `rest` is its other half.
  Trial: { hunks: list<Hunk>, rest: list<Hunk>, caused: list<Harm> }

schema:
  vars:
    queue: list<Trial>
    trial: Trial
    suspects: Suspects
    kept: list<Hunk>
    idle: list<Hunk>
    dropped: list<Suspects>
    review: GoodPart.review
    best: Measurement
  outputs: GoodPart

vars:
  queue: []
  trial: null # The one under way.
  trials: 0
  suspects: null # Those to halve next.
  kept: []
  idle: [] # Hunks that neither help nor harm. One that helps may need them, as a call needs its import.
  dropped: []
  review: { doubts: [], on_review: "" } # What the inspection made of those kept.
  best: ${{ inputs.before }}
  best_snapshot: ${{ inputs.since }}

conditions:
  # Otherwise the change is known to do harm.
  unmeasured: inputs.may_be_harmless || size(templates.allowed) < size(steps.list.hunks)

templates:
  holds:
    params: [hunk, place]
    text: >-
      ${{ hunk.file == place.file
          && (place.line == 0 || hunk.line == 0 || (hunk.line <= place.line && place.line <= hunk.end_line)) }}
  allowed: ${{ steps.list.hunks.filter(hunk, !inputs.refused.exists(place, templates.holds(hunk, place))) }}
  files_of: { params: [list], text: "${{ list.map(one, one.file).distinct() }}" }
  first_half: { params: [list], text: "${{ list.slice(0, int(size(list) / 2)) }}" }
  # Ways to pick the hunks that are more likely to be good, the best first.
  likely_good:
    params: [hunks, caused, blamed, faulty, first_files]
    value:
      - ${{ hunks.filter(hunk, !(hunk.file in blamed)) }} # The files that the harm is not in.
      - ${{ hunks.filter(hunk, hunk.file in faulty) }} # The files that had errors.
      - ${{ hunks.filter(hunk, hunk.file in first_files) }} # Half of the files.
      # The lines that the harm is not on.
      - ${{ hunks.filter(hunk, !caused.exists(place, place.line > 0 && templates.holds(hunk, place))) }}
      - ${{ templates.first_half(hunks) }}
  # By the first of those that divides the hunks.
  likelier_half:
    params: [hunks, caused]
    text: >-
      ${{ templates.likely_good(hunks, caused, templates.files_of(caused), templates.files_of(inputs.before.errors),
            templates.first_half(templates.files_of(hunks)))
          .filter(half, size(half) > 0 && size(half) < size(hunks))[0] }}
  trial_of:
    params: [half]
    value:
      hunks: ${{ half }}
      rest: ${{ cel.bind(ids, half.map(hunk, hunk.id), vars.suspects.hunks.filter(hunk, !(hunk.id in ids))) }}
      caused: ${{ vars.suspects.caused }}
  doubts: ${{ steps.apply.outputs.?doubts.orValue([]).filter(doubt, inputs.answers[?doubt.rule] != true) }}
  objections: >-
    ${{ (steps.apply.outputs.?places.orValue([]) + templates.doubts.map(doubt, doubt.places).flatten())
        .map(place, merge(place, {'text': 'a finding of the inspection'})) }}
  # What was found harmful, what there was no trial left for, and what did nothing.
  left_out: >-
    ${{ vars.dropped + vars.queue.map(trial, {'hunks': trial.hunks + trial.rest, 'caused': trial.caused})
        + [{'hunks': vars.idle, 'caused': []}] }}
  place_of: { params: [hunk], text: "${{ hunk.file }}${{ if hunk.line > 0 }}:${{ hunk.line }}${{ end }}" }
  places_of:
    params: [hunks]
    text: ${{ hunks.slice(0, 4).map(hunk, templates.place_of(hunk)).join(', ') }}${{ if size(hunks) > 4 }} and more${{ end }}
  harm_of:
    params: [caused]
    text: ${{ caused.map(one, one.text.replaceMatches(r'\.$', '')).distinct().slice(0, 3).join('; ') }}
  account:
    params: [hunks, caused]
    text: ${{ templates.places_of(hunks) }}${{ if size(caused) > 0 }} (it caused ${{ templates.harm_of(caused) }})${{ end }}

start: list
states:
  list:
    do: git.hunks
    with:
      whose: own
      since: ${{ inputs.since }}
      until: ${{ inputs.until }}
    next:
      worth_trying_whole:
        when: conditions.unmeasured && size(templates.allowed) > 0
        append:
          queue: { hunks: "${{ templates.allowed }}", rest: [], caused: [] }
        to: choose
      divisible:
        when: "!conditions.unmeasured && size(result.hunks) > 1"
        set:
          suspects: { hunks: "${{ result.hunks }}", caused: "${{ inputs.caused }}" }
        to: narrow_down
      indivisible: { to: none }

  narrow_down:
    next:
      several:
        when: size(vars.suspects.hunks) > 1
        set:
          queue: ${{ [templates.trial_of(templates.likelier_half(vars.suspects.hunks, vars.suspects.caused))] + vars.queue }}
        to: choose
      culprit:
        when: size(vars.suspects.hunks) == 1
        append:
          dropped: ${{ vars.suspects }}
        to: choose
      no_suspect: { to: choose }

  choose:
    next:
      worth_a_trial:
        when: size(vars.queue) > 0 && vars.trials < inputs.trials
        set:
          trial: ${{ vars.queue[0] }}
          queue: ${{ vars.queue.slice(1) }}
        to: start_afresh
      done: { to: settle }

  start_afresh:
    call: go-back
    with:
      snapshot: ${{ inputs.since }}
      is_trial: ${{ vars.trials > 0 }}
    set:
      trials: ${{ vars.trials + 1 }}
    next:
      back: { when: result.outcome == 'back', to: cut }
      stuck: { to: none }

  cut:
    do: git.patch
    with:
      whose: own
      since: ${{ inputs.since }}
      until: ${{ inputs.until }}
      hunks: ${{ (vars.kept + vars.idle + vars.trial.hunks).map(hunk, hunk.id) }}
    next: apply

  apply:
    call: inspected-edit
    with:
      patch: ${{ steps.cut.patch }}
      checks: ${{ inputs.checks }}
      protects: ${{ inputs.protects }}
      branch: ${{ inputs.?branch }}
      caller_reviews: true
    policy: ${{ inputs.inspection }}
    next:
      sound:
        when: result.outcome == 'accepted' && (inputs.keeps_doubts || size(templates.doubts) == 0)
        to: measure
      refused:
        set:
          suspects: { hunks: "${{ vars.trial.hunks }}", caused: "${{ templates.objections }}" }
        to: harmful

  measure:
    call: measure-errors
    with:
      sources: ${{ inputs.before.sources }}
      plan: ${{ inputs.before.?plan }}
      scope: ${{ inputs.scope }}
      wanted: ${{ inputs.?wanted }}
      previous: ${{ vars.best }}
      changed: ${{ templates.files_of(vars.idle + vars.trial.hunks) }}
      hunks: ${{ vars.idle + vars.trial.hunks }}
      with_tests: true
    on_error:
      set:
        suspects:
          hunks: ${{ vars.trial.hunks }}
          caused: [{ file: "", line: 0, text: "${{ error.message }}" }]
      to: harmful
    next:
      did_harm:
        when: >-
          size(result.outputs.?harm.orValue([])) > 0
          || (result.outputs.rank > vars.best.rank && size(result.outputs.?uncovered.orValue([])) == 0)
        set:
          suspects: { hunks: "${{ vars.trial.hunks }}", caused: "${{ result.outputs.?harm.orValue([]) }}" }
        to: harmful
      helped: { when: "result.outputs.rank < vars.best.rank || size(result.outputs.?gone.orValue([])) > 0", to: keep }
      idle:
        append:
          idle: ${{ vars.trial.hunks }}
        to: harmless

  keep:
    do: git.snapshot
    set:
      kept: ${{ vars.kept + vars.idle + vars.trial.hunks }}
      idle: []
      review: { doubts: "${{ templates.doubts }}", on_review: "${{ steps.apply.outputs.?on_review.orValue('') }}" }
      best: ${{ steps.measure.outputs }}
      best_snapshot: ${{ result.id }}
    next: harmless

  # The harm was in the rest of its group, which therefore needs no trial of its own.
  harmless:
    set:
      suspects: { hunks: "${{ vars.trial.rest }}", caused: "${{ vars.trial.caused }}" }
    next: narrow_down

  # The rest of its group may have done no harm, so it gets a trial too.
  harmful:
    if: size(vars.trial.rest) > 0
    set:
      queue: "${{ [{'hunks': vars.trial.rest, 'rest': [], 'caused': []}] + vars.queue }}"
    next: narrow_down

  settle:
    call: go-back
    with:
      snapshot: ${{ vars.best_snapshot }}
      is_trial: ${{ vars.trials > 0 }}
    next:
      some_kept: { when: size(vars.kept) > 0, to: kept }
      nothing_kept: { to: none }

  kept:
    outcome: kept
    outputs:
      snapshot: ${{ vars.best_snapshot }}
      files: ${{ templates.files_of(vars.kept) }}
      rank: ${{ vars.best.rank }}
      dropped: ${{ templates.left_out.map(group, size(group.hunks) > 0, templates.account(group.hunks, group.caused)) }}
      review: ${{ vars.review }}
  none:
    outcome: none
    exit: 1
    outputs:
      snapshot: ${{ inputs.since }}
      files: []
      rank: ${{ inputs.before.rank }}
      dropped: []
      review: ${{ vars.review }}

invariants:
  keep-only-what-was-measured: { before: keep, require: measure.helped, since: git.apply }
  leave-no-trial-behind: { after: apply, require: [settle, start_afresh] }
