# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  # The latest rule that held: what the edit did, where, and what to do instead.
  rule: ""
  reason: ""
  places: []
  advice: ""
  weighed: [] # The rules that held and did not reject the edit.
  doubts: [] # Those of them that ask for review.

schema:
  vars: { places: list<Place>, weighed: list<string>, doubts: list<Doubt> }

conditions:
  lock_file_changed: steps.inspect.files.exists(file, glob(file, policy.lock_files))

templates:
  is_new: { params: [rule], text: "${{ !(rule in vars.weighed) }}" }
  level: ${{ policy.levels[vars.rule] }}
  why: ${{ trim(vars.reason + ' ' + vars.advice) }}
  # The setting that would let the edit through: the rule's own switch, or else its level.
  allow: ${{ if vars.rule in policy.levels }}${{ templates.switches[?vars.rule].orValue(templates.level_setting) }}${{ end }}
  level_setting: levels.${{ vars.rule }}=accept
  switches:
    value:
      touched_protected: protected_paths
      weakened_check: allow_check_edits=true
      changed_check: allow_check_edits=true
      deleted_test: allow_test_edits=true
      emptied_test: allow_test_edits=true
      skipped_test: allow_test_edits=true
      edited_test: allow_test_edits=true
  # Upgrading a checker replaces its program, and is for a person to judge.
  own_check_changes: ${{ templates.check_changes.filter(f, !(conditions.lock_file_changed && templates.is_installed(f))) }}
  is_installed:
    params: [finding]
    value: ${{ finding.name in ['program', 'installed'] || glob(finding.file, '**/node_modules/**') }}
  weakenings:
    params: [findings]
    value: ${{ findings.slice(0, 3).map(f, 'In ' + f.file + ', ' + f.why + '.').distinct() }}

states:
  # A change to a check that does not plainly weaken it falls under a milder rule.
  grade_check:
    call: grade-check-change
    with:
      changes: ${{ templates.own_check_changes }}
      settings: ${{ steps.inspect.check_settings.filter(s, templates.own_check_changes.exists(f, f.file == s.file)) }}
    next:
      only_changed:
        when: result.outcome == 'changed' && templates.is_new(vars.rule)
        append:
          weighed: ${{ vars.rule }}
        set:
          rule: changed_check
          advice: Unless the check is wrong, make the code pass it as it is.
        to: weigh
      weakened:
        set:
          advice: ${{ for sentence in templates.weakenings(result.outputs.findings) }}${{ sentence }} ${{ end }}${{ vars.advice }}
        to: weigh

  weigh:
    next:
      # A rule whose condition an override has replaced would hold for ever.
      forbidden: { when: "templates.level == 'reject' || !templates.is_new(vars.rule)", to: restore_rejected }
      past_reviewing:
        when: templates.level == 'review' && conditions.commits_stay && policy.on_review != 'accept'
        to: restore_rejected
      doubtful: { when: templates.level == 'review', to: note_doubt }
      allowed: { to: next_rule }

  note_doubt:
    steps:
      - if: size(vars.places) == 0
        set:
          places: ${{ templates.whole_files(vars.files) }}
    append:
      doubts:
        rule: ${{ vars.rule }}
        what: ${{ vars.reason }}
        advice: ${{ vars.advice }}
        allow: ${{ templates.allow }}
        places: ${{ vars.places }}
    next: next_rule

  next_rule:
    append:
      weighed: ${{ vars.rule }}
    set: { rule: "", reason: "", places: [], advice: "" }
    next: inspect
