# yaml-language-server: $schema=../../../../schemas/phase.schema.json
schema:
  vars: { old: map<integer> }

vars:
  old: {} # As keys, the fingerprints of the diagnostics that the base has too.

templates:
  # What has once counted goes on counting, so mending its old twin is no fix.
  counted: >-
    ${{ cel.bind(old, inputs.?previous.?in_base.orValue({}),
        (vars.ignore.counted + inputs.?previous.?all.orValue([]).map(d, !(d.fingerprint in old), d.fingerprint))
          .countBy(print, print)) }}
  old: ${{ templates.asked_for.filter(d, d.fingerprint in vars.old) }}

  # ── Whether a change caused an error that the base has, or only brought it to light ──
  hid_others:
    params: [d]
    text: >-
      ${{ d.kind in policy.hiding_kinds || glob(d.code, policyOf('account-for-change').?masking_codes.orValue([]))
          || d.message.matches(policyOf('account-for-change').?masking_messages.orValue('$^'))
          || steps.run_checks.jobs.exists(job, job.source == d.source && job.tool == '') }}
  # The errors that have gone since the last measurement, and behind which a check saw less.
  unblocked: >-
    ${{ cel.bind(left, steps.run_checks.diagnostics.countBy(d, d.fingerprint),
        inputs.?previous.?all.orValue([]).filter(d, !(d.fingerprint in left) && templates.hid_others(d))) }}
  was_hidden:
    params: [d, unblocked]
    text: >-
      ${{ (templates.unchecked < inputs.previous.?unchecked.orValue(0) || unblocked.exists(one, one.source == d.source))
          && (d.kind == 'test' || unblocked.exists(one, one.file == d.file)
            || !inputs.hunks.exists(hunk, hunk.file == d.file && hunk.line <= d.line && d.line <= hunk.end_line)) }}
  newly_old:
    params: [matched]
    text: >-
      ${{ cel.bind(unblocked, templates.unblocked, steps.run_checks.diagnostics
          .filter(d, d.fingerprint in matched && (!has(inputs.previous) || templates.was_hidden(d, unblocked)))
          .countBy(d, d.fingerprint)) }}

  # ── What old errors keep from being checked ──
  blind_spot:
    params: [d]
    text: |-
      ${{ if d.kind == 'unreadable' }}
      It fails in the base too, and fixbook cannot read whether more is wrong now.
      ${{ else if d.class == 'environment' }}
      As in the base, it lacks something in the environment.
      ${{ else if d.kind == 'collection' || (d.kind == 'syntax' && d.tool in vars.ignore.single_file_tools) }}
      As in the base, it cannot load ${{ d.file }}.
      ${{ else if d.kind in policy.hiding_kinds }}
      An old ${{ d.kind }} error${{ if d.file != '' }} in ${{ d.file }}${{ end }} may hide new errors.
      ${{ else if d.class == 'blocking' && steps.run_checks.jobs.exists(job, job.source == d.source && job.tool == '') }}
      It fails in the base too, and may have stopped at an old error.
      ${{ end }}
  behind_old_errors: >-
    ${{ steps.classify.map(d, d.fingerprint in vars.old, {'what': d.source, 'why': templates.blind_spot(d)})
        .filter(one, one.why != '').distinct() }}

states:
  match_base:
    if: vars.ignore.?base != null
    do: check.compare
    with:
      before: ${{ vars.ignore.base.diagnostics }}
      after: ${{ cel.bind(counted, templates.counted, steps.run_checks.diagnostics.filter(d, !(d.fingerprint in counted))) }}
      renames: ${{ vars.ignore.base.renames }}
      since: ${{ vars.ignore.base.snapshot }}
      lenient: true
    set:
      old: ${{ merge(inputs.?previous.?in_base.orValue({}), templates.newly_old(result.?old.orValue([]).countBy(print, print))) }}
    next: classify
