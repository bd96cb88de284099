# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-ground-truth
format: 1
internal: true
description: Finds the locked contract, and works out how each service stands to it.

inputs:
  brain: string! # The brain's folder.
  contracts: list<string>! # Globs for its contracts.
  conflict: Conflict! # What the conflict file says.

start: read_contract
phases:
  lock:
    description: Read the contract, and make sure that it is locked.
    file: ../phases/ground-truth/lock.yaml
  comparison:
    description: Check each payload against it. The agent assesses what is given in words, and must quote the contract.
    file: ../phases/ground-truth/comparison.yaml
  verdict:
    description: Say who conforms, and how the others differ.
    file: ../phases/ground-truth/verdict.yaml

policy:
  # A regular expression for a status line that means locked.
  locked: '(?i)^\W*(?:locked|frozen)\b'
  # How often the agent may assess a conflict that is given in words.
  max_assessments: 2
  # The fewest characters that count as a quotation.
  min_quotation: 12

vars:
  reason: "" # Why there is no ground truth yet.

states:
  established:
    outcome: established
    outputs:
      # The contract.
      text: ${{ steps.read_contract.text }}
      status: ${{ vars.status }}
      locked: ${{ vars.status.matches(policy.locked) }}
      has_status: ${{ !has(steps.read_spec) }}
      uncommitted: ${{ steps.read_contract.uncommitted }}
      at: ${{ steps.compare.at }}
      next_version: ${{ steps.compare.next_version }}
      says: ${{ if vars.quotation != '' }}${{ vars.quotation }}${{ else }}${{ trim(templates.shape) }}${{ end }}
      # The services.
      conforming_service: ${{ steps.name_conformer.name }}
      services: ${{ templates.services }}
      standings: ${{ templates.services.map(s, templates.standing(s)) }}
      deltas: ${{ templates.deltas }}
      summary: ${{ trim(templates.summary) }}

  # A dry run does not ask the agent.
  unassessed:
    outcome: unassessed

  unknown:
    outcome: unknown
    exit: 1
    outputs:
      reason: ${{ vars.reason }}

invariants:
  only-a-locked-contract-is-truth: { before: [compare, established], require: check_lock.locked }
  an-assessment-must-quote: { before: established, require: [compare.computed, assess.quoted] }
