# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # When one rule has stopped so many edits, their errors leave the ladder. Unless only a permission is lacking, the
  # strong tier has a try first.
  max_refusals: 2
  # What these tools report can be fixed only in its own file, so in a protected one it is not attempted.
  single_file_tools: [eslint, oxlint, biome, prettier, ruff, ruff-format, gofmt, cargo-fmt]

states:
  after_change:
    steps:
      - if: vars.editor == 'agent'
        table: out_of_reach
        match: all
        item: { held: [] }
        append: { held: "${{ result.held }}" }
      - if: conditions.was_refused && (vars.findings.lacks_permission || conditions.had_setback)
        append: { refusals: "${{ vars.findings.rule }}" }
      - if: conditions.had_setback && conditions.lacked_only_permission
        append: { unpermitted: "${{ templates.account_of(templates.attempt) }}" }
      - if: vars.editor == 'fixer' && (vars.undone || vars.findings.divided)
        append: { beyond_fixer: "${{ vars.now.errors.map(d, d.fingerprint) }}" }
    set:
      noted: { id: "", tree: "" }
      refused: false
    append:
      attempts: "${{ vars.editor == 'agent' ? [templates.attempt] : [] }}"
      setbacks: "${{ vars.editor != 'agent' && conditions.had_setback ? [templates.account_of(templates.attempt)] : [] }}"
    say: { if: conditions.had_setback, text: "${{ templates.actor }}: ${{ vars.setback }}" }
    next:
      green: { when: conditions.green, to: settle_install }
      in_doubt: { when: "!vars.verified", to: give_up }
      no_reviewer: { when: vars.reviewer_failed, to: give_up }
      install_disagrees:
        when: vars.install_problem != ''
        append:
          notes: Nothing more was tried, since what is installed no longer agrees with the files. ${{ vars.install_problem }}
        to: give_up
      patch_failed: { when: vars.editor == 'memory' && conditions.had_setback, to: mark_stale }
      no_round: { when: vars.editor != 'agent', to: consult_memory }
      next_draft: { when: size(vars.drafts) > 0 && size(templates.drafts_to_go) > 0, to: take_draft }
      next_file:
        when: "!run.finishing && size(vars.recipes) == 0 && vars.files_to_go.exists(file, file in templates.files_with_errors)"
        set:
          files_to_go: ${{ vars.files_to_go.filter(file, file in templates.files_with_errors) }}
        to: read_signals
      # The agent's edit may have uncovered errors that need no model.
      round_with_progress:
        when: vars.round_progressed
        set: { flat: 0, stalls: 0, assessment: "", files_to_go: [] }
        to: before_fixer
      round_without_progress:
        set:
          flat: ${{ vars.flat + 1 }}
          files_to_go: []
        to: look_around

tables:
  # The errors that leave the ladder after an attempt.
  out_of_reach:
    # An edit elsewhere might have mended them, and did not.
    protected:
      when: conditions.had_setback && size(templates.protected_and_tried) > 0
      append:
        held: ${{ templates.hold(templates.protected_and_tried, templates.protected) }}
    agent_needs_help_there:
      when: size(templates.named_by_agent) > 0
      append:
        held: ${{ templates.hold(templates.named_by_agent, templates.need) }}
    agent_needs_help:
      when: size(vars.findings.needs) > 0 && size(templates.named_by_agent) == 0 && conditions.had_setback
      append:
        held: ${{ templates.hold(templates.unfixed, templates.need) }}
    fix_keeps_being_refused:
      when: conditions.refused_for_good && size(vars.findings.fixes) > 0
      append:
        held: ${{ templates.hold(templates.unfixed.filter(d, d.fingerprint in vars.findings.fixes), templates.refusal) }}
    # It was stopped before it was measured, so it counts for all that it was sent.
    edit_keeps_being_refused:
      when: conditions.refused_for_good && size(vars.findings.fixes) == 0 && conditions.had_setback
      append:
        held: ${{ templates.hold(templates.unfixed, templates.refusal) }}
    file_may_not_be_edited:
      when: >-
        conditions.was_refused && !conditions.refused_for_good
        && vars.findings.rule in ['touched_protected', 'changed_check', 'edited_test']
      append:
        held: ${{ templates.hold(templates.in_refused_files, templates.refusal) }}

vars:
  attempts: [] # The agent's.
  setbacks: [] # Those of the built-in fixes and of learned patches, in words.
  unpermitted: [] # The approaches that only lacked a permission.
  refusals: [] # The rules that have stopped edits, once for each time.
  held: [] # The errors that have left the ladder.

