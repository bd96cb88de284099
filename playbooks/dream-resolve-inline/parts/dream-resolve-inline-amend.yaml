# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-amend
format: 1
internal: true
description: Has the agent draft a change to a locked contract, checks the draft, and asks a person to approve its diff.

inputs:
  brain: string! # The brain's folder.
  conflict: Conflict! # What the conflict file says.
  truth: GroundTruth! # The locked contract, and how each service stands to it.
  plan: ResolutionPlan! # The strategy that was chosen.
  justification: string! # Why this strategy was chosen.
  gives_at: { type: boolean, default: false, description: Whether the outputs also name the disputed part of the draft. }

policy:
  # How many drafts the agent may make before one is fit to show.
  max_drafts: 3
  # The manual agent is given the path of a contract with more characters than this, and not its text.
  max_shown_contract: 20000
  # A regular expression for a status line that means locked.
  locked: '(?i)^\W*(?:locked|frozen)\b'

vars:
  drafts: 0
  draft: ""
  reason: "" # What was wrong with the last draft.

conditions:
  # A new version goes in a file of its own, so the old one stays as it was locked.
  new_version: inputs.plan.strategy == 'VERSION' && inputs.truth.services.all(s, s.other_version == '')
  names_a_new_part: conditions.new_version && templates.reply.?at.orValue('') != ''
  drops_the_status: steps.check_draft.status == '' && inputs.truth.has_status
  changes_the_status: steps.check_draft.status != '' && !steps.check_draft.status.matches(policy.locked)
  must_end_an_ambiguity: inputs.plan.strategy == 'ADAPT' && 'ambiguous_contract' in inputs.plan.edge_cases

templates:
  prompt: { file: ../prompts/conflict-amend.md }
  reply: ${{ steps.draft.outputs.reply }}
  at: ${{ if conditions.names_a_new_part }}${{ templates.reply.at }}${{ else }}${{ inputs.conflict.at }}${{ end }}
  path: ${{ if conditions.new_version }}${{ inputs.truth.next_version }}${{ else }}${{ inputs.conflict.contract }}${{ end }}

  # Whose payloads must conform to the draft, under each strategy.
  with_payload: ${{ inputs.truth.services.filter(s, s.has_payload) }}
  fitting:
    value:
      ADAPT: ${{ templates.with_payload.filter(s, s.name in inputs.plan.winners) }}
      VERSION: "${{ conditions.new_version ? templates.newcomer : templates.with_payload.filter(s, s.conforms) }}"
      MEDIATE: []
  # The new version is for the first service that the old one does not fit, or else for the second.
  newcomer: ${{ (templates.with_payload.filter(s, !s.conforms) + templates.with_payload.slice(1)).slice(0, 1) }}
  must_fit: ${{ templates.fitting[inputs.plan.strategy].map(s, s.name) }}

  # What the check of a draft found.
  unfit: ${{ steps.check_draft.payloads.filter(p, p.name in templates.must_fit && !p.conforms) }}
  still_fitting: ${{ steps.check_draft.payloads.filter(p, p.name in inputs.plan.must_change && p.conforms).map(p, p.name) }}

