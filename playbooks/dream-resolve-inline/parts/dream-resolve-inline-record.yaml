# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-record
format: 1
internal: true
description: Commits a resolution to the brain as a decision, together with the contract's approved amendment.

inputs:
  brain: string! # The brain's folder.
  folders: list<string>! # The folders of its decision records.
  conflict: Conflict! # What the conflict file says.
  truth: GroundTruth! # The locked contract, and how each service stands to it.
  evidence: ConflictEvidence! # What was gathered.
  plan: ResolutionPlan! # The strategy that was chosen.
  analysis: ConflictAnalysis! # The agent's account.
  amendment: ContractAmendment # The approved change to the contract, if there is one.
  earlier: { type: list<string>, default: [], description: Superseded decisions on this conflict. }
  no_verify: { type: boolean, default: false, description: Whether to skip the brain's commit hooks. }

policy:
  # The tags of every record.
  tags: ["#conflict-resolution", "#contract", "#self-heal"]
  # Its owner.
  owner: dreamer

vars:
  record: null

schema:
  vars: { record: ResolutionRecord }

types:
  # The fields that are read back. `templates.record` has them all, and schemas/conflict-resolution.schema.json defines them.
  ResolutionRecord:
    id: string
    analysis: { counterfactuals: ResolutionPlan.counterfactuals }
    resolution:
      chosen_strategy: ResolutionStrategy
      justification: string
      evidence: ConflictEvidence.items
      affected_services: list<string>
    brain_record: { commit_message: string }

conditions:
  migrating: "'migration_plan' in inputs.plan.obligations"

templates:
  id: ${{ steps.reserve.id }}
  conflict_id: CR-${{ inputs.conflict.task_id }}-${{ steps.reserve.sequence }}
  path: ${{ inputs.folders[0] }}/${{ templates.id }}.md
  title: Resolve ${{ templates.conflict_id }} by ${{ inputs.plan.strategy }}

  part: ${{ if inputs.truth.at != '' }}${{ inputs.truth.at }}${{ else }}${{ inputs.conflict.contract }}${{ end }}
  fields: ${{ distinct(flatten(inputs.truth.services.map(s, s.deltas + s.disagreements)).map(d, d.path)) }}
  side:
    params: [s]
    value:
      name: ${{ s.name }}
      version: ${{ s.version }}
      assertion: ${{ if s.assertion != '' }}${{ s.assertion }}${{ else }}${{ toJson(s.observed).truncate(1000) }}${{ end }}
  migration_plan: |-
    ${{ inputs.plan.obligations.migration_plan }}
    ${{ inputs.analysis.migration_plan }}

  record:
    value:
      id: ${{ templates.conflict_id }}
      timestamp: ${{ run.now }}
      conflict:
        type: ${{ inputs.conflict.type }}
        service_a: ${{ templates.side(inputs.truth.services[0]) }}
        service_b: ${{ templates.side(inputs.truth.services[1]) }}
        divergence_point: "${{ templates.part }}${{ if size(templates.fields) > 0 }}: ${{ templates.fields.join(', ') }}${{ end }}"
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
        migration_plan: "${{ conditions.migrating ? trim(templates.migration_plan) : null }}"
      brain_record:
        decision_id: ${{ templates.id }}
        path: brain/${{ templates.path }}
        commit_message: "decision: resolve cross-service conflict ${{ templates.conflict_id }} via ${{ inputs.plan.strategy }}"
        tags: ${{ policy.tags }}
        related_decisions: ${{ distinct(inputs.earlier + inputs.evidence.related) }}

  block: "${{ fence(trim(toYaml({'conflict_resolution': vars.record})), 'yaml') }}"
  amended: { params: [amendment], text: "The approved change to ${{ amendment.path }} is in the same commit." }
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

        ${{ inputs.plan.why }}${{ if has(inputs.amendment) }} ${{ templates.amended(inputs.amendment) }}${{ end }}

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
      files: ${{ [templates.file, inputs.?amendment].filter(file, file != null) }}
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
