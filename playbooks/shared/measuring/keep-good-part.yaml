# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: keep-good-part
format: 1
internal: true
description: >-
  Finds the hunks of an undone change that help and do no harm, by halving it, and leaves them in the files. Each trial
  is inspected and measured.

inputs:
  since: { type: string, required: true, description: "The snapshot from before the change, which the files are at." }
  until: { type: string, required: true, description: A snapshot with the whole change. }
  before: { type: object, required: true, description: What measure-errors gave at `since`. }
  refused: { type: array, default: [], description: "The `file` and `line` of what must stay out. Line 0 is the whole file." }
  caused: { type: array, default: [], description: "What the whole change broke, each with its `file`, `line` and `text`." }
  may_be_harmless: { type: boolean, default: false, description: The whole change gets a trial too. }
  trials: { type: integer, required: true, description: The most measurements to spend. }
  scope: { enum: [blocking-only, all], required: true, description: For measure-errors. }
  wanted: { type: array, description: The same. }
  checks: { type: array, items: { type: string }, required: true, description: For inspected-edit. }
  protects: { type: array, items: { type: string }, default: [], description: The same. }
  inspection: { type: object, required: true, description: Its policy. }
  keeps_doubts: { type: boolean, default: false, description: "Hunks that need review may be kept, for the caller to settle." }
  answers: { type: object, default: {}, description: "What a person has said of each kind of doubt, by rule." }

schema:
  outputs: GoodPart

vars:
  # Groups of hunks to try, each with the `rest` of the harmful group that it was half of.
  queue: []
  trials: 0
  kept: []
  idle: [] # Hunks that neither help nor harm. One that helps may need them, as a call needs its import.
  review: { doubts: [], on_review: "" } # What the inspection made of those kept.
  best: ${{ inputs.before }}
  best_snapshot: ${{ inputs.since }}
  dropped: [] # Groups of hunks, each with what it `caused`.
  caused: ${{ inputs.caused }} # By the latest group that did harm.

templates:
  holds:
    params: [hunk, place]
    text: ${{ hunk.file == place.file && (place.line == 0 || hunk.line == 0 || (hunk.line <= place.line && place.line <= hunk.end_line)) }}
  allowed: ${{ steps.list.hunks.filter(hunk, !inputs.refused.exists(place, templates.holds(hunk, place))) }}
  files_of: { params: [list], text: "${{ list.map(one, one.file).distinct() }}" }
  # The half that is more likely to be good, by the first of these that divides the hunks: the files that the harm is not
  # in, the files that had errors, half of the files, the lines that the harm is not on, half of the hunks.
  likelier_half:
    params: [hunks, caused]
    text: >-
      ${{ cel.bind(blamed, templates.files_of(caused), cel.bind(faulty, templates.files_of(inputs.before.errors),
          cel.bind(files, templates.files_of(hunks), cel.bind(first, files.slice(0, int(size(files) / 2)), [
            hunks.filter(hunk, !(hunk.file in blamed)),
            hunks.filter(hunk, hunk.file in faulty),
            hunks.filter(hunk, hunk.file in first),
            hunks.filter(hunk, !caused.exists(place, place.line > 0 && templates.holds(hunk, place))),
            hunks.slice(0, int(size(hunks) / 2))
          ])))).filter(half, size(half) > 0 && size(half) < size(hunks))[0] }}
  halves:
    params: [hunks, caused]
    text: >-
      ${{ size(hunks) < 2 ? [] : cel.bind(half, templates.likelier_half(hunks, caused), cel.bind(ids, half.map(hunk, hunk.id),
          [{'hunks': half, 'rest': hunks.filter(hunk, !(hunk.id in ids)), 'caused': caused}])) }}
  alone: { params: [hunks, caused], text: "${{ size(hunks) == 0 ? [] : [{'hunks': hunks, 'rest': [], 'caused': caused}] }}" }
  if_single: { params: [hunks, caused], text: "${{ size(hunks) == 1 ? templates.alone(hunks, caused) : [] }}" }
  doubts: ${{ steps.apply.outputs.?doubts.orValue([]).filter(doubt, inputs.answers[?doubt.rule] != true) }}
  trial: ${{ vars.queue[0] }}
  # What is left to try when this trial did the harm, so that the rest of its group may have done none.
  others: ${{ templates.alone(templates.trial.rest, []) + vars.queue.slice(1) }}
  unsettled: >-
    ${{ vars.queue.map(group, merge(group, {'hunks': group.hunks + group.rest})) }}
  place_of: { params: [hunk], text: "${{ hunk.file + (hunk.line > 0 ? ':' + string(hunk.line) : '') }}" }
  account:
    params: [group]
    text: >-
      ${{ group.hunks.slice(0, 4).map(hunk, templates.place_of(hunk)).join(', ') }}${{ size(group.hunks) > 4 ? ' and more' : ''
      }}${{ size(group.caused) == 0 ? '' : ' (it caused ' + group.caused.map(one, one.text.replaceMatches(r'\.$', '')).distinct().slice(0, 3).join('; ') + ')' }}

