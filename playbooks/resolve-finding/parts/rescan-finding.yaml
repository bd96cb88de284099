# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: rescan-finding
format: 1
internal: true
description: After a fix, runs a finding's scanner again. The finding must be gone, and the fix must bring no new one.

inputs:
  scan: FindingScan! # What scan-for-finding gave.
  changed: list<string>! # The files of the fix.

policy:
  # The most diagnostics that are spelled out.
  max_shown: 10

templates:
  names: ${{ inputs.scan.checks.join(', ') }}
  still_there: ${{ steps.measure.diagnostics.filter(one, one.fingerprint in inputs.scan.finding) }}
  brought: ${{ steps.measure.diagnostics.filter(one, one.file in inputs.changed && one.fingerprint in steps.measure.introduced) }}
  listed:
    params: [diagnostics]
    text: |-
      ${{ for one in diagnostics.slice(0, policy.max_shown) }}
        ${{ one.file }}:${{ one.line }} ${{ one.code }} ${{ one.message.split('\n')[0] }}
      ${{ end }}

start: measure
states:
  measure:
    do: check.run
    with:
      sources: ${{ inputs.scan.checks }}
      plan: ${{ inputs.scan.plan }}
      baseline: ${{ inputs.scan.diagnostics }}
      list_tests: false
      timeout: ${{ policyOf('scan-for-finding').timeout }}
    on_error: could_not_run
    next:
      cut_short: { when: "result.checks.exists(check, check.evidence != 'complete')", to: incomplete }
      persists: { when: size(templates.still_there) > 0, to: still_reported }
      brings_more: { when: size(templates.brought) > 0, to: newly_reported }
      clear: { to: passed }

  passed:
    outcome: passed
    say: >-
      ${{ templates.names }} ${{ if size(inputs.scan.finding) > 0 }}no longer reports it, and ${{ end }}reports nothing new
      in the changed files.

  could_not_run: { outcome: failed, exit: 1, say: "${{ templates.names }} ran before the fix, and now cannot: ${{ error.message }}" }
  incomplete:
    outcome: failed
    exit: 1
    say: "${{ templates.names }} no longer finishes. ${{ steps.measure.checks.map(check, check.reason).join(' ').trim() }}"
  still_reported:
    outcome: failed
    exit: 1
    say: "${{ templates.names }} still reports the finding:\n${{ templates.listed(templates.still_there) }}"
  newly_reported:
    outcome: failed
    exit: 1
    say: "${{ templates.names }} reports what it did not before the fix:\n${{ templates.listed(templates.brought) }}"
