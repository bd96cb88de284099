# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-evidence
format: 1
internal: true
description: Gathers the eval's output, the logs, the commits that brought the divergence, and related decisions.

inputs:
  brain: { type: string, required: true, description: The brain's folder. }
  folders: { type: array, items: { type: string }, required: true, description: The folders of its decision records. }
  conflict: { type: object, required: true, description: What contract.conflict gave. }
  truth: { type: object, required: true, description: What dream-resolve-inline-ground-truth gave. }
  eval: { type: object, required: true, description: The inputs of dream-resolve-inline-eval. }

policy:
  # The most fields of one service whose history is searched.
  max_fields: 5
  # The most related decisions to cite. Those that name the contract come first.
  max_decisions: 8
  # How many characters of an output or a log go in the record.
  max_excerpt: 400

templates:
  # A service that conforms is searched for the fields in dispute too.
  disputed: ${{ flatten(inputs.truth.services.map(s, s.deltas + s.disagreements)).filter(d, d.field != '') }}
  fields_of:
    params: [s]
    text: "${{ distinct((size(s.deltas) > 0 ? s.deltas : templates.disputed).map(d, templates.spelling(s, d))).slice(0, policy.max_fields) }}"
  spelling:
    params: [s, d]
    text: "${{ d.kind == 'renamed' && !(d in s.deltas + s.disagreements) ? d.expected : d.field }}"
  searches_of:
    params: [s]
    text: "${{ (size(templates.fields_of(s)) > 0 ? templates.fields_of(s) : ['']).map(field, templates.search(s, field)) }}"
  search:
    params: [s, field]
    value:
      service: ${{ s.name }}
      path: ${{ s.path }}
      field: ${{ field }}
      # A new type or format keeps the field's name, so counting that name would miss the commit.
      keeps_name: ${{ !s.deltas.exists(d, d.field == field && d.kind in ['renamed', 'extra', 'missing']) }}
  searches: ${{ flatten(inputs.truth.services.map(s, s.path != '', templates.searches_of(s))) }}
  related: >-
    ${{ steps.find_decisions.decisions.sortBy(d, [inputs.conflict.contract in d.terms ? 0 : 1, -size(d.terms)])
    .slice(0, policy.max_decisions) }}

  excerpt: { params: [text], text: "${{ trim(text) == '' ? '(empty)' : trim(text).tail(policy.max_excerpt) }}" }
  item:
    params: [type, reference, finding]
    value: { type: "${{ type }}", reference: "${{ reference }}", finding: "${{ finding }}" }
  from_history:
    params: [search, commits]
    value:
      type: commit-history
      reference: "${{ search.service }}${{ size(commits) == 0 ? '' : '@' + commits[0].commit.slice(0, 12) }}"
      finding: >-
        ${{ size(commits) == 0 ? 'No commit changed' : '"' + commits[0].subject + '" last changed' }}
        ${{ search.field == '' ? search.path : search.field + ' in ' + search.path }}.
  from_eval: >-
    Before any change, it ${{ steps.run_eval.outputs.ending }}.
    ${{ templates.excerpt(size(steps.run_eval.outputs.failures) > 0 ? steps.run_eval.outputs.failures.join('\n') : steps.run_eval.outputs.output) }}
  items:
    value:
      - - ${{ templates.item('contract', 'brain/' + inputs.conflict.contract, inputs.truth.status + '. ' + inputs.truth.says) }}
        - ${{ templates.item('eval-output', inputs.conflict.eval, templates.from_eval) }}
      - ${{ [inputs.conflict].map(c, c.eval_output != '', templates.item('eval-output', c.eval_output, templates.excerpt(c.eval_text))) }}
      - ${{ inputs.conflict.services.map(s, s.logs != '', templates.item('service-log', s.logs, templates.excerpt(s.log_text))) }}
      - ${{ indices(steps.search_history).map(n, templates.from_history(templates.searches[n], steps.search_history[n].commits)) }}
      - ${{ templates.related.map(d, templates.item('decision-record', 'brain/' + d.path, d.id + ' ' + d.title)) }}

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
      terms: ${{ distinct([inputs.conflict.contract, inputs.truth.at] + templates.searches.map(s, s.field)).filter(t, size(t) > 4) }}
    next: gathered

  gathered:
    outcome: gathered
    outputs:
      items: ${{ flatten(templates.items) }}
      related: ${{ templates.related.map(d, d.id) }}
      output: ${{ steps.run_eval.outputs.output }}
      failures: ${{ steps.run_eval.outputs.failures }}