start: check_contract
states:
  check_contract:
    next:
      holds_uncommitted_work:
        when: inputs.truth.uncommitted && !conditions.new_version
        set:
          reason: >-
            ${{ inputs.plan.strategy }} must change ${{ inputs.conflict.contract }}, which holds uncommitted work.
            Commit that or take it back, then run again.
        to: not_approved
      clean: { to: draft }

  draft:
    call: dream-resolve-inline-ask
    with:
      brain: ${{ inputs.brain }}
      task: draft-contract
      prompt: ${{ templates.prompt }}
      reply_schema:
        type: object
        properties:
          edits:
            type: array
            items: { type: object, required: [old, new], properties: { old: { type: string }, new: { type: string } } }
          patch: { type: string }
          contract: { type: string }
          at: { type: string }
    set:
      drafts: ${{ vars.drafts + 1 }}
      reason: ${{ result.outputs.reason }}
    next:
      drafted:
        when: result.outcome == 'answered' && trim(templates.reply.?contract.orValue('')) != ''
        set:
          draft: ${{ result.outputs.reply.contract.replace('\r\n', '\n').replaceMatches('\\n*$', '') + '\n' }}
        to: check_draft
      changes_given: { when: result.outcome == 'answered', to: make_draft }
      no_draft: { to: reject_draft }

  make_draft:
    do: brain.draft
    with:
      text: ${{ inputs.truth.text }}
      edits: "${{ templates.reply.?edits.orValue([]).map(edit, {'old': edit.old, 'new': edit.new}) }}"
      patch: ${{ templates.reply.?patch }}
    on_error:
      set:
        reason: ${{ error.message }} ${{ error.hint }}
      to: reject_draft
    set:
      draft: ${{ result.text }}
    next: check_draft

  check_draft:
    do: contract.compare
    with:
      brain: ${{ inputs.brain }}
      path: ${{ templates.path }}
      text: ${{ vars.draft }}
      at: ${{ templates.at }}
      payloads: "${{ templates.with_payload.map(s, {'name': s.name, 'observed': s.observed}) }}"
    on_error: unreadable_draft
    next:
      unchanged:
        when: trim(vars.draft) == trim(inputs.truth.text)
        set: { reason: The draft changes nothing. }
        to: reject_draft
      unlocked:
        when: conditions.drops_the_status || conditions.changes_the_status
        set: { reason: The draft must keep a status line that says Locked. }
        to: reject_draft
      winner_does_not_fit:
        when: size(templates.unfit) > 0
        set:
          reason: >-
            The payload of ${{ templates.unfit[0].name }} must conform to the draft, and does not.
            ${{ toJson(templates.unfit[0].deltas) }}
        to: reject_draft
      still_ambiguous:
        when: conditions.must_end_an_ambiguity && size(templates.still_fitting) > 0
        set:
          reason: The draft is still ambiguous, since it also allows the payload of ${{ templates.still_fitting.join(', ') }}.
        to: reject_draft
      sound: { to: show_diff }

  unreadable_draft:
    set:
      reason: The draft cannot be read. ${{ error.message }} ${{ error.hint }}
    next: reject_draft

  reject_draft:
    say: ${{ vars.reason }}
    next:
      again: { when: vars.drafts < policy.max_drafts, to: draft }
      spent:
        set:
          reason: No sound draft of ${{ templates.path }} came in ${{ plural(vars.drafts, 'try', 'tries') }}. ${{ vars.reason }}
        to: not_approved

  show_diff:
    do: contract.diff
    with:
      path: ${{ inputs.conflict.contract }}
      text: ${{ inputs.truth.text }}
      draft_path: ${{ templates.path }}
      draft: ${{ vars.draft }}
    next: ask_owner

  ask_owner:
    approve: |-
      ${{ inputs.plan.summary }}

      ${{ inputs.justification }}

      ${{ steps.show_diff.diff }}
      This changes a locked contract of ${{ inputs.plan.affected.join(', ') }}. Do their owners agree?
    next:
      approved: { when: result.approved, to: approved }
      rejected:
        set:
          reason: The change to ${{ inputs.conflict.contract }} that ${{ inputs.plan.strategy }} needs was rejected.
        to: not_approved

  # A caller may hand the outputs to brain.commit as they are, which refuses any other key.
  approved:
    steps:
      - if: "!inputs.gives_at"
        outcome: approved
        outputs: &amendment
          path: ${{ templates.path }}
          content: ${{ vars.draft }}
          expect: ${{ if !conditions.new_version }}${{ inputs.truth.text }}${{ end }}
    outcome: approved
    outputs:
      <<: *amendment
      at: ${{ templates.at }}

  not_approved:
    outcome: not_approved
    exit: 1
    outputs:
      reason: ${{ vars.reason }}

invariants:
  only-a-checked-draft-is-shown: { before: ask_owner, require: check_draft.sound, since: agent.ask }
  a-person-approves-every-draft: { before: approved, require: ask_owner.approved, since: agent.ask }
