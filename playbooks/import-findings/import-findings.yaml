# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: import-findings
format: 1
description: Turns a scanner's SARIF, or a pull request's unresolved review threads, into findings for resolve-finding.

inputs:
  file: { type: string, minLength: 1, positional: true, description: "A SARIF report, as CodeQL, Semgrep and ruff write." }
  pull_request: { type: integer, minimum: 1, description: "The number of a pull request on GitHub, in place of a file." }
  repository: { type: string, minLength: 1, description: "With --pull-request: owner/name. The default is the remote's." }

policy:
  # Where the findings go. Empty is the file that resolve-finding reads.
  findings_file: ""
  # Other tools write a findings.json too. One is merged into only if its entries have an `id`, and one of these.
  review_fields: [in_scope, reviewer]
  # Globs of the paths whose findings are imported as out of scope.
  out_of_scope_paths: ["**/{node_modules,vendor,third_party,site-packages}/**"]
  # The most characters of a title.
  max_title: 120

vars:
  findings: [] # As the file is to have them.
  origin: "" # The report or the pull request.
  complete: true # Whether they are all that it has.

schema:
  policy: { findings_file: string, out_of_scope_paths: list<string> }
  vars: { findings: list<map<any>> }
  outputs: { file: string, added: integer, updated: integer, gone: integer, in_scope: list<string>, next: string? }

start: choose_source
phases:
  report:
    description: Read a scanner's report, and give each result a priority and a scope.
    file: phases/report.yaml

  review:
    description: Read a pull request's unresolved threads, and put those of trusted reviewers in scope.
    file: phases/review.yaml

states:
  choose_source:
    next:
      unclear: { when: has(inputs.file) == has(inputs.pull_request), to: no_source }
      report: { when: has(inputs.file), to: read_report }
      review: { to: read_threads }

  merge:
    do: findings.merge
    with:
      file: ${{ templates.file }}
      findings: ${{ vars.findings }}
      origin: ${{ vars.origin }}
      complete: ${{ vars.complete }}
    next:
      another_tools_file: { when: result.exists && !conditions.is_a_review, to: refused }
      nothing_to_write: { when: size(vars.findings) + result.gone == 0, to: imported }
      merged: { to: write }

  write:
    do: file.write
    with:
      path: ${{ templates.file }}
      format: json
      data: ${{ steps.merge.data }}
    next: imported

  imported:
    outcome: imported
    say: ${{ templates.summary }}
    outputs:
      file: ${{ templates.file }}
      added: ${{ steps.merge.added }}
      updated: ${{ steps.merge.updated }}
      gone: ${{ steps.merge.gone }}
      in_scope: ${{ steps.merge.in_scope }}
      next: ${{ [templates.fanout].filter(command, conditions.has_work)[?0] }}

  refused:
    outcome: refused
    exit: 1
    say: |-
      Nothing was imported: ${{ templates.file }} exists, and does not hold the findings of a review.
      Another tool may use the same name. Move it away, or name another file with --set findings_file=<path>.

  no_source: { outcome: error, say: "Give either a SARIF file or --pull-request N. See `fixbook run import-findings --help`." }

conditions:
  # An empty list says nothing of whose it is, so then the file must hold nothing else.
  is_a_review: >-
    (steps.merge.total == 0 && size(steps.merge.other_keys) == 0)
    || ('id' in steps.merge.fields && steps.merge.fields.exists(field, field in policy.review_fields))
  has_work: size(steps.merge.in_scope) > 0
  is_elsewhere: templates.file != policyOf('resolve-finding').findings_file

templates:
  file: ${{ if policy.findings_file != '' }}${{ policy.findings_file }}${{ else }}${{ policyOf('resolve-finding').findings_file }}${{ end }}
  title: { params: [text], text: "${{ truncate(trim(text.split('\\n')[0]), policy.max_title) }}" }
  location:
    params: [one]
    value: "${{ merge([{'path': one.path}] + [{'line_start': one.line_start, 'line_end': one.line_end}].filter(lines, one.line_start > 0)) }}"
  can_be_fixed_here: { params: [one], value: "${{ one.exists && !glob(one.path, policy.out_of_scope_paths) }}" }

  setting: ${{ if conditions.is_elsewhere }} --set ${{ shellWord('findings_file=' + templates.file) }}${{ end }}
  fanout: >-
    fixbook fanout resolve-finding --items ${{ shellWord(templates.file) }}${{ templates.setting }}${{
    if templates.file != 'docs/findings.json' }} --copy ${{ shellWord(templates.file) }}${{ end }}
  by_priority: ${{ vars.findings.countBy(one, one.priority) }}
  summary: |-
    ${{ if run.dry_run }}Would import${{ else }}Imported${{ end }} ${{ plural(size(vars.findings), 'finding') }} from ${{ vars.origin }} into ${{ templates.file }}.
    ${{ if size(vars.findings) > 0 }}
      ${{ steps.merge.added }} new, ${{ steps.merge.updated }} updated, ${{ size(steps.merge.in_scope) }} in scope (${{
        sort(keys(templates.by_priority)).map(name, string(templates.by_priority[name]) + ' ' + name).join(', ') }} in all)
    ${{ end }}
    ${{ if steps.merge.gone > 0 }}
      No longer reported, and marked as gone: ${{ steps.merge.gone }}
    ${{ end }}
    ${{ if conditions.has_work && !run.dry_run }}

    To resolve all that are in scope, onto one branch:
      ${{ templates.fanout }}
    Or one of them, here:
      fixbook run resolve-finding ${{ shellWord(steps.merge.in_scope[0]) }}${{ templates.setting }}
    ${{ end }}

invariants:
  only-a-review-is-written-to: { before: file.write, require: merge.merged }
  nothing-imported-is-a-reproducer: { before: file.write, assert: "vars.findings.all(one, !has(one.reproducer))" }