start: list
states:
  list:
    do: git.hunks
    with:
      whose: own
      since: ${{ inputs.since }}
      until: ${{ inputs.until }}
    set:
      # Without what was refused, the change has not been measured yet. Otherwise it is known to do harm.
      queue: >-
        ${{ inputs.may_be_harmless || size(templates.allowed) < size(result.hunks)
        ? templates.alone(templates.allowed, []) : templates.halves(result.hunks, inputs.caused) }}
    next:
      divisible: { when: size(vars.queue) > 0, to: choose }
      indivisible: { to: none }

  choose:
    next:
      worth_a_trial: { when: size(vars.queue) > 0 && vars.trials < inputs.trials, to: start_afresh }
      done: { to: settle }

  start_afresh:
    call: go-back
    with:
      snapshot: ${{ inputs.since }}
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
      hunks: ${{ (vars.kept + vars.idle + templates.trial.hunks).map(hunk, hunk.id) }}
    next: apply

  apply:
    call: inspected-edit
    with:
      patch: ${{ steps.cut.patch }}
      checks: ${{ inputs.checks }}
      protects: ${{ inputs.protects }}
      caller_reviews: true
    policy: ${{ inputs.inspection }}
    next:
      sound:
        when: result.outcome == 'accepted' && (inputs.keeps_doubts || size(templates.doubts) == 0)
        to: measure
      refused:
        set:
          caused: >-
            ${{ (result.outputs.?places.orValue([]) + templates.doubts.map(doubt, doubt.places).flatten())
                .map(place, merge(place, {'text': 'a finding of the inspection'})) }}
        to: harmful

  measure:
    call: measure-errors
    with:
      sources: ${{ inputs.before.sources }}
      plan: ${{ inputs.before.?plan }}
      scope: ${{ inputs.scope }}
      wanted: ${{ inputs.?wanted }}
      previous: ${{ vars.best }}
      changed: ${{ templates.files_of(vars.idle + templates.trial.hunks) }}
      hunks: ${{ vars.idle + templates.trial.hunks }}
      with_tests: true
    on_error: unmeasurable
    next:
      did_harm:
        when: size(result.outputs.?harm.orValue([])) > 0 || result.outputs.rank > vars.best.rank && size(result.outputs.?uncovered.orValue([])) == 0
        set:
          caused: ${{ result.outputs.?harm.orValue([]) }}
        to: harmful
      helped: { when: "result.outputs.rank < vars.best.rank || size(result.outputs.?gone.orValue([])) > 0", to: keep }
      idle:
        set:
          idle: ${{ vars.idle + templates.trial.hunks }}
          dropped: ${{ vars.dropped + templates.if_single(templates.trial.rest, templates.trial.caused) }}
          queue: ${{ templates.halves(templates.trial.rest, templates.trial.caused) + vars.queue.slice(1) }}
        to: choose

  unmeasurable:
    set:
      caused: [{ file: "", line: 0, text: "${{ error.message }}" }]
    next: harmful

  harmful:
    set:
      dropped: ${{ vars.dropped + templates.if_single(templates.trial.hunks, vars.caused) }}
      queue: ${{ templates.halves(templates.trial.hunks, vars.caused) + templates.others }}
    next: choose

  # The harm was in the rest of its group, which therefore needs no trial of its own.
  keep:
    do: git.snapshot
    set:
      kept: ${{ vars.kept + vars.idle + templates.trial.hunks }}
      idle: []
      review: { doubts: "${{ templates.doubts }}", on_review: "${{ steps.apply.outputs.?on_review.orValue('') }}" }
      best: ${{ steps.measure.outputs }}
      best_snapshot: ${{ result.id }}
      dropped: ${{ vars.dropped + templates.if_single(templates.trial.rest, templates.trial.caused) }}
      queue: ${{ templates.halves(templates.trial.rest, templates.trial.caused) + vars.queue.slice(1) }}
    next: choose

  settle:
    call: go-back
    with:
      snapshot: ${{ vars.best_snapshot }}
    next:
      some_kept: { when: size(vars.kept) > 0, to: kept }
      nothing_kept: { to: none }

  kept:
    outcome: kept
    outputs:
      snapshot: ${{ vars.best_snapshot }}
      files: ${{ templates.files_of(vars.kept) }}
      rank: ${{ vars.best.rank }}
      dropped: ${{ (vars.dropped + templates.unsettled + templates.alone(vars.idle, [])).map(group, templates.account(group)) }}
      review: ${{ vars.review }}
  none:
    outcome: none
    exit: 1
    outputs: { snapshot: "${{ inputs.since }}", files: [], rank: "${{ inputs.before.rank }}", dropped: [], review: "${{ vars.review }}" }

invariants:
  keep-only-what-was-measured: { before: keep, require: measure.helped, since: git.apply }
  leave-no-trial-behind: { after: apply, require: [settle, start_afresh] }
