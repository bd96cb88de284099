# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-evidence
format: 1
internal: true
description: Gathers the eval's output, the logs, the commits that brought the divergence, and related decisions.

inputs:
  brain: string! # The brain's folder.
  folders: list<string>! # The folders of its decision records.
  conflict: Conflict! # What the conflict file says.
  truth: GroundTruth! # The locked contract, and how each service stands to it.
  eval: ConflictEval! # How to run the eval.

policy:
  # The most fields of one service whose history is searched.
  max_fields: 5
  # The most related decisions to cite. Those that name the contract come first.
  max_decisions: 8
  # How many characters of an output or a log go in the record.
  max_excerpt: 400

vars:
  saved_output: [] # The item for the eval's saved output, if the conflict file names one.

schema:
  vars:
    saved_output: list<EvidenceItem>

types:
  EvidenceItem:
    properties: { type: string, reference: string, finding: string }

templates:
  # ── What to look for ──
  searches: ${{ flatten(inputs.truth.services.filter(s, s.path != '').map(s, templates.searches_of(s))) }}
  # With no field to go by, the last commit to the service's folder will do.
  searches_of:
    params: [s]
    value: "${{ (size(templates.fields_of(s)) > 0 ? templates.fields_of(s) : ['']).map(field, templates.search(s, field)) }}"
  search:
    params: [s, field]
    value:
      service: ${{ s.name }}
      path: ${{ s.path }}
      field: ${{ field }}
      # A new type or format keeps the field's name, so counting that name would miss the commit.
      keeps_name: ${{ !s.deltas.exists(d, d.field == field && d.kind in ['renamed', 'extra', 'missing']) }}

  # A service that conforms is searched for the fields in dispute too.
  disputed: ${{ flatten(inputs.truth.services.map(s, s.deltas + s.disagreements)).filter(d, d.field != '') }}
  fields_of:
    params: [s]
    value: >-
      ${{ distinct((size(s.deltas) > 0 ? s.deltas : templates.disputed).map(d, templates.spelling(s, d)))
      .slice(0, policy.max_fields) }}
  # A field that another service renamed still has the expected name in this one.
  spelling:
    params: [s, d]
    text: ${{ if d.kind == 'renamed' && !(d in s.deltas + s.disagreements) }}${{ d.expected }}${{ else }}${{ d.field }}${{ end }}

  # Those that name the contract come first, and then those with the most terms.
  related: >-
    ${{ steps.find_decisions.decisions.sortBy(d, [!(inputs.conflict.contract in d.terms), -size(d.terms)])
    .slice(0, policy.max_decisions) }}

  # ── What goes in the record ──
  items:
    value:
      - - ${{ templates.item('contract', 'brain/' + inputs.conflict.contract, inputs.truth.status + '. ' + inputs.truth.says) }}
        - ${{ templates.item('eval-output', inputs.conflict.eval, templates.from_eval) }}
      - ${{ vars.saved_output }}
      - ${{ templates.with_logs.map(s, templates.item('service-log', s.logs, templates.excerpt(s.log_text))) }}
      - ${{ indices(steps.search_history).map(n, templates.from_history(templates.searches[n], steps.search_history[n].commits)) }}
      - ${{ templates.related.map(d, templates.item('decision-record', 'brain/' + d.path, d.id + ' ' + d.title)) }}
  item:
    params: [type, reference, finding]
    value: { type: "${{ type }}", reference: "${{ reference }}", finding: "${{ finding }}" }
  with_logs: ${{ inputs.conflict.services.filter(s, s.logs != '') }}
  excerpt:
    params: [text]
    text: ${{ if trim(text) == '' }}(empty)${{ else }}${{ trim(text).tail(policy.max_excerpt) }}${{ end }}

  failures: ${{ steps.run_eval.outputs.failures }}
  from_eval: >-
    Before any change, it ${{ steps.run_eval.outputs.ending }}.
    ${{ if size(templates.failures) > 0 }}${{ templates.excerpt(templates.failures.join('\n'))
    }}${{ else }}${{ templates.excerpt(steps.run_eval.outputs.output) }}${{ end }}
  from_history:
    params: [search, commits]
    value:
      type: commit-history
      reference: ${{ search.service }}${{ if size(commits) > 0 }}@${{ commits[0].commit.slice(0, 12) }}${{ end }}
      finding: >-
        ${{ if size(commits) > 0 }}"${{ commits[0].subject }}" last changed${{ else }}No commit changed${{ end }}
        ${{ if search.field != '' }}${{ search.field }} in ${{ end }}${{ search.path }}.

start: run_eval
states:
  run_eval:
    call: dream-resolve-inline-eval
    with: ${{ inputs.eval }}
    next:
      already_passes:
        when: result.outcome == 'passed' && !run.dry_run
        say: The eval passes before any change, so it may not cover this conflict. The record says so.
        to: search_history
      shows_the_conflict: { to: search_history }

  search_history:
    do: git.pickaxe
    each: ${{ templates.searches }}
    with:
      path: ${{ item.path }}
      text: ${{ item.field }}
      any_change: ${{ item.keeps_name }}
    next: find_decisions

  find_decisions:
    do: brain.decisions
    with:
      brain: ${{ inputs.brain }}
      folders: ${{ inputs.folders }}
      # A short name such as `id` is part of too many words.
      terms: >-
        ${{ distinct([inputs.conflict.contract, inputs.truth.at] + templates.searches.map(s, s.field)).filter(t, size(t) > 4) }}
    next: gathered

  gathered:
    steps:
      - if: inputs.conflict.eval_output != ''
        append:
          saved_output: >-
            ${{ templates.item('eval-output', inputs.conflict.eval_output, templates.excerpt(inputs.conflict.eval_text)) }}
    outcome: gathered
    outputs:
      items: ${{ flatten(templates.items) }}
      related: ${{ templates.related.map(d, d.id) }}
      output: ${{ steps.run_eval.outputs.output }}
      failures: ${{ templates.failures }}
