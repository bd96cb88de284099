# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-supersede
format: 1
internal: true
description: Withdraws a decision that did not work with a new one, and takes back its change to the contract.

inputs:
  brain: string! # The brain's folder.
  folders: list<string>! # The folders of its decision records.
  decision: RecordedDecision! # The decision to withdraw.
  amendment: ContractAmendment # The change to the contract that came with it.
  reason: string! # Why it did not work.
  no_verify: { type: boolean, default: false, description: Whether to skip the brain's commit hooks. }

policy:
  # The tags of the new record.
  tags: ["#conflict-resolution", "#contract", "#self-heal"]
  # Its owner.
  owner: dreamer

templates:
  title: Withdraw ${{ inputs.decision.id }}, the resolution of ${{ inputs.decision.conflict_id }}
  record:
    value:
      path: ${{ inputs.folders[0] }}/${{ steps.reserve.id }}.md
      redact: true
      content: |
        ---
        decision_id: ${{ steps.reserve.id }}
        title: ${{ toJson(templates.title) }}
        status: active
        date: ${{ run.now.slice(0, 10) }}
        owner: ${{ toJson(policy.owner) }}
        tags: ${{ toJson(policy.tags) }}
        supersedes: ${{ inputs.decision.id }}
        ---

        # ${{ steps.reserve.id }}: ${{ templates.title }}

        ${{ fence(inputs.reason, 'text') }}

        The code is as it was before ${{ inputs.decision.id }}${{ if has(inputs.amendment) }}, and so is the contract${{ end }}.
  old_contract:
    value:
      path: ${{ inputs.amendment.path }}
      content: ${{ inputs.amendment.expect }}
      expect_from: ${{ inputs.decision.commit }}

start: reserve
states:
  reserve:
    do: brain.reserve
    with:
      brain: ${{ inputs.brain }}
      folders: ${{ inputs.folders }}
    next: commit

  commit:
    do: brain.commit
    with:
      brain: ${{ inputs.brain }}
      message: "decision: supersede ${{ inputs.decision.id }}, which did not resolve ${{ inputs.decision.conflict_id }}"
      files: "${{ has(inputs.amendment) ? [templates.record, templates.old_contract] : [templates.record] }}"
      no_verify: ${{ inputs.no_verify }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    say: ${{ steps.reserve.id }} supersedes ${{ inputs.decision.id }}.
    next: superseded

  superseded:
    outcome: superseded
