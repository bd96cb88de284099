# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: scan-for-finding
format: 1
internal: true
description: Before a fix, runs the project's checks that are a finding's scanner, and picks the finding out of what they say.

inputs:
  finding: ReviewFinding! # One that was imported from a scanner.

policy:
  # The check that runs a scanner, by the scanner's name, where the check is called something else: { semgrep: security }
  checks: {}
  # The time allowed to each job.
  timeout: 10m

vars:
  scan: { checks: [], plan: null, diagnostics: [], finding: [], note: "" }

schema:
  policy: { checks: map<string> }
  vars: { scan: FindingScan }
  outputs: { scan: FindingScan! }

templates:
  scanner: ${{ inputs.finding.?scanner.orValue('') }}
  # The name comes from a report, so it only ever chooses among the project's own checks.
  its_checks: >-
    ${{ steps.choose.outputs.?sources.orValue([]).filter(name,
    name == policy.checks[?templates.scanner].orValue(templates.scanner) || name in templates.calling_it) }}
  calling_it: >-
    ${{ steps.choose.outputs.?plan.?jobs.orValue([])
    .map(job, job.tool == templates.scanner || (job.tool == '' && templates.scanner in job.command.split(' ')), job.source) }}
  with: { params: [fields], value: "${{ merge(vars.scan, fields) }}" }
  unusable: { params: [why], value: "${{ templates.with({'note': templates.scanner + ' was not run again: ' + why}) }}" }

start: choose
states:
  choose:
    call: choose-checks
    with: { discover: true }
    next:
      not_a_check:
        when: size(templates.its_checks) == 0
        set:
          scan: ${{ templates.unusable("it is not one of the project's checks.") }}
        to: scanned
      a_check: { to: measure }

  measure:
    do: check.run
    with:
      sources: ${{ templates.its_checks }}
      plan: ${{ steps.choose.outputs.?plan }}
      list_tests: false
      timeout: ${{ policy.timeout }}
    on_error:
      set:
        scan: ${{ templates.unusable(error.message) }}
      to: scanned
    next:
      cut_short:
        when: result.checks.exists(check, check.evidence != 'complete')
        set:
          scan: ${{ templates.unusable('it did not finish before the fix. ' + result.checks.map(check, check.reason).join(' ').trim()) }}
        to: scanned
      complete:
        set:
          scan: >-
            ${{ templates.with({'checks': templates.its_checks, 'plan': steps.choose.outputs.?plan, 'diagnostics': result.diagnostics}) }}
        to: recognise

  recognise:
    do: findings.recognise
    with:
      fingerprint: ${{ inputs.finding.?fingerprint.orValue('') }}
      diagnostics: ${{ vars.scan.diagnostics.filter(one, one.file == inputs.finding.path) }}
    next:
      # Its rule may be off in the project's own config, or the finding may have been fixed.
      not_reported:
        when: size(result.fingerprints) == 0
        set:
          scan: "${{ templates.with({'note': 'As the project runs it, ' + templates.scanner + ' did not report this finding before the fix.'}) }}"
        to: scanned
      reported:
        set:
          scan: "${{ templates.with({'finding': result.fingerprints}) }}"
        to: scanned

  scanned:
    outcome: scanned
    say: ${{ vars.scan.note }}
    outputs:
      scan: ${{ vars.scan }}