schema:
  vars:
    attempts: list<Attempt>
    setbacks: list<string>
    unpermitted: list<string>
    refusals: list<string>
    held: list<Hold>

conditions:
  had_setback: vars.setback != ''
  was_refused: vars.editor == 'agent' && vars.findings.rule != '' && (vars.findings.allow != '' || vars.findings.by_tests)
  refused_for_good: >-
    conditions.was_refused && templates.earlier_refusals + 1 >= policy.max_refusals
    && (vars.findings.lacks_permission || !conditions.has_stronger_tier)
  lacked_only_permission: >-
    vars.findings.rule == 'touched_protected' || (conditions.was_up_for_review && vars.findings.on_review != 'ask')

templates:
  # The record, for the next prompt and for the blockers.
  attempt:
    value:
      round: ${{ vars.round }}
      tier: ${{ vars.tier }}
      researched: ${{ size(vars.research) > 0 }}
      signals: ${{ vars.signals.map(signal, signal.name) }}
      sent: ${{ vars.sent }}
      summary: ${{ vars.change.summary }}
      files: ${{ vars.change.files }}
      calls: ${{ vars.change.calls }}
      setback: ${{ vars.setback }}
      undone: ${{ vars.undone }}
      refused: ${{ vars.refused }}
  account_of:
    params: [a]
    text: ${{ a.summary }} → It ${{ if a.setback == '' }}made progress.${{ else }}${{ a.setback.replace('\n', ' ') }}${{ end }}
  approaches: >-
    ${{ distinct(vars.?recalled.approaches.orValue([]) + vars.setbacks
        + vars.attempts.map(a, a.setback != '', templates.account_of(a))) }}

  # The errors that are worth an attempt.
  open: ${{ cel.bind(held, templates.held, vars.now.errors.filter(d, !(d.fingerprint in held))) }}
  # Why each of the others is not, by its fingerprint. An edit elsewhere may mend a type error, so that gets one.
  held: >-
    ${{ cel.bind(terms, templates.terms, merge([{}] + vars.held.map(one, one.terms == terms, {one.fingerprint: one.why})
        + vars.now.in_the_way.map(print, {print: templates.in_the_way})
        + templates.in_protected_files.map(d, d.kind != 'finding' || d.tool in policy.single_file_tools,
            {d.fingerprint: templates.protected}))) }}
  # What `resume --set` can change, so that an error is worth another attempt.
  terms: ${{ hash([templates.inspection, templates.inspected.protected_paths, templates.inspected.?levels.orValue({})]) }}
  hold:
    params: [errors, why]
    text: "${{ cel.bind(terms, templates.terms, errors.map(d, {'fingerprint': d.fingerprint, 'why': why, 'terms': terms})) }}"

  # Which errors.
  unfixed: ${{ vars.now.errors.filter(d, d.fingerprint in vars.sent) }}
  named_by_agent: >-
    ${{ templates.unfixed.filter(d, d.file != ''
        && vars.findings.needs.exists(line, line.contains(d.file.split('/').slice(-1)[0]))) }}
  in_refused_files: >-
    ${{ templates.unfixed.filter(d, !(d.kind in ['test', 'collection'])
        && vars.findings.places.exists(place, place.file == d.file)) }}
  protected_and_tried: ${{ templates.in_protected_files.filter(d, d.fingerprint in vars.sent) }}
  in_protected_files: >-
    ${{ cel.bind(globs, templates.protected_globs, vars.now.errors.filter(d,
        size(globs) > 0 && d.kind in ['finding', 'syntax', 'config'] && d.file != '' && glob(d.file, globs))) }}
  protected_globs: >-
    ${{ templates.inspected.protected_paths.map(path, path.replaceMatches(r'^\.?/|/$', ''))
        .map(path, [path, path + '/**']).flatten() }}

  # And why.
  protected: The file is in inspected-edit.protected_paths.
  in_the_way: >-
    The file is in ignore_paths, but its error keeps other code from being checked.
    Mend it, or exclude the file in the check's own config.
  need: The agent needs ${{ vars.findings.needs.join(' ').truncate(400) }}
  earlier_refusals: ${{ size(vars.refusals.filter(rule, rule == vars.findings.rule)) }}
  refusal: >-
    The rule ${{ vars.findings.rule }} stopped
    ${{ if templates.earlier_refusals == 0 }}the fix${{ else }}${{ templates.earlier_refusals + 1 }} attempts${{ end }}.
    ${{ if vars.findings.allow == '' }}If the tests are wrong, correct them first.${{ else }}See
    inspected-edit.${{ vars.findings.allow.split('=')[0] }} in the policy.${{ end }}
