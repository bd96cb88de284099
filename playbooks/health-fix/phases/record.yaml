# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  # Edits that stayed though they fixed nothing are no part of the fix.
  give_up:
    do: git.restore
    with:
      snapshot: ${{ vars.best_snapshot }}
    set:
      now: ${{ vars.best }}
    next: settle_install

  settle_install:
    call: sync-installed
    with:
      since: ${{ steps.?give_up.replaced.orValue('') }}
      undone: true
    set: { ladder_left: true, changes: [] }
    say: ${{ result.outputs.?reason.orValue('') }}
    next: learn

  learn:
    call: learn-from-fix
    with:
      errors: ${{ templates.not_among(vars.?before_agent.errors.orValue([]), vars.now.all) }}
      attempts: ${{ vars.attempts }}
      since: ${{ vars.?before_agent.snapshot.orValue('') }}
      files: ${{ vars.edited }}
      unsolved: "${{ conditions.green ? templates.recalled_as_unsolved : [] }}"
    on_error: not_learned
    next:
      learned:
        when: result.outcome == 'learned'
        say: Kept this fix for next time, in ${{ result.outputs.path }}
        to: confirm
      nothing_new: { to: confirm }

  not_learned:
    say: The fix could not be kept for next time. ${{ error.message }}
    next: confirm

  # A verdict belongs to the files that were measured. If someone else has changed them since, they are measured anew.
  confirm:
    call: still-measured
    with:
      since: ${{ vars.measured }}
      earlier: ${{ vars.changes }}
    set:
      changes: ${{ result.outputs.changes }}
    next:
      holds: { when: result.outcome == 'same', to: update_blockers }
      outdated: { when: result.outcome == 'changed', to: note_anew }
      never_settles: { set: { verified: false }, append: { notes: "${{ result.message }}" }, to: update_blockers }

  note_anew:
    do: git.snapshot
    with: { identify: true }
    next: measure_anew

  measure_anew:
    call: measure-errors
    with:
      sources: ${{ vars.now.sources }}
      plan: ${{ vars.now.plan }}
      scope: ${{ inputs.scope }}
      wanted: ${{ templates.wanted }}
      ignore: ${{ templates.ignore(vars.now.errors.filter(d, !(d.fingerprint in vars.now.in_the_way))) }}
    set:
      now: ${{ templates.measurement(result.outputs) }}
      best: ${{ templates.measurement(result.outputs) }}
      best_snapshot: ${{ steps.note_anew.id }}
      best_tree: ${{ steps.note_anew.tree }}
      measured: ${{ steps.note_anew.id }}
    on_error:
      set: { verified: false }
      append:
        notes: The checks do not run on the files as they now are. ${{ error.message }}
      to: update_blockers
    next:
      winding_up: { when: vars.ladder_left, to: confirm }
      green: { when: conditions.green, to: settle_install }
      work_to_do: { to: count_stalls }

  # It also closes the blockers of earlier runs whose errors are gone.
  update_blockers:
    call: file-blockers
    with:
      errors: ${{ vars.now.errors }}
      present: ${{ vars.now.all }}
      sources: ${{ vars.now.sources }}
      complete: >-
        ${{ vars.verified && size(vars.now.hiding) == 0 && vars.now.unchecked == 0
            && vars.now.old.all(d, d.kind in ['finding', 'test']) }}
      # What only lacked a permission may be the right fix in a later run.
      approaches: ${{ templates.approaches.filter(one, !(one in vars.unpermitted)).slice(-40) }}
      research: ${{ vars.research.slice(-6) }}
      next_steps: ${{ vars.assessment }}
    set:
      blockers: ${{ result.outputs.ids }}
    say:
      if: size(result.outputs.closed) > 0
      text: Closed ${{ plural(size(result.outputs.closed), 'blocker') }}.
    on_error: blockers_not_filed
    next:
      filed:
        when: size(vars.blockers) > 0
        set:
          notes: >-
            ${{ ['Filed ' + plural(size(vars.blockers), 'blocker') + ':' + templates.some_of(result.outputs.locations)]
                + vars.notes }}
        to: decide_commit
      none_to_file: { to: decide_commit }

  blockers_not_filed:
    set:
      notes: ${{ ['The blockers could not be brought up to date. ' + error.message] + vars.notes }}
    next: decide_commit

vars:
  ladder_left: false
  changes: [] # The files that others changed, a list for each time that they put the measurement out of date.
  verified: true # The measurement is of the files as they are.
  blockers: [] # Their ids.

schema:
  vars: { changes: list<list<string>>, blockers: list<string> }

templates:
  recalled_as_unsolved: ${{ vars.?recalled.skills.orValue([]).map(s, s.kind == 'unsolved' && s.score == 1, s.path) }}
