# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: curate-suppressions
format: 1
internal: true
description: Finds the suppressions that no longer match anything, and the codes that are noisy enough to suppress.

inputs:
  diagnostics: { type: list<TriagedDiagnostic>, required: true, description: "All of the project's, each with its `standing`." }
  tools: { type: list<string>, required: true, description: The checkers that ran. }
  suppressions: { type: list<SuppressionMatcher>, required: true, description: As survey-python gives them. }

policy:
  # A code with so many unsuppressed findings is noisy.
  noisy_from: 10
  # The ruff codes that mean the code will fail, however many there are: syntax, I/O and undefined names.
  never_suppress: ^(E9|F7|F82)[0-9]+$
  # A noisy code whose findings all match one of these is suppressed only there.
  narrow_to: ["**/__init__.py", "**/tests/**", "**/migrations/**"]

vars:
  by_code: ${{ inputs.diagnostics.groupBy(d, d.code.lowerAscii()) }}
  unseen_files: ${{ inputs.diagnostics.filter(d, d.kind != 'finding').map(d, d.file).distinct() }}

schema:
  vars: { by_code: map<list<TriagedDiagnostic>>, unseen_files: list<string> }
  outputs: { summary: string!, stale: list<Suppression>!, noisy: list<NoisyCode>!, proposals: list<SettingsProposal>! }

tables:
  # Whether a suppression still hides anything.
  uses:
    in_use:
      when: vars.by_code[?item.key].orValue([]).exists(d, templates.covers(item, d.file))
      then: { use: in_use }
    checker_did_not_run:
      when: "!(templates.tool_of(item.key) in inputs.tools)"
      then: { use: unknown }
    # A file that does not parse hides its findings, and they will be back.
    findings_hidden:
      when: vars.unseen_files.exists(file, templates.covers(item, file))
      then: { use: unknown }
    stale:
      then: { use: stale }

  # Whether a code is worth suppressing, and in which files.
  noises:
    few:
      when: item.count < policy.noisy_from
      then: { noisy: false }
    real_faults:
      when: >-
        item.kind != 'finding' || item.code == '' || item.code.matches(policy.never_suppress)
        || (item.tool != 'ruff' && item.severity == 'error')
      then: { noisy: false }
    in_one_kind_of_file:
      when: size(templates.common_globs(item.files)) > 0
      then: { noisy: true, files: "${{ templates.common_globs(item.files).slice(0, 1) }}" }
    in_one_file:
      when: size(item.files) == 1 && !item.files[0].matches(r'[*?\[\]{}()!\\]')
      then: { noisy: true }
    everywhere:
      then: { noisy: true, files: [] }

templates:
  covers: { params: [s, file], text: "${{ size(s.globs) == 0 || glob(file, s.globs) }}" }
  tool_of:
    params: [key]
    text: |-
      ${{ if key.matches('^[a-z]+[0-9]+$') }}
      ruff
      ${{ else if key.startsWith('report') }}
      pyright
      ${{ else if key in templates.mypy.codes && ('mypy' in inputs.tools || !(key in templates.mypy.shared)) }}
      mypy
      ${{ else }}
      ty
      ${{ end }}
  mypy:
    value:
      codes: ${{ policyOf('explain-code').?mypy_codes.orValue({}) }}
      shared: ${{ policyOf('explain-code').?shared_with_ty.orValue([]) }}
  common_globs: { params: [files], text: "${{ policy.narrow_to.filter(pattern, files.all(file, glob(file, pattern))) }}" }
  tally:
    params: [group]
    value:
      code: ${{ group[0].code }}
      tool: ${{ group[0].tool }}
      kind: ${{ group[0].kind }}
      severity: ${{ group[0].severity }}
      count: ${{ size(group) }}
      files: ${{ group.map(d, d.file).distinct() }}
  # A renamed rule is judged under each of its names.
  stale: >-
    ${{ steps.judge_suppressions.groupBy(s, toJson(s.written)).values()
        .filter(names, names.exists(s, s.use == 'stale') && !names.exists(s, s.use == 'in_use')).map(names, names[0].written) }}
  noisy: >-
    ${{ steps.judge_codes.filter(c, c.noisy).sortBy(c, -c.count).map(c, {'code': c.code, 'count': c.count, 'files': c.files}) }}
  removal:
    params: [s]
    value:
      section: stale ${{ s.code }}
      why: It matches no finding.
      edit: { unsuppress: "${{ s }}" }
  addition:
    params: [c]
    value:
      section: noisy ${{ c.code }}
      why: It has ${{ c.count }} findings.
      edit:
        suppress: { code: "${{ c.code }}", files: "${{ c.files }}", reason: "noisy, with ${{ c.count }} findings" }

start: judge_suppressions
states:
  judge_suppressions:
    table: uses
    each: ${{ inputs.suppressions }}
    next: judge_codes

  judge_codes:
    table: noises
    each: >-
      ${{ inputs.diagnostics.filter(d, d.standing == 'shown').groupBy(d, d.code).values().map(group, templates.tally(group)) }}
    next: proposed

  proposed:
    outcome: proposed
    outputs:
      summary: >-
        ${{ plural(size(templates.stale), 'stale suppression') }} and ${{ plural(size(templates.noisy), 'noisy code') }}.
      stale: ${{ templates.stale }}
      noisy: ${{ templates.noisy }}
      proposals: ${{ templates.stale.map(s, templates.removal(s)) + templates.noisy.map(c, templates.addition(c)) }}
