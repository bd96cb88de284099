# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: read-signals
format: 1
internal: true
description: Reads the attempts so far for signs of a wrong approach, and turns each into advice for the next prompt.

inputs:
  attempts: list<Attempt>! # Oldest first.
  errors: list<Diagnostic>! # The errors that remain.
  stalled: boolean! # Whether the run has stalled.
  thrash_edits: integer! # So many edits of one file are THRASH.
  same_error_attempts: integer! # So many fruitless attempts at one error are SAME ERROR.
  loop_window: integer! # How many of the latest tool calls are searched for a LOOP.

schema:
  vars: { signals: list<Signal> }
  outputs: { signals: list<Signal>! }

vars:
  signals: []

templates:
  last: ${{ inputs.attempts[size(inputs.attempts) - 1] }}
  calls: ${{ inputs.attempts.map(a, a.calls).flatten().slice(-inputs.loop_window) }}
  # Each run of three calls that comes again after it has ended.
  repeats: >-
    ${{ cel.bind(calls, templates.calls, calls.indices().filter(i,
        calls.indices().exists(j, j >= i + 3 && j + 3 <= size(calls) && calls.slice(i, i + 3) == calls.slice(j, j + 3)))) }}
  thrashed: >-
    ${{ cel.bind(edits, inputs.attempts.map(a, a.files).flatten().countBy(file, file),
        edits.filter(file, edits[file] >= inputs.thrash_edits)) }}
  stubborn: >-
    ${{ cel.bind(tries, inputs.attempts.map(a, a.setback != '', a.sent).flatten().countBy(print, print),
        inputs.errors.filter(d, tries[?d.fingerprint].orValue(0) >= inputs.same_error_attempts)) }}
  with: { params: [name, advice], text: "${{ vars.signals + [{'name': name, 'advice': advice}] }}" }

  # ── The advice ──
  after_progress: The last attempt reduced the errors. Carry on in the same way.
  why_undone: ${{ if templates.last.?refused == true }}REJECTED${{ else }}REGRESSING${{ end }}
  after_undoing: The last attempt ${{ templates.last.setback }} None of its edits are in the files. Take a different approach.
  when_stalled: Several rounds in a row have fixed nothing. Try a fundamentally different strategy from those listed below.
  when_looping: >-
    You are repeating the same three steps
    (${{ templates.calls.slice(templates.repeats[0]).slice(0, 3).join(', ').truncate(300) }}).
    Stop this approach, and use a completely different strategy.
  when_thrashing: >-
    ${{ templates.thrashed.slice(0, 5).join(', ') }} has been edited again and again.
    Before you edit it once more, read the entire file from top to bottom and trace the full execution path.
    The fault is in the flow of the logic, and not in the line being edited.
    Check array indices, capture group numbers, variable names, and what is handed between functions.
  when_misled: >-
    ${{ plural(size(templates.stubborn), 'error') }} outlasted ${{ inputs.same_error_attempts }} or more attempts,
    such as "${{ templates.stubborn[0].message.split('\n')[0].truncate(200) }}".
    Take the message to be misleading: the cause is somewhere other than where it points.
    Stop editing there, and trace the full code path from input to output.

start: last_attempt
states:
  last_attempt:
    next:
      first: { when: size(inputs.attempts) == 0, to: read }
      progress:
        when: templates.last.setback == ''
        set:
          signals: ${{ templates.with('PROGRESS', templates.after_progress) }}
        to: thrash
      regressing:
        when: templates.last.undone
        set:
          signals: ${{ templates.with(templates.why_undone, templates.after_undoing) }}
        to: stall
      flat: { to: stall }

  stall:
    next:
      stalled:
        when: inputs.stalled
        set:
          signals: ${{ templates.with('STALLED', templates.when_stalled) }}
        to: loop
      not_yet: { to: loop }

  loop:
    next:
      looping:
        when: size(templates.repeats) > 0
        set:
          signals: ${{ templates.with('LOOP', templates.when_looping) }}
        to: thrash
      varied: { to: thrash }

  thrash:
    next:
      thrashing:
        when: size(templates.thrashed) > 0
        set:
          signals: ${{ templates.with('THRASH', templates.when_thrashing) }}
        to: same_error
      spread_out: { to: same_error }

  same_error:
    next:
      misleading:
        when: size(templates.stubborn) > 0
        set:
          signals: ${{ templates.with('SAME ERROR', templates.when_misled) }}
        to: read
      changing: { to: read }

  read:
    outcome: read
    outputs:
      signals: ${{ vars.signals }}
