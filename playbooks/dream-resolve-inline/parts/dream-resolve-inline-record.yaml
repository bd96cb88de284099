# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-record
format: 1
internal: true
description: Commits a resolution to the brain as a decision, together with the contract's approved amendment.

inputs:
  brain: { type: string, required: true, description: The brain's folder. }
  folders: { type: array, items: { type: string }, required: true, description: The folders of its decision records. }
  conflict: { type: object, required: true, description: What contract.conflict gave. }
  truth: { type: object, required: true, description: What dream-resolve-inline-ground-truth gave. }
  evidence: { type: object, required: true, description: What dream-resolve-inline-evidence gave. }
  plan: { type: object, required: true, description: What dream-resolve-inline-strategy gave. }
  analysis: { type: object, required: true, description: The agent's account from dream-resolve-inline-justify. }
  amendment: { type: object, description: What dream-resolve-inline-amend gave. }
  earlier: { type: array, items: { type: string }, default: [], description: Superseded decisions on this conflict. }
  no_verify: { type: boolean, default: false, description: Whether to skip the brain's commit hooks. }

policy:
  # The tags of every record.
  tags: ["#conflict-resolution", "#contract", "#self-heal"]
  # Its owner.
  owner: dreamer

vars:
  record: null

conditions:
  migrating: "'migration_plan' in inputs.plan.obligations"

templates:
  id: ${{ steps.reserve.id }}
  conflict_id: CR-${{ inputs.conflict.task_id }}-${{ steps.reserve.sequence }}
  path: ${{ inputs.folders[0] }}/${{ templates.id }}.md
  title: Resolve ${{ templates.conflict_id }} by ${{ inputs.plan.strategy }}
  fields: ${{ distinct(flatten(inputs.truth.services.map(s, s.deltas + s.disagreements)).map(d, d.path)) }}
  side:
    params: [s]
    value:
      name: ${{ s.name }}
      version: ${{ s.version }}
      assertion: "${{ s.assertion != '' ? s.assertion : toJson(s.observed).truncate(1000) }}"
  record:
    value:
      id: ${{ templates.conflict_id }}
      timestamp: ${{ run.now }}
      conflict:
        type: ${{ inputs.conflict.type }}
        service_a: ${{ templates.side(inputs.truth.services[0]) }}
        service_b: ${{ templates.side(inputs.truth.services[1]) }}
        divergence_point: >-
          ${{ inputs.truth.at == '' ? inputs.conflict.contract : inputs.truth.at
          }}${{ size(templates.fields) == 0 ? '' : ': ' + templates.fields.join(', ') }}
        contract_reference: brain/${{ inputs.conflict.contract }}
        discovered_by: ${{ inputs.conflict.discovered_by }}
      analysis:
        ground_truth: ${{ inputs.truth.says }}
        conforming_service: ${{ inputs.truth.conforming_service }}
        deltas: ${{ inputs.truth.deltas }}
        root_cause: ${{ inputs.analysis.root_cause }}
        # The computed fields come last, so that the agent cannot overwrite them.
        counterfactuals: ${{ inputs.plan.counterfactuals.map(c, merge(c, inputs.analysis.counterfactuals[c.strategy], c)) }}
      resolution:
        chosen_strategy: ${{ inputs.plan.strategy }}
        rule: ${{ inputs.plan.why }}
        justification: ${{ inputs.analysis.justification }}
        evidence: ${{ inputs.evidence.items }}
        changes_required: ${{ inputs.analysis.changes }}
        affected_services: ${{ distinct(inputs.analysis.affected_services) }}
        edge_cases: ${{ inputs.plan.edge_cases }}
        obligations: ${{ inputs.plan.obligations }}
        migration_needed: ${{ conditions.migrating }}
        migration_plan: "${{ conditions.migrating ? trim(inputs.plan.obligations.migration_plan + '\\n' + inputs.analysis.migration_plan) : null }}"
      brain_record:
        decision_id: ${{ templates.id }}
        path: brain/${{ templates.path }}
        commit_message: "decision: resolve cross-service conflict ${{ templates.conflict_id }} via ${{ inputs.plan.strategy }}"
        tags: ${{ policy.tags }}
        related_decisions: ${{ distinct(inputs.earlier + inputs.evidence.related) }}
  block: "${{ fence(trim(toYaml({'conflict_resolution': vars.record})), 'yaml') }}"
  file:
    value:
      path: ${{ templates.path }}
      redact: true
      content: |
        ---
        decision_id: ${{ templates.id }}
        title: ${{ toJson(templates.title) }}
        status: active
        date: ${{ run.now.slice(0, 10) }}
        owner: ${{ toJson(policy.owner) }}
        tags: ${{ toJson(policy.tags) }}
        ---

        # ${{ templates.id }}: ${{ templates.title }}

        ${{ inputs.plan.why }}${{ has(inputs.amendment) ? ' The approved change to ' + inputs.amendment.path + ' is in the same commit.' : '' }}

        ${{ templates.block }}

start: reserve
states:
  reserve:
    do: brain.reserve
    with:
      brain: ${{ inputs.brain }}
      folders: ${{ inputs.folders }}
      task: ${{ inputs.conflict.task_id }}
    next:
      reserved:
        set:
          record: ${{ templates.record }}
        to: commit

  commit:
    do: brain.commit
    with:
      brain: ${{ inputs.brain }}
      message: ${{ vars.record.brain_record.commit_message }}
      files: "${{ has(inputs.amendment) ? [templates.file, inputs.amendment] : [templates.file] }}"
      no_verify: ${{ inputs.no_verify }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    next: recorded

  recorded:
    outcome: recorded
    outputs:
      id: ${{ templates.id }}
      conflict_id: ${{ templates.conflict_id }}
      path: ${{ templates.path }}
      commit: ${{ steps.commit.commit }}
      record: ${{ vars.record }}
      block: ${{ templates.block }}
