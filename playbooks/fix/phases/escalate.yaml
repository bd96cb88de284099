# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  advice: "" # What the person might do.

templates:
  escalation: { file: ../prompts/fix-escalation.txt }
  recurring: ${{ templates.errors_met.filter(e, e.attempts >= policy.recurring_after).sortBy(e, -e.attempts).slice(0, 5) }}
  errors_met: >-
    ${{ vars.failed.indices().map(i, vars.failed[i].errors.map(text, {'during': i, 'error': text})).flatten()
        .groupBy(met, templates.error_key(met.error)).values()
        .map(same, {'error': same.slice(-1)[0].error, 'attempts': size(same.map(met, met.during).distinct())}) }}
  # An error is the same one though its line or a duration differs.
  error_key:
    params: [text]
    text: ${{ templates.first_line(text).replaceMatches(r'(?<=:)\d+|\b[\d.]+ ?m?s\b', '') }}
  # Where the latest edit that awaits a review is.
  set_aside: ${{ vars.failed.map(a, a.?set_aside.orValue('')).filter(note, note != '').slice(-1).join() }}

states:
  stop_early:
    set:
      reason: The run was told to finish before any attempt had passed
      advice: ${{ vars.failed.slice(-1)[?0].prevention.orValue('Take the fix up again.') }}
    next: mark_escalated

  mark_escalated:
    do: harness.save_fix
    with:
      id: ${{ vars.id }}
      fields: { status: escalated, updatedAt: "${{ run.now }}" }
    next: escalate_loop

  escalate_loop:
    do: harness.save_loop
    with:
      fields:
        status: escalated
        attempt: ${{ vars.attempt }}
        escalationRequested: true
        escalationReason: ${{ vars.reason }}
        escalatedAt: ${{ run.now }}
    next: escalated
