# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: render-triage
format: 1
internal: true
description: Words a triage block for people, or writes it as YAML, as SARIF or as GitHub annotations.

inputs:
  block: { type: TriageBlock, required: true, description: The triage block. }
  totals: { type: TriageTotals, required: true, description: The counts by severity. }
  format: { enum: [text, yaml, sarif, github], default: text, description: What to write. }
  plan_mode: { type: boolean, default: false, description: Word the summary as advice. }
  tools: { type: list<string>, required: true, description: The checkers that ran. }
  settings_path: { type: string, default: the settings, description: Where the suppressions are. }
  prefix: { type: string, default: "", description: "The project's folder in its repository, for SARIF and GitHub." }

policy:
  # How many of the commonest codes the summary names.
  top_codes: 8
  # What each severity is called in SARIF.
  sarif_levels: { error: error, warning: warning, info: note, hint: note }
  # What each severity is called in GitHub's annotations.
  github_levels: { error: error, warning: warning, info: notice, hint: notice }

vars:
  written: "" # The document, when `check.write` has written it.

schema:
  policy:
    sarif_levels: map<error | warning | note | none>
    github_levels: map<error | warning | notice | debug>
  outputs:
    text: string! # For people.
    document: string # For another program.

tables:
  # The last line of the summary.
  tones:
    nothing_to_do:
      when: item.errors == 0
      then: { advice: "" }
    planning:
      when: inputs.plan_mode
      then: { advice: "You have ${{ templates.errors }}. Consider whether that affects the plan you are designing." }
    unsure:
      when: conditions.coverage_gap && item.type_errors > 0
      then: { advice: "${{ templates.errors }} may be worth a look." }
    direct:
      then: { advice: "Fix the ${{ templates.errors }}." }

conditions:
  coverage_gap: inputs.block.ty_coverage_gap && 'ty' in inputs.tools

templates:
  findings: ${{ inputs.block.?findings.orValue([]) }}
  errors: ${{ plural(inputs.totals.error, 'error') }}
  type_findings: ${{ templates.findings.filter(f, f.category != null) }}
  place:
    params: [f]
    text: ${{ if f.cell != null }}cell ${{ f.cell }}:${{ end }}${{ f.line }}:${{ f.column }}

start: choose_tone
states:
  choose_tone:
    table: tones
    item:
      errors: ${{ inputs.totals.error }}
      type_errors: >-
        ${{ size(templates.type_findings.filter(f, f.severity == 'error'))
          + sum(inputs.block.?stats.orValue([]).filter(row, row.?tool != 'ruff' && row.severity == 'error')
              .map(row, row.count - row.suppressed)) }}
    next:
      yaml: { when: inputs.format == 'yaml', to: as_yaml }
      sarif: { when: inputs.format == 'sarif', to: as_sarif }
      github: { when: inputs.format == 'github', to: as_annotations }
      ranked: { when: inputs.block.pass == 'stats', to: as_table }
      by_category: { when: inputs.block.pass == 'typecheck', to: by_category }
      by_file: { to: by_file }

phases:
  for_people:
    description: A headline, the findings by file or by category or the count of each code, and then footnotes.
    file: phases/for-people.yaml
  for_programs:
    description: A document in YAML, SARIF or annotations. People still get the headline and the footnotes.
    file: phases/for-programs.yaml
