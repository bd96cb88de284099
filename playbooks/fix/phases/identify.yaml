# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  feature: null
  earlier: null # The fix as it was, when it is taken up.
  id: ""
  name: ""
  description: ""

schema:
  vars: { feature: WorkItem, earlier: WorkItem }

conditions:
  has_feature: "!steps.find.whole_project"
  is_new: vars.earlier == null
  is_finished: vars.earlier != null && (vars.earlier.status == 'passing' || vars.earlier.archived)

templates:
  # To the harness's actions, the feature `bug` is the project as a whole.
  wanted: ${{ if inputs.id == '' }}bug${{ else }}${{ inputs.id }}${{ end }}
  given_description: ${{ trim(inputs.description + inputs.bug) }}
  id_prefix: fix-${{ templates.wanted }}-
  # The command that starts another fix of the same feature, but for its description.
  new_fix_command: fixbook run fix ${{ if conditions.has_feature }}${{ shellWord(vars.feature.id) }}${{ else }}--bug${{ end }}
  numbers_in_use: >-
    ${{ steps.find.fix_ids.map(id, id.startsWith(templates.id_prefix), id.slice(size(templates.id_prefix)))
        .map(number, number.matches('^[0-9]+$'), int(number)) }}

states:
  find:
    do: harness.find
    with:
      id: ${{ templates.wanted }}
    set:
      feature: ${{ result.feature }}
      earlier: ${{ result.fix }}
    next:
      unknown:
        when: result.feature == null
        set:
          reason: |-
            ${{ if result.fix == null }}
            There is no feature or fix "${{ inputs.id }}".
            ${{ else }}
            ${{ inputs.id }} has no `linkedTo`, so its feature is unknown.
            ${{ end }}
            ${{ result.hint }}
            ${{ if result.fix == null }}
            A bug needs no feature with: fixbook run fix --bug "<description>"
            ${{ end }}
        to: cannot_start
      described_twice:
        when: inputs.description.trim() != '' && inputs.bug.trim() != ''
        set:
          reason: The bug is described twice. Leave out --bug or the other description.
        to: cannot_start
      no_description:
        when: conditions.is_new && templates.given_description == ''
        set:
          reason: |-
            A new fix needs a description of the bug.
            Give one, as in: ${{ templates.new_fix_command }} "Totals ignore the discount"
        to: cannot_start
      new_fix:
        when: conditions.is_new
        set:
          id: ${{ templates.id_prefix }}${{ pad(max([0] + templates.numbers_in_use) + 1, 3, '0') }}
          name: ${{ templates.first_line(templates.given_description) }}
          description: ${{ templates.given_description }}
          max_attempts: ${{ inputs.?max_attempts.orValue(policy.max_attempts) }}
        to: recall
      second_description:
        when: templates.given_description != ''
        set:
          reason: |-
            ${{ inputs.id }} is a fix, and has its description.
            Leave the description out to take it up, or start another: ${{ templates.new_fix_command }} "<description>"
        to: cannot_start
      off_its_branch:
        when: "!conditions.is_finished && result.fix.branch != '' && !has(steps.return_to_branch)"
        to: return_to_branch
      taken_up:
        set:
          id: ${{ result.fix.id }}
          name: ${{ templates.first_line(result.fix.name) }}
          description: |-
            ${{ if result.fix.description != '' }}
            ${{ result.fix.description }}
            ${{ else }}
            ${{ result.fix.name }}
            ${{ end }}
          issue: ${{ result.fix.issue }}
        to: recall

  # That branch may know more of the fix than this one, so it is looked up again.
  return_to_branch:
    call: open-fix-branch
    with:
      name: ${{ vars.earlier.branch }}
      is_new: false
    next:
      ready:
        when: result.outcome == 'ready'
        set:
          branch: ${{ result.outputs.branch }}
        to: find
      blocked:
        set:
          reason: ${{ result.outputs.reason }}
        to: cannot_start
