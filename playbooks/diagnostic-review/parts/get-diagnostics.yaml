# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: get-diagnostics
format: 1
internal: true
description: >-
  Gives what ruff and the type checker (ty, mypy or pyright) find in the Python project, errors first and without the
  suppressed noise, each finding with the code around it and a suggested fix. It changes nothing.

# The review that it calls can write, though never as it is called here.
lock: on_write

inputs:
  pass: { type: string, enum: [all, lint, typecheck], default: all, description: Which checkers to run. }
  path: { type: list<string>, default: [], description: Check only these files or folders. }
  new_only: { type: boolean, default: false, description: Leave out what is in the baseline. }
  limit: { type: integer, minimum: 0, default: 50, description: The most findings to give. The totals count them all. }

policy:
  # The most characters of source to give in all, since a chat agent's context is small. Later findings go without.
  max_source: 30000

schema:
  outputs: { type: TriageBlock, properties: { omitted: integer } }

templates:
  given: >-
    ${{ steps.review.outputs.findings
    .sortBy(f, {'error': 0, 'warning': 1, 'info': 2, 'hint': 3}[f.severity]).slice(0, inputs.limit) }}
  source_size: { params: [f], text: "${{ size(f.scope.source.orValue('')) }}" }
  without_source: { params: [f], text: "${{ merge(f, {'scope': merge(f.scope, {'source': null})}) }}" }
  # One source that is too long by itself does not use up the others' room.
  fits:
    params: [sizes, i]
    text: ${{ max(sizes[i], sum(sizes.slice(0, i + 1).filter(n, n <= policy.max_source))) <= policy.max_source }}
  within_budget: >-
    ${{ cel.bind(given, templates.given, cel.bind(sizes, given.map(f, templates.source_size(f)),
    given.indices().map(i, templates.fits(sizes, i) ? given[i] : templates.without_source(given[i])))) }}
  omitted: ${{ max(size(steps.review.outputs.findings) - inputs.limit, 0) }}

start: review
states:
  review:
    call: diagnostic-review
    with:
      pass: ${{ inputs.pass }}
      path: ${{ inputs.path }}
      new_only: ${{ inputs.new_only }}
      dispatch: false
    next:
      no_errors: { when: result.outcome == 'pass', to: no_errors }
      errors_remain: { when: result.outcome == 'fail', to: errors_remain }
      files_skipped: { when: result.outcome == 'incomplete', to: incomplete }
      not_checked: { to: could_not_check }

  no_errors: &reported
    outcome: pass
    say: >-
      ${{ plural(steps.review.outputs.totals.error, 'error') }} among
      ${{ plural(size(steps.review.outputs.findings), 'finding') }}.
      ${{ for one in steps.review.outputs.?skipped.orValue([]) }}${{ one.file }} was not checked. ${{ end }}${{
      if templates.omitted > 0 }}Narrow the path, or raise the limit, for the last ${{ templates.omitted }}.${{ end }}
    outputs: "${{ merge(steps.review.outputs, {'findings': templates.within_budget, 'omitted': templates.omitted}) }}"
  errors_remain: { <<: *reported, outcome: fail, exit: 1 }
  incomplete: { <<: *reported, outcome: incomplete, exit: 1 }
  could_not_check:
    outcome: error
    say: ${{ steps.review.message }}
