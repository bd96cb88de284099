# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: judge-stop
format: 1
internal: true
description: >-
  Has the gate judge what a coding agent changed, and decides whether the agent may finish. `fixbook hook stop` runs it.

# Otherwise an agent could switch off its own gate.
policy_from: base
lock: on_write

inputs:
  base: { type: string, required: true, description: A commit of the files without the agent's changes. }
  refusals: { type: integer, default: 0, description: How often the agent has been sent back in this turn. }
  may_refuse: { type: boolean, default: true, description: "False when it was sent back before, but nobody could count how often." }
  unchanged: { type: boolean, default: false, description: No file has changed since it was last sent back. }
  others: { type: list<string>, default: [], description: "Files that the base lacks, though they are not the agent's." }
  not_installed: { type: list<string>, default: [], description: "What the agent's work tree lacks, such as node_modules." }
  memory: { type: Memory, default: { findings: [], asked: [], told: [] }, description: The output of the last stop. }

policy:
  # How often in one turn the agent is sent back. After that it is let go, and the person is told.
  max_refusals: 3
  # What a finding of each level does: send_back until it is gone, ask_once and then tell the person, only tell, or ignore.
  levels: { fail: send_back, review: ask_once }
  # Tell the person what could not be checked, each thing once in a conversation.
  tell_unchecked: true
  # The most findings to list. The rest are counted.
  max_findings: 20

types:
  Response: send_back | ask_once | tell | ignore
  Memory: { findings: list<GateFinding>!, asked: list<string>!, told: list<string>! }

schema:
  policy:
    max_refusals: { type: integer, minimum: 0 }
    levels: { fail: Response!, review: Response! }
    max_findings: { type: integer, minimum: 1 }
  vars: { findings: list<GateFinding>, gaps: list<string> }
  outputs: { memory: Memory }

vars:
  findings: ${{ inputs.memory.findings }}
  # What was not checked, and the person has not yet heard of.
  gaps: []

conditions:
  # An error may go with no change to the files, as after an install. A question for review does not.
  only_answered: inputs.unchanged && size(vars.findings) > 0 && vars.findings.all(one, one.level == 'review')
  must_mend: vars.findings.exists(one, policy.levels[one.level] == 'send_back')
  must_answer: vars.findings.exists(one, policy.levels[one.level] == 'ask_once' && !(templates.question(one) in inputs.memory.asked))
  may_refuse: inputs.may_refuse && inputs.refusals < policy.max_refusals

templates:
  # The same finding in a later turn, which has another base, is a new question.
  question: { params: [one], text: "${{ one.fingerprint }}@${{ templates.base }}" }
  base: ${{ inputs.base.slice(0, 12) }}
  # The checks' blind spots are not the agent's to explain, unless it made them or has yet to install.
  is_blind_spot:
    params: [one, changed]
    text: ${{ one.rule == 'unchecked' && !(one.file in changed) && size(inputs.not_installed) == 0 }}
  findings:
    text: |-
      ${{ for one in vars.findings.slice(0, policy.max_findings) }}
      - ${{ if one.file != '' }}${{ one.file }}${{ if one.line > 0 }}:${{ one.line }}${{ end }}: ${{ end }}${{ one.message.truncate(400).replace('\n', '\n    ') }}
      ${{ if with_remedies && one.remedy != '' }}
        ${{ one.remedy }}
      ${{ end }}
      ${{ end }}
      ${{ if size(vars.findings) > policy.max_findings }}
      - and ${{ size(vars.findings) - policy.max_findings }} more
      ${{ end }}
    params: [with_remedies]
  no_install: >-
    This work tree has no ${{ inputs.not_installed.join(' or ') }} of its own, so the checks may have missed packages, or
    used those of another work tree.
  to_see: "For the whole report: fixbook run gate --base ${{ templates.base }}"
  gaps: |-
    ${{ for gap in vars.gaps }}
    ${{ gap }}
    ${{ end }}
  sent_back:
    value:
      findings: ${{ vars.findings }}
      asked: ${{ distinct(inputs.memory.asked + vars.findings.map(one, templates.question(one))) }}
      told: ${{ inputs.memory.told }}
  let_go:
    value:
      findings: []
      asked: ${{ inputs.memory.asked }}
      told: ${{ inputs.memory.told + vars.gaps }}

start: judge
states:
  judge:
    if: "!conditions.only_answered"
    call: gate
    with:
      base: ${{ inputs.base }}
    set:
      findings: >-
        ${{ result.outputs.findings.filter(one, policy.levels[one.level] != 'ignore'
            && !(one.file in inputs.others) && !templates.is_blind_spot(one, result.outputs.files)) }}
      gaps: >-
        ${{ result.outputs.not_checked.map(gap, 'Not checked: ' + gap.what.truncate(100) + ': ' + gap.why.truncate(200))
            + result.outputs.findings.map(one, templates.is_blind_spot(one, result.outputs.files), one.message.truncate(400)) }}
    on_error: not_judged
    next: decide

  decide:
    steps:
      - if: size(inputs.not_installed) > 0
        append: { gaps: "${{ templates.no_install }}" }
    set:
      gaps: ${{ vars.gaps.filter(gap, policy.tell_unchecked && !(gap in inputs.memory.told)) }}
    next:
      broken: { when: conditions.must_mend && conditions.may_refuse, to: mend }
      spent: { when: conditions.must_mend, to: gave_up }
      doubtful: { when: conditions.must_answer && conditions.may_refuse, to: mend_or_explain }
      for_the_person: { when: size(vars.findings) > 0, to: needs_review }
      partly_checked: { when: size(vars.gaps) > 0, to: passed_in_part }
      clean: { to: passed }

  mend:
    outcome: send_back
    say:
      - "You are not finished. fixbook compared the project with how it was before your changes, and found:"
      - ${{ templates.findings(true) }}
      - &install_first { if: size(inputs.not_installed) > 0, text: "${{ templates.no_install }} Install them here first." }
      - >-
        Fix the causes. Do not silence a checker, weaken a test or change the checks' settings. Errors that were there
        before do not count. If you cannot fix one, or it is not your doing, tell the user so plainly.
    outputs: { memory: "${{ templates.sent_back }}" }

  mend_or_explain:
    outcome: send_back
    say:
      - "Before you finish: fixbook found changes that a reviewer would ask about."
      - ${{ templates.findings(true) }}
      - *install_first
      - Mend each one, or, if it is meant, leave it and tell the user why. You will not be sent back for these again.
    outputs: { memory: "${{ templates.sent_back }}" }

  gave_up:
    outcome: tell_person
    say:
      - >-
        fixbook let the agent stop${{ if inputs.refusals > 0 }} after sending it back ${{ plural(inputs.refusals, 'time') }}${{ end }},
        but its changes do not pass the gate:
      - ${{ templates.findings(false) }}
      - ${{ templates.gaps }}
      - ${{ templates.to_see }}
    outputs: { memory: "${{ templates.let_go }}" }

  needs_review:
    outcome: tell_person
    say:
      - "fixbook found this in the agent's changes, for you to review:"
      - ${{ templates.findings(false) }}
      - ${{ templates.gaps }}
      - ${{ templates.to_see }}
    outputs: { memory: "${{ templates.let_go }}" }

  passed_in_part:
    outcome: tell_person
    say:
      - fixbook found nothing wrong with the agent's changes, as far as it could check them.
      - ${{ templates.gaps }}
    outputs: { memory: "${{ templates.let_go }}" }

  passed:
    outcome: let_go
    outputs: { memory: "${{ templates.let_go }}" }

  not_judged:
    outcome: tell_person
    say:
      - fixbook could not judge the agent's changes. ${{ error.message }}
      - ${{ error.hint }}
      - { if: size(inputs.not_installed) > 0, text: "${{ templates.no_install }}" }
      - ${{ templates.to_see }}
