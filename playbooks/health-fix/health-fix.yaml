# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: health-fix
format: 1
description: >-
  Fixes lint, type, build and test errors. It goes on while it makes progress, undoes whatever makes things worse,
  escalates when it stalls, files what it cannot fix, learns from what it did, and commits.

inputs:
  error_source:
    type: array
    items: { type: string }
    default: []
    description: >-
      The checks to run: a tool such as tsc or mypy, a name from the config's `checks`, or a command. Join several with
      +, as in eslint+tsc. By default, those that `fixbook checks` lists.
  error_list:
    type: string
    from_file: true
    default: ""
    description: Output of checks that you have run. It says which checks to run; they are still run.
  only:
    type: string
    from_file: true
    description: Fix just these diagnostics, given as a checker's output or as JSON, and introduce no others.
  scope:
    enum: [blocking-only, all]
    default: blocking-only
    description: Whether warnings are fixed too.
  excerpts:
    type: array
    default: []
    description: For a calling playbook. Code around the errors, to show to the agent.
    items:
      type: object
      properties: { file: { type: string }, line: { type: integer }, source: { type: string } }
      required: [file, line, source]

policy:
  # Run the checks as the project's scripts, workspaces and CI do. With false, each tool runs at the root with no flags.
  discover: true
  # Tidy the files that a change touched with the project's formatter, before they are measured.
  format: true
  # With more failed imports of packages that are not installed, the other errors cannot be trusted, and the run stops.
  max_failed_imports: 20
  # What to commit: `own` is only what the run changed, `all` is all uncommitted work, and `none` is nothing.
  commit: own
  # The commit's message, with any of {fixed}, {remaining}, {total}, {checks} and {run}. Empty is fixbook's own.
  commit_message: ""
  # The branch to work and commit on, with {run} for the run's id. A new one is made only for a fix. Empty is the current one.
  branch: ""
  # Files and folders, as globs, whose errors are left as they are. One that a fix causes there still counts.
  ignore_paths: []
  # Push the commit. When the remote is ahead, rebase once and push again.
  push: false
  # Skip the commit hooks when errors remain, since a hook that runs the checks would refuse the commit.
  partial_no_verify: false
  # Let the agent change what existing tests expect, with no review.
  allow_test_edits: false
  # Let the agent change the checks' config and scripts, with no review.
  allow_check_edits: false
  # What becomes of an edit that needs review: ask, reject, accept, or auto, which asks if someone is there and
  # otherwise sets it aside as a patch.
  on_review: auto
  # The name, under the config's `agents`, of a second agent that must accept each change. Empty is none.
  reviewer: ""
  # The most measurements to spend on finding the good part of a change that is partly wrong. 0 undoes it whole.
  max_trials: 8
  # When one rule has stopped so many edits, their errors leave the ladder. Unless only a permission is lacking, the
  # strong tier has a try first.
  max_refusals: 2
  # What these tools report can be fixed only in its own file, so in a protected one it is not attempted.
  single_file_tools: [eslint, oxlint, biome, prettier, ruff, ruff-format, gofmt, cargo-fmt]
  # What to try when the agent stalls, a round each and in this order. After stronger_model the climb begins again.
  ladder: [different_approach, stronger_model, web_research, decompose, deep_research, rearchitect]
  # The most rounds to give the agent. 0 is no limit.
  max_rounds: 0
  # From this many rounds in a row without progress, each one adds to the stall count that drives the ladder.
  flat_rounds: 2
  # So many edits of one file are THRASH.
  thrash_edits: 3
  # An error that outlasts so many attempts without progress is SAME ERROR.
  same_error_attempts: 3
  # How many of the latest tool calls are searched for a LOOP, which is one run of three made twice.
  loop_window: 6
  # When the errors are taken one file at a time, so many agents work at once, each in a private work tree.
  jobs: 1
  # The agent assesses itself after every so many rounds. 0 is never.
  assess_every: 3
  # The TypeScript fixes to apply with no model. These keep behaviour and hide nothing.
  typescript_fixes:
    - type-only-import # import { T } becomes import type { T }; a module with side effects stays loaded
    - type-only-export # export { T } becomes export type { T }
    - add-override # adds the override modifier, and never removes one
    - unused-import # removes unused imports, but no variable or parameter
    - missing-import # imports an unknown name when exactly one module declares it
    - import-extension # './a' becomes './a.js' or './a/index.js'
    - index-signature-access # env.HOME becomes env['HOME']

schema:
  policy:
    commit: own | all | none
    commit_message: { type: string, placeholders: [fixed, remaining, total, checks, run] }
    branch: { type: string, placeholders: [run] }
    ignore_paths: { type: array, items: { type: string, minLength: 1 } }
    on_review: auto | ask | reject | accept
    reviewer: string
    ladder: list<different_approach | stronger_model | web_research | decompose | deep_research | rearchitect>
    max_rounds: { type: integer, minimum: 0 }
  vars:
    now: Measurement
    best: Measurement
    accepted: string?

vars:
  issue: null # The tracking issue.
  initial: 0
  fixed: 0
  now: null # The measurement of the files as they are.
  best: null # The best measurement so far,
  best_snapshot: "" # and its files,
  best_tree: "" # and their hash.
  measured: "" # A snapshot from before it was made.
  changes: [] # By others, one list for each time that they made it out of date.
  improved: false
  edited: [] # The files that kept changes touched.

  # The change being judged: whose it is (fixer, memory or agent), and why it was no progress.
  editor: fixer
  change: { snapshot: "", summary: "", files: [], calls: [] }
  noted: &unnoted { id: "", tree: "" } # A snapshot with it, and the hash of those files.
  setback: ""
  undone: false
  confirming: false # It looks good, so everything is being run.
  findings: null # What the inspection and the judge have against it: see `templates.findings_of`.
  trees: [] # Each state of the files that has been gone on from.

  # For the reviewer.
  accepted: null # The snapshot that it last accepted.
  unaccepted: false # Something has been kept since.
  fixed_at_best: 0
  rejection: "" # Its reasons, until a change is kept.
  reviewer_failed: false

  # What no further attempt is spent on.
  answers: {} # Of the person who reviews, by rule.
  refusals: [] # The rules that have stopped edits, once for each time.
  held: [] # The `fingerprint` of each error that has left the ladder, `why`, and under what `terms`.
  beyond_fixer: [] # The errors that were left when the built-in fixes did harm.
  set_aside: []
  flaky: []
  install_problem: ""

  # The ladder.
  round: 0
  round_progressed: false
  flat: 0
  stalls: 0
  tier: standard
  level: direct
  file: null # When decomposing: the file at hand,
  files_to_go: [] # and the others.
  drafts: [] # With `jobs`: each file's prompt, and then what the agent made of it.
  draft: null # The one at hand.

  # What is known, for the next prompt and for the record.
  attempts: []
  setbacks: [] # Of the built-in fixes and of learned patches.
  recall_due: true
  recalled: null
  patches: []
  tried_patches: []
  signals: []
  sent: []
  assessment: ""
  research: []
  before_agent: null # The snapshot and the errors that the agent started from.

  ladder_left: false
  settled: false # No more edits will be made.
  verified: true
  blockers: []
  checked_out: "" # The policy's branch, once the run is on it.
  commit: null
  notes: []

progress:
  round: "${{ vars.round > 0 ? vars.round : null }}"
  errors: "${{ vars.now == null ? null : size(vars.now.errors) }}"

conditions:
  has_agent: run.agent != null
  green: size(vars.now.errors) == 0
  stalled: vars.flat >= policy.flat_rounds
  # The change let checks go further, and the errors that now hide others are in files that it did not touch.
  uncovered_more: >-
    templates.measurement(result.outputs).unchecked < vars.now.unchecked
    && result.outputs.introduced.all(d, d.kind in ['finding', 'test'] || (d.kind != 'config' && d.file != '' && !(d.file in vars.change.files)))
  # A plain line names no tool. When no check reports any of them, that may be because theirs was not run.
  only_is_of_another_tool: >-
    size(inputs.error_source) == 0 && size(vars.now.hiding) + vars.now.unchecked == 0
    && cel.bind(lines, templates.choice.unattributed, size(lines) > 0 && lines.all(print, print in vars.now.absent))
  # A person does one edit at a time.
  in_parallel: >-
    policy.jobs > 1 && vars.level == 'decompose' && run.agent != 'manual' && vars.draft == null
    && size(vars.drafts) + size(vars.files_to_go) > 0
  on_strong_tier: vars.tier == 'strong'
  has_stronger_tier: "!conditions.on_strong_tier && 'stronger_model' in policy.ladder"
  off_the_branch: policy.branch != '' && vars.checked_out != templates.branch
  # Of the change being judged.
  got_further: size(result.outputs.hiding) < size(vars.now.hiding) || conditions.uncovered_more
  brought_to_light: size(templates.judged.uncovered) > 0 && size(templates.judged.gone) > size(templates.judged.caused)
  helps: conditions.got_further || conditions.brought_to_light || result.outputs.rank < vars.best.rank
  # Otherwise the tests are missing because a file is broken, which has a rule of its own.
  tests_can_tell: size(result.outputs.hiding) <= size(vars.now.hiding) || conditions.uncovered_more
  only_runs_changed: size(templates.judged.gone) > 0 && templates.judged.gone.all(d, d.kind in ['test', 'collection', 'unreadable'])
  unreadably_worse: templates.judged.caused.exists(d, d.kind == 'unreadable')
  was_refused: vars.editor == 'agent' && vars.findings.rule != '' && (vars.findings.allow != '' || vars.findings.?by_tests == true)
  was_up_for_review: vars.findings.up_for_review && size(vars.findings.doubts) > 0
  at_best: vars.noted.tree == vars.best_tree
  may_be_divided: "!vars.findings.divided && policy.max_trials > 0 && vars.editor != 'memory'"

templates:
  # What two parts give, filled out for a project that has ejected an earlier version of one.
  measurement:
    params: [outputs]
    text: >-
      ${{ merge({'plan': null, 'jobs': [], 'partial': false, 'unchecked': 0, 'not_checked': [], 'failed_imports': 0, 'absent': [],
          'gone': [], 'uncovered': [], 'caused': [], 'harm': [], 'broken_tests': [], 'lost_tests': [], 'mended_tests': [], 'flaky_tests': [],
          'ignored': [], 'in_the_way': []},
          outputs) }}
  judged: ${{ templates.measurement(steps.judge.outputs) }}
  findings_of:
    params: [attempt]
    value:
      rule: ${{ attempt.?rule.orValue('') }}
      reason: ${{ attempt.?reason.orValue('') }}
      # A person could let it through. Other edits that a rule stops are merely wrong.
      lacks_permission: ${{ attempt.?rule.orValue('') != '' && (attempt.?verdict == 'review' || attempt.?rule == 'touched_protected') }}
      allow: ${{ attempt.?allow.orValue('') }}
      places: ${{ attempt.?places.orValue([]) }}
      doubts: ${{ attempt.?doubts.orValue([]).filter(doubt, vars.answers[?doubt.rule] != true) }}
      on_review: ${{ attempt.?on_review.orValue('') }}
      needs: ${{ attempt.?needs.orValue([]) }}
      growth: ${{ attempt.?lines_added.orValue(0) - attempt.?lines_removed.orValue(0) }}
      up_for_review: false
      by_tests: false # The rule is one of the judge's, which no policy lifts.
      whole: ${{ attempt.?replaced.orValue('') }} # A snapshot with all of the change.
      fixes: [] # The errors that all of it was measured to fix,
      harm: [] # and what it broke.
      divided: false # Its good part has been looked for,
      part: null # and this is what keep-good-part gave.
  hunks: ${{ steps.?list_hunks.hunks.orValue([]) }}
  amend: { params: [fields], text: "${{ merge(vars.findings, fields) }}" }
  # It counts as one refusal only as long as the same tests stand in the way.
  stopped_by:
    params: [rule, tests]
    text: "${{ templates.amend({'rule': rule + ' (' + templates.test_names(tests) + ')', 'allow': '', 'lacks_permission': false, 'by_tests': true}) }}"
  inspected: ${{ policyOf('inspected-edit') }}
  bad_levels: ${{ cel.bind(levels, templates.inspected.?levels.orValue({}), levels.filter(rule, !(levels[rule] in ['accept', 'review', 'reject']))) }}
  inspection:
    value:
      allow_test_edits: ${{ policy.allow_test_edits }}
      allow_check_edits: ${{ policy.allow_check_edits || templates.inspected.allow_check_edits }}
      on_review: "${{ policy.on_review == 'auto' ? templates.inspected.?on_review.orValue('auto') : policy.on_review }}"
  choice: "${{ merge({'plan': null, 'unplaced': [], 'unattributed': []}, steps.choose_checks.outputs) }}"
  checks: ${{ vars.now.sources.join('+') }}
  # What leads to the checks, which an edit must leave as it is.
  guarded: ${{ distinct(vars.now.sources + vars.now.jobs.map(job, job.via)) }}
  # Only a dry run's first measurement is real.
  left_out: "${{ run.dry_run ? templates.measurement(steps.measure_first.outputs).not_checked : vars.now.not_checked }}"
  not_checked: >-
    ${{ size(templates.left_out) == 0 ? ''
    : '\nNot checked:' + templates.some_of(templates.left_out.map(one, one.what.truncate(100) + ': ' + one.why.truncate(200))) }}
  remedies: ${{ vars.now.hiding.map(d, d.kind == 'unreadable' && d.suggestion != '', '\n' + d.suggestion).distinct().join('') }}
  wanted: "${{ has(inputs.only) ? steps.choose_checks.outputs.reported : null }}"
  ignore:
    params: [counted]
    value:
      paths: ${{ policy.ignore_paths }}
      single_file_tools: ${{ policy.single_file_tools }}
      counted: ${{ counted.map(d, d.fingerprint) }}
  ignored: >-
    ${{ [size(vars.now.ignored)].map(count, count > 0,
        'Left out by ignore_paths: ' + plural(count, 'error') + templates.some_of(vars.now.ignored.map(d, templates.headline(d)))) }}
  headline:
    params: [d]
    text: >-
      ${{ d.file == '' ? d.source : d.file + (d.line > 0 ? ':' + string(d.line) : '') }}:
      ${{ trim(d.code + ' ' + d.message.split('\n')[0].replace(' Its output ends:', '')).truncate(160) }}
  some_of:
    params: [lines]
    text: ${{ lines.slice(0, 5).map(line, '\n  ' + line).join('') }}${{ templates.more(size(lines) - 5) }}
  more: { params: [count], text: "${{ count > 0 ? '\\n  and ' + string(count) + ' more' : '' }}" }
  errors_left: ${{ templates.some_of(vars.now.errors.map(d, templates.headline(d))) }}
  actor: >-
    ${{ vars.editor == 'fixer' ? 'Built-in fixes' : vars.editor == 'memory' ? 'The learned patch'
    : 'Round ' + string(vars.round) + (vars.file.orValue('') == '' ? '' : ', ' + vars.file) }}
  test_names: { params: [tests], text: "${{ tests.slice(0, 3).map(test, test.name.truncate(100)).join(', ') }}${{ size(tests) > 3 ? ' and more' : '' }}" }
  doubts: ${{ vars.findings.doubts.map(doubt, doubt.what + ' ' + doubt.advice).join(' ') }}
  part_kept: >-
    only a part was kept.${{ vars.findings.reason == '' ? '' : ' ' + vars.findings.reason }}${{
    size(vars.findings.part.dropped) == 0 ? '' : ' Dropped: ' + vars.findings.part.dropped.slice(0, 8).join('; ') + '.' }}
  # It is worth tracing only in a change that may have fixed something too.
  harm_to_trace: >-
    ${{ !has(steps.judge) ? [{'file': '', 'line': 0, 'text': 'the checks to fail to run'}]
    : size(templates.judged.gone) > 0 || templates.judged.jobs.exists(job, job.deferred) || conditions.unreadably_worse ? templates.judged.harm : [] }}
  it_caused: >-
    ${{ cel.bind(errors, templates.judged.caused.filter(d, d.kind != 'test' || size(templates.judged.broken_tests) == 0),
        size(errors) == 0 ? '' : ' It caused ' + errors.slice(0, 3).map(d, templates.headline(d).replaceMatches(r'\.$', '')).join('; ') + '.') }}

  in_protected_files: >-
    ${{ cel.bind(globs, templates.inspected.protected_paths.map(path, path.replaceMatches(r'^\.?/|/$', '')).map(path, [path, path + '/**']).flatten(),
        size(globs) == 0 ? [] : vars.now.errors.filter(d, d.kind in ['finding', 'syntax', 'config'] && d.file != '' && glob(d.file, globs))) }}
  # What `resume --set` can change, so that an error is worth another attempt.
  terms: ${{ hash([templates.inspection, templates.inspected.protected_paths, templates.inspected.?levels.orValue({})]) }}
  hold: { params: [errors, why], text: "${{ cel.bind(terms, templates.terms, errors.map(d, {'fingerprint': d.fingerprint, 'why': why, 'terms': terms})) }}" }
  in_the_way: The file is in ignore_paths, but its error keeps other code from being checked. Mend it, or exclude the file in the check's own config.
  protected: The file is in inspected-edit.protected_paths.
  # Why no attempt is spent on an error, by its fingerprint. An edit elsewhere may mend a type error, so that gets one.
  held: >-
    ${{ cel.bind(terms, templates.terms, merge([{}] + vars.held.map(one, one.terms == terms, {one.fingerprint: one.why})
        + vars.now.in_the_way.map(print, {print: templates.in_the_way})
        + templates.in_protected_files.map(d, d.kind != 'finding' || d.tool in policy.single_file_tools, {d.fingerprint: templates.protected}))) }}
  open: ${{ cel.bind(held, templates.held, vars.now.errors.filter(d, !(d.fingerprint in held))) }}
  at_hand: ${{ templates.open.filter(d, vars.file == null || d.file == vars.file) }}
  files_with_errors: ${{ templates.open.map(d, d.file).distinct() }}
  with_this_prompt: >-
    ${{ vars.drafts + [{'file': vars.file, 'sent': vars.sent, 'signals': vars.signals, 'prompt': steps.write_prompt.outputs.prompt}] }}
  drafts_to_go: ${{ cel.bind(files, templates.files_with_errors, vars.drafts.filter(one, one.file in files)) }}
  unfixed: ${{ vars.now.errors.filter(d, d.fingerprint in vars.sent) }}
  # Those in the files that the agent named, or all if it named none and got nowhere.
  wanting_help: >-
    ${{ cel.bind(named, templates.unfixed.filter(d, d.file != '' && vars.findings.needs.exists(line, line.contains(d.file.split('/').slice(-1)[0]))),
        size(named) > 0 || size(vars.findings.needs) == 0 || vars.setback == '' ? named : templates.unfixed) }}
  times_refused: ${{ size(vars.refusals.filter(rule, rule == vars.findings.rule)) + 1 }}
  # When the same refusal recurs, all that the edit was for. Before that, those in the very file that may not be edited.
  wanting_permission: >-
    ${{ !conditions.was_refused ? []
    : templates.times_refused >= policy.max_refusals && (vars.findings.lacks_permission || !conditions.has_stronger_tier)
      ? templates.unfixed.filter(d, size(vars.findings.fixes) == 0 ? vars.setback != '' : d.fingerprint in vars.findings.fixes)
    : templates.unfixed.filter(d, vars.findings.rule in ['touched_protected', 'changed_check', 'edited_test']
      && !(d.kind in ['test', 'collection']) && vars.findings.places.exists(place, place.file == d.file)) }}
  refusal: >-
    The rule ${{ vars.findings.rule }} stopped ${{ templates.times_refused == 1 ? 'the fix' : string(templates.times_refused) + ' attempts' }}.
    ${{ vars.findings.allow == '' ? 'If the tests are wrong, correct them first.' : 'See inspected-edit.' + vars.findings.allow.split('=')[0] + ' in the policy.' }}
  newly_held: >-
    ${{ vars.editor != 'agent' ? []
    : templates.hold(templates.in_protected_files.filter(d, vars.setback != '' && d.fingerprint in vars.sent), templates.protected)
      + templates.hold(templates.wanting_help, 'The agent needs ' + vars.findings.needs.join(' ').truncate(400))
      + templates.hold(templates.wanting_permission, templates.refusal) }}
  not_attempted: >-
    ${{ cel.bind(held, templates.held, cel.bind(reasons, vars.now.errors.map(d, d.fingerprint in held, held[d.fingerprint]).countBy(why, why),
        size(reasons) == 0 ? '' : '\nLeft for you:' + templates.some_of(reasons.map(why, plural(reasons[why], 'error') + ': ' + why)))) }}
  change_of:
    params: [attempt]
    value:
      snapshot: ${{ attempt.snapshot }}
      summary: "${{ trim(attempt.summary) == '' ? 'No account was given.' : attempt.summary.replaceMatches(r'\\s+', ' ').trim().truncate(400) }}"
      files: ${{ attempt.files }}
      # An agent that reports no tool calls is known by the files that it changed.
      calls: >-
        ${{ size(attempt.tool_calls) == 0 ? attempt.files.map(file, 'edit ' + file)
        : attempt.tool_calls.map(c, [c.tool, c.operation, c.path].filter(part, part != '').join(' ')) }}
  refusal_of:
    params: [attempt]
    text: "${{ attempt.outcome == 'failed' ? 'failed' : 'was rejected' }}, and was undone. ${{ attempt.outputs.reason.replace('\\n', ' ').truncate(600) }}"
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
  account_of:
    {
      params: [a],
      text: "${{ a.summary }} → ${{ a.setback == '' ? 'It made progress.' : 'It ' + a.setback.replace('\\n', ' ') }}",
    }
  approaches: >-
    ${{ distinct(vars.?recalled.approaches.orValue([]) + vars.setbacks + vars.attempts.map(a, a.setback != '', templates.account_of(a))) }}
  rung: ${{ policy.ladder.slice(vars.stalls - 1)[?0].orValue('') }}
  total: ${{ vars.fixed + size(vars.now.errors) }}
  commit_message: >-
    ${{ conditions.green
    ? 'chore: fix ' + templates.checks + ' errors (' + string(vars.fixed) + ' resolved)'
    : 'chore: partial fix — ' + string(vars.fixed) + '/' + string(templates.total) + ' ' + templates.checks + ' errors resolved' }}
  message_in_force: >-
    ${{ [fill(policy.commit_message, {'fixed': vars.fixed, 'remaining': size(vars.now.errors), 'total': templates.total, 'checks': templates.checks, 'run': run.id}),
        templates.commit_message].filter(text, trim(text) != '')[0] }}
  branch: "${{ fill(policy.branch, {'run': run.id}) }}"
  # What was fixed and what is left add up to what there was at first and what came to light.
  origins: >-
    ${{ templates.total < vars.initial && size(vars.flaky) > 0 ? ' (' + string(vars.initial - templates.total) + ' more went with no edit)'
    : templates.total <= vars.initial ? ''
    : ' (' + string(vars.initial) + ' at first, and ' + string(templates.total - vars.initial) + ' that came to light)' }}
  set_aside: "${{ conditions.green ? [] : vars.set_aside.distinct().slice(-3) }}"
  notes: >-
    ${{ templates.not_checked + templates.remedies + templates.not_attempted
    + ((size(vars.flaky) == 0 ? [] : ['Flaky, with another result on the same files:' + templates.some_of(vars.flaky)])
      + templates.ignored + [vars.rejection].map(why, why != '', 'The reviewer rejected a fix: ' + why) + templates.set_aside.map(one, one.note) + vars.notes).map(note, '\n' + note).join('') }}
  self_assessment: { file: prompts/self-assessment.md }
  outputs:
    value:
      initial: ${{ vars.initial }}
      remaining: ${{ size(vars.now.errors) }}
      environment: ${{ size(vars.now.environment) }}
      rounds: ${{ vars.round }}
      blockers: ${{ vars.blockers }}
      commit: ${{ vars.commit }}
      not_checked: ${{ templates.left_out }}
      set_aside: ${{ templates.set_aside.map(one, one.path) }}
      flaky: ${{ vars.flaky }}
      ignored: ${{ size(vars.now.ignored) }}

start: choose_checks
finally: clean_up
states:
  # ── Measure ────────────────────────────────────────────────────────────────────────────────────────────────────────
  choose_checks:
    call: choose-checks
    with:
      named: ${{ inputs.error_source }}
      output: ${{ inputs.?only.orValue(inputs.error_list) }}
      discover: ${{ policy.discover }}
    next:
      unknown_commit_policy: { when: "!(policy.commit in ['own', 'all', 'none'])", to: bad_policy }
      unknown_review_policy: { when: "!(templates.inspection.on_review in ['auto', 'ask', 'reject', 'accept'])", to: bad_review_policy }
      no_jobs: { when: policy.jobs < 1, to: bad_jobs }
      unknown_level: { when: size(templates.bad_levels) > 0, to: bad_level }
      no_checks: { when: result.outcome == 'none', to: nothing_to_run }
      unreadable_only:
        when: has(inputs.only) && size(result.outputs.reported) == 0
        to: nothing_to_pick
      foreign_files: { when: size(templates.choice.unplaced) > 0, to: not_this_project }
      chosen: { to: note_start }

  note_start:
    do: git.snapshot
    with: { identify: true }
    set:
      best_tree: ${{ result.tree }}
      trees: ["${{ result.tree }}"]
      findings: ${{ templates.findings_of({}) }}
    next: measure_first

  measure_first:
    call: measure-errors
    with:
      sources: ${{ steps.choose_checks.outputs.sources }}
      plan: ${{ templates.choice.plan }}
      scope: ${{ inputs.scope }}
      wanted: ${{ templates.wanted }}
      ignore: ${{ templates.ignore([]) }}
    set:
      now: ${{ templates.measurement(result.outputs) }}
      best: ${{ templates.measurement(result.outputs) }}
      best_snapshot: ${{ steps.note_start.id }}
      measured: ${{ steps.note_start.id }}
      initial: ${{ size(result.outputs.errors) }}
      flaky: ${{ templates.measurement(result.outputs).flaky_tests.map(test, test.name) }}
    say: >-
      ${{ size(vars.now.jobs) > 0 && vars.now.jobs.all(job, job.evidence == 'not_run') ? ''
      : templates.checks + ': ' + plural(vars.initial, 'error') + ' to fix.' }}
    next:
      not_installed: { when: vars.now.failed_imports > policy.max_failed_imports, to: install_first }
      unknown_origin: { when: conditions.only_is_of_another_tool, to: cannot_tell }
      nothing_to_fix: { when: conditions.green, set: { ladder_left: true }, to: confirm }
      work_to_do: { to: open_issue }

  open_issue:
    do: tracker.create
    with:
      key: health-fix ${{ templates.checks }}
      title: "chore: fix ${{ templates.checks }} errors (${{ plural(vars.initial, 'error') }})"
      body: ${{ fence(templates.errors_left.slice(1)) }}
      type: chore
      priority: 0
    set:
      issue: ${{ result.id }}
    on_error: untracked
    next: claim_issue

  claim_issue:
    do: tracker.claim
    with:
      id: ${{ vars.issue }}
    on_error: untracked
    next: before_fixer

  untracked:
    say: The run goes on with no tracking issue. ${{ error.message }}
    next: before_fixer

  # ── Fix with no model ───────────────────────────────────────────────────────────────────────────────────────────────
  before_fixer:
    do: git.snapshot
    next: run_fixer

  run_fixer:
    do: check.fix
    with:
      diagnostics: ${{ cel.bind(beyond, (vars.beyond_fixer + vars.now.in_the_way).countBy(print, print), vars.now.errors.filter(d, !(d.fingerprint in beyond))) }}
      plan: ${{ vars.now.plan }}
      typescript_fixes: ${{ policy.typescript_fixes }}
      protected_paths: ${{ templates.inspected.protected_paths }}
      test_files: ${{ templates.inspected.test_files }}
    say: "${{ result.skipped.map(skip, 'Built-in fixes, ' + skip.tool + ': ' + skip.reason).join('\\n') }}"
    next:
      # A dry run cannot know what the fixer would do, and shows the agent's part when there is one.
      applied: { when: size(result.applied) > 0 || (run.dry_run && !conditions.has_agent), to: note_fixed_files }
      nothing_applied: { to: consult_memory }

  note_fixed_files:
    do: git.diff
    with:
      whose: own
      since: ${{ steps.before_fixer.id }}
    set:
      editor: fixer
      change:
        snapshot: ${{ steps.before_fixer.id }}
        summary: The built-in fixes (${{ steps.run_fixer.applied.map(one, one.fix).slice(0, 8).join(', ') }}).
        files: ${{ result.paths }}
        calls: []
      findings: ${{ templates.findings_of({}) }}
    next: before_judging

  consult_memory:
    next:
      not_yet_consulted: { when: vars.recall_due, to: recall }
      patch_to_try: { when: size(vars.patches) > 0, to: apply_learned_patch }
      nothing_more: { to: plan_round }

  recall:
    call: recall-fixes
    with:
      errors: ${{ vars.now.errors }}
    set:
      recall_due: false
      recalled: ${{ result.outputs }}
      patches: ${{ result.outputs.patches.filter(skill, !(skill.path in vars.tried_patches)) }}
    next: consult_memory

  apply_learned_patch:
    call: inspected-edit
    with:
      patch: ${{ vars.patches[0].patch }}
      checks: ${{ templates.guarded }}
      caller_reviews: true
    policy: &inspection
      allow_test_edits: ${{ policy.allow_test_edits }}
      allow_check_edits: ${{ templates.inspection.allow_check_edits }}
      on_review: ${{ templates.inspection.on_review }}
    set:
      editor: memory
      findings: ${{ templates.findings_of(result.outputs) }}
      change: "${{ templates.change_of(merge(result.outputs, {'summary': 'The learned patch ' + vars.patches[0].name + '.'})) }}"
      tried_patches: ${{ vars.tried_patches + [vars.patches[0].path] }}
      patches: ${{ vars.patches.slice(1) }}
    next: &after_inspection
      accepted: &accepted { when: result.outcome == 'accepted', to: before_judging }
      restored: &restored
        set:
          setback: ${{ templates.refusal_of(result) }}
          undone: true
          install_problem: ${{ result.outputs.?install_problem.orValue('') }}
        to: weigh_rest

  mark_stale:
    do: memory.mark
    with:
      path: ${{ vars.tried_patches[size(vars.tried_patches) - 1] }}
      status: stale
    on_error: consult_memory
    next: consult_memory

  # ── The ladder ──────────────────────────────────────────────────────────────────────────────────────────────────────
  plan_round:
    next:
      asked_to_finish: { when: run.finishing, to: give_up }
      nothing_within_reach: { when: size(templates.open) == 0, to: give_up }
      no_agent:
        when: "!conditions.has_agent"
        append:
          notes: "No agent is configured, so no model was tried. To add one, run `fixbook init`, or set `agent: { use: claude }` in .fixbook/config.yaml."
        to: give_up
      out_of_rounds:
        when: policy.max_rounds > 0 && vars.round >= policy.max_rounds
        append:
          notes: Stopped after ${{ plural(vars.round, 'round') }}, which is the limit of max_rounds.
        to: give_up
      not_stalled:
        when: vars.stalls == 0
        set: { level: direct }
        to: start_round
      stronger_model: { when: "!conditions.on_strong_tier && 'stronger_model' in policy.ladder.slice(0, vars.stalls)", to: use_strong_tier }
      # With no stronger model to move to, it takes that rung too.
      different_approach:
        when: templates.rung in ['different_approach', 'stronger_model'] && 'different_approach' in policy.ladder
        set: { level: different_approach }
        say: Stalled. Asking for a different approach.
        to: start_round
      web_research:
        when: templates.rung == 'web_research'
        set: { level: web_research }
        say: Stalled. Searching the web.
        to: look_up
      decompose:
        when: templates.rung == 'decompose'
        set:
          level: decompose
          files_to_go: ${{ templates.files_with_errors }}
        say: Stalled. Taking one file at a time.
        to: start_round
      deep_research:
        when: templates.rung == 'deep_research'
        set: { level: deep_research }
        say: Stalled. Researching the installed versions.
        to: look_up
      rearchitect:
        when: templates.rung == 'rearchitect'
        set: { level: rearchitect }
        say: Stalled. Tracing the cause, and trying another design in a copy.
        to: start_round
      # No rule has taken this rung, as when an override has removed its own.
      rung_skipped:
        when: vars.stalls < size(policy.ladder)
        set:
          stalls: ${{ vars.stalls + 1 }}
        to: plan_round
      blockers:
        say: Every strategy has been tried.
        to: give_up

  use_strong_tier:
    set: { tier: strong, stalls: 0, level: stronger_model }
    say: Stalled. Moving to the strong tier.
    next: start_round

  look_up:
    call: research-errors
    with:
      errors: ${{ templates.open }}
      deep: ${{ vars.level == 'deep_research' }}
      tier: ${{ vars.tier }}
    set:
      research: ${{ distinct(vars.research + result.outputs.findings) }}
    next: start_round

  start_round:
    set:
      round: ${{ vars.round + 1 }}
      round_progressed: false
      editor: agent
      drafts: []
      draft: null
    next:
      # A person who does the edits needs no pause to think.
      time_to_assess:
        when: policy.assess_every > 0 && vars.round > 1 && (vars.round - 1) % policy.assess_every == 0 && run.agent != 'manual'
        to: assess
      go_on: { to: read_signals }

  assess:
    do: agent.ask
    with:
      prompt: ${{ templates.self_assessment }}
      task: self-assessment
      tier: ${{ vars.tier }}
    set:
      assessment: "${{ result.ok ? result.summary.trim().truncate(1500) : '' }}"
    next: read_signals

  read_signals:
    call: read-signals
    with:
      attempts: ${{ vars.attempts }}
      errors: ${{ templates.open.filter(d, size(vars.files_to_go) == 0 || d.file == vars.files_to_go[0]) }}
      stalled: ${{ vars.level != 'direct' }}
      thrash_edits: ${{ policy.thrash_edits }}
      same_error_attempts: ${{ policy.same_error_attempts }}
      loop_window: ${{ policy.loop_window }}
    set:
      signals: ${{ result.outputs.signals }}
      file: ${{ vars.files_to_go[?0] }}
      files_to_go: ${{ vars.files_to_go.slice(1) }}
      before_agent: "${{ vars.before_agent.orValue({'snapshot': vars.best_snapshot, 'errors': vars.now.errors}) }}"
    next: write_prompt

  write_prompt:
    call: write-fix-prompt
    with:
      errors: ${{ templates.at_hand }}
      sent: ${{ vars.attempts.map(a, a.sent).flatten() }}
      signals: ${{ vars.signals }}
      approaches: >-
        ${{ steps.?run_fixer.skipped.orValue([]).slice(0, 6).map(skip, 'Built-in fixes, ' + skip.tool + ': ' + skip.reason) + templates.approaches }}
      # Lessons of other errors help only once the usual way has gone wrong.
      skills: "${{ vars.recalled.skills + (vars.signals.exists(s, s.name in ['THRASH', 'SAME ERROR']) ? vars.recalled.lessons : []) }}"
      research: ${{ vars.research }}
      excerpts: ${{ inputs.excerpts }}
      jobs: ${{ vars.now.jobs }}
      assessment: ${{ vars.assessment }}
      allow_test_edits: ${{ policy.allow_test_edits }}
    set:
      sent: ${{ result.outputs.sent }}
    next:
      in_a_copy: { when: vars.level == 'rearchitect', to: rearchitect }
      more_prompts:
        when: conditions.in_parallel && size(vars.files_to_go) > 0
        set:
          drafts: ${{ templates.with_this_prompt }}
        to: read_signals
      last_prompt:
        when: conditions.in_parallel
        set:
          drafts: ${{ templates.with_this_prompt }}
        to: make_drafts
      in_place: { to: attempt }

  # Only the agents work at once. Each one's patch is then inspected and judged here, in turn, like any other edit.
  make_drafts:
    each: ${{ vars.drafts }}
    parallel: ${{ policy.jobs }}
    call: draft-fix
    isolate: true
    with:
      prompt: ${{ item.prompt }}
      tier: ${{ vars.tier }}
      checks: ${{ templates.guarded }}
      inspection: ${{ templates.inspection }}
    set:
      drafts: ${{ indices(result).map(at, merge(vars.drafts[at], result[at].outputs)) }}
    on_error: drafts_failed
    next: take_draft

  drafts_failed:
    set:
      files_to_go: ${{ vars.drafts.map(one, one.file) }}
      draft: ${{ vars.drafts[0] }}
      drafts: []
    say: The files are taken in turn. ${{ error.message }}
    next: read_signals

  take_draft:
    do: git.snapshot
    set:
      draft: ${{ templates.drafts_to_go[0] }}
      drafts: ${{ templates.drafts_to_go.slice(1) }}
      file: ${{ templates.drafts_to_go[0].file }}
      sent: ${{ templates.drafts_to_go[0].sent }}
      signals: ${{ templates.drafts_to_go[0].signals }}
    next:
      has_patch: { when: vars.draft.patch != '', to: apply_draft }
      changed_nothing:
        when: vars.draft.attempt.outcome == 'accepted'
        set: &as_drafted
          findings: ${{ templates.findings_of(vars.draft.attempt.outputs) }}
          change: "${{ templates.change_of(merge(vars.draft.attempt.outputs, {'snapshot': result.id})) }}"
        to: before_judging
      came_to_nothing:
        set:
          <<: *as_drafted
          setback: ${{ templates.refusal_of(vars.draft.attempt) }}
          undone: true
        to: after_change

  apply_draft:
    call: inspected-edit
    with:
      patch: ${{ vars.draft.patch }}
      checks: ${{ templates.guarded }}
      caller_reviews: true
    policy: *inspection
    set:
      findings: "${{ templates.findings_of(merge(result.outputs, {'needs': vars.draft.attempt.outputs.?needs})) }}"
      change: >-
        ${{ templates.change_of(merge(result.outputs, {'summary': vars.draft.attempt.outputs.summary, 'tool_calls': vars.draft.attempt.outputs.tool_calls})) }}
    next:
      # An earlier file's fix changed the same lines, so this one gets an attempt on the files as they now are.
      overtaken:
        when: result.outputs.?rule == 'not_applied' && !run.finishing
        set:
          files_to_go: ["${{ vars.file }}"]
        to: read_signals
      accepted: *accepted
      restored: *restored

  attempt:
    call: inspected-edit
    with:
      prompt: ${{ steps.write_prompt.outputs.prompt }}
      task: fix-errors
      tier: ${{ vars.tier }}
      checks: ${{ templates.guarded }}
      caller_reviews: true
    policy: *inspection
    set:
      findings: ${{ templates.findings_of(result.outputs) }}
      change: ${{ templates.change_of(result.outputs) }}
    next:
      never_made:
        when: result.outputs.?rule == 'finishing'
        set:
          round: ${{ vars.round - 1 }}
        to: give_up
      irreversible:
        when: result.outputs.?irreversible.orValue('') != ''
        set:
          verified: false
          notes: ${{ vars.notes + [result.outputs.reason + ' ' + result.outputs.?irreversible.orValue('')] }}
        to: give_up
      accepted: *accepted
      restored: *restored

  rearchitect:
    call: rearchitect
    with:
      brief: ${{ steps.write_prompt.outputs.brief }}
      sources: ${{ vars.now.sources }}
      plan: ${{ vars.now.plan }}
      baseline: ${{ vars.now.all }}
      tier: ${{ vars.tier }}
      allow_test_edits: ${{ policy.allow_test_edits }}
    set:
      assessment: "${{ result.outputs.analysis == '' ? vars.assessment : result.outputs.analysis }}"
      findings: ${{ templates.findings_of({}) }}
    on_error: prototype_failed
    next:
      promising: { when: result.outcome == 'promising', to: apply_prototype }
      fruitless:
        set:
          change: "${{ templates.change_of({'snapshot': '', 'summary': result.outputs.summary, 'files': [], 'tool_calls': []}) }}"
          setback: ${{ result.outputs.setback }}
          undone: true
        to: after_change

  prototype_failed:
    set:
      change: { snapshot: "", summary: A prototype in a copy., files: [], calls: [] }
      findings: ${{ templates.findings_of({}) }}
      setback: could not be made. ${{ error.message }}
      undone: true
    next: after_change

  apply_prototype:
    call: inspected-edit
    with:
      patch: ${{ steps.rearchitect.outputs.patch }}
      checks: ${{ templates.guarded }}
      caller_reviews: true
    policy: *inspection
    set:
      findings: ${{ templates.findings_of(result.outputs) }}
      change: "${{ templates.change_of(merge(result.outputs, {'summary': steps.rearchitect.outputs.summary})) }}"
    next: *after_inspection

  # ── Judge ───────────────────────────────────────────────────────────────────────────────────────────────────────────
  before_judging:
    set: { confirming: false }
    next:
      has_formatter:
        when: policy.format && size(vars.change.files) > 0 && size(vars.now.?plan.formatters.orValue([])) > 0
        to: tidy
      as_it_is: { to: note_tree }

  tidy:
    do: check.format
    with:
      files: ${{ vars.change.files }}
      plan: ${{ vars.now.plan }}
      protected_paths: ${{ templates.inspected.protected_paths }}
    say: "${{ result.skipped.map(skip, 'Not formatted with ' + skip.tool + ': ' + skip.reason).join('\\n') }}"
    next: note_tree

  note_tree:
    do: git.snapshot
    with: { identify: true }
    set: { noted: "${{ result }}" }
    next: list_hunks

  list_hunks:
    do: git.hunks
    with:
      whose: own
      since: ${{ vars.change.snapshot }}
      until: ${{ vars.noted.id }}
    next: judge

  judge:
    call: measure-errors
    with:
      sources: ${{ vars.now.sources }}
      plan: ${{ vars.now.plan }}
      changed: "${{ vars.confirming ? [] : vars.change.files }}"
      scope: ${{ inputs.scope }}
      wanted: ${{ templates.wanted }}
      previous: ${{ vars.now }}
      hunks: ${{ templates.hunks }}
      growth: ${{ vars.findings.growth }}
    set:
      flaky: "${{ distinct(vars.flaky + templates.measurement(result.outputs).flaky_tests.map(test, test.name)) }}"
    on_error: broke_the_checks
    next:
      # An override may lead a change straight here.
      not_noted: { when: vars.noted.id == '', to: before_judging }
      # A pass rests on one complete run.
      looks_green:
        when: templates.measurement(result.outputs).partial && size(result.outputs.errors) == 0 && !vars.confirming
        set: { confirming: true }
        to: judge
      tests_unseen:
        when: conditions.helps && templates.judged.jobs.exists(job, job.deferred) && !vars.confirming
        set: { confirming: true }
        to: judge
      no_edit:
        when: size(vars.change.files) == 0 && conditions.only_runs_changed
        set:
          # Luck must not make a pass of earlier edits that fixed nothing.
          now: "${{ conditions.at_best ? templates.judged : vars.now }}"
          best: "${{ conditions.at_best ? templates.judged : vars.best }}"
          held: ${{ vars.held + templates.hold(templates.judged.gone, 'It is flaky.') }}
          flaky: >-
            ${{ distinct(vars.flaky + (size(templates.judged.mended_tests) > 0 ? templates.judged.mended_tests.map(test, test.name) : templates.judged.gone.map(d, templates.headline(d)))) }}
          setback: changed no file, so what passes now is flaky.
          undone: false
        to: after_change
      broke_a_test:
        when: size(templates.judged.broken_tests) > 0 && conditions.tests_can_tell
        set:
          setback: "broke a test that passed, and was undone: ${{ templates.test_names(templates.judged.broken_tests) }}.${{ templates.it_caused }}"
          findings: ${{ templates.stopped_by('broke_a_test', templates.judged.broken_tests) }}
        to: roll_back
      lost_a_test:
        when: size(templates.judged.lost_tests) > 0 && conditions.tests_can_tell
        set:
          setback: "kept a test from running, which is no fix, and was undone: ${{ templates.test_names(templates.judged.lost_tests) }}."
          findings: ${{ templates.stopped_by('lost_a_test', templates.judged.lost_tests) }}
        to: roll_back
      only_luck:
        when: conditions.only_runs_changed && size(templates.judged.mended_tests) == 0 && size(templates.judged.flaky_tests) >= size(templates.judged.gone)
        set:
          setback: "mended no test for certain, and was undone: ${{ templates.test_names(templates.judged.flaky_tests) }} passes only at times."
        to: roll_back
      seen_before:
        when: conditions.helps && size(vars.change.files) > 0 && vars.noted.tree != '' && vars.noted.tree in vars.trees
        set: { setback: "went back to files that were tried before, and was undone." }
        to: roll_back
      partly_wrong:
        when: >-
          size(templates.judged.gone) > 0 && size(templates.judged.caused) > 0 && (conditions.helps || result.outputs.rank == vars.now.rank)
          && !has(inputs.only) && size(result.outputs.introduced_environment) == 0 && size(templates.hunks) > 1 && conditions.may_be_divided
        to: try_to_better
      needs_review:
        when: size(vars.findings.doubts) > 0 && conditions.helps && size(result.outputs.introduced_environment) == 0
        to: seek_review
      doubtful:
        when: size(vars.findings.doubts) > 0
        set:
          setback: "did not help, and was undone. ${{ vars.findings.doubts.map(doubt, doubt.what).join(' ') }}${{ templates.it_caused }}"
        to: roll_back
      # A syntax, config or collection error hides others, so the count says nothing while their number changes.
      mended:
        when: size(result.outputs.hiding) < size(vars.now.hiding)
        set:
          fixed: ${{ vars.fixed + max(size(vars.now.hiding) - size(result.outputs.hiding), size(templates.judged.gone)) }}
          recall_due: true # The errors that it hid have not been looked up.
        say: "${{ templates.actor }}: mended an error that hid others; ${{ plural(size(result.outputs.errors), 'error') }} left."
        to: keep
      uncovered:
        when: conditions.uncovered_more
        set:
          fixed: ${{ vars.fixed + cel.bind(left, result.outputs.all.map(d, d.fingerprint), size(vars.now.errors.filter(d, !(d.fingerprint in left)))) }}
          recall_due: true
        say: >-
          ${{ templates.actor }}: ${{ size(vars.now.errors) }} → ${{ plural(size(result.outputs.errors), 'error') }},
          with more of the code now checked.
        to: keep
      broke_a_file:
        when: size(result.outputs.hiding) > size(vars.now.hiding)
        set:
          setback: "caused an error that hides others, and was undone: ${{ templates.headline(result.outputs.hiding[size(result.outputs.hiding) - 1]) }}"
        to: roll_back
      broke_the_environment:
        when: size(result.outputs.introduced_environment) > 0
        set:
          setback: "needed something that is not there, and was undone: ${{ templates.headline(result.outputs.introduced_environment[0]) }}"
        to: roll_back
      cut_short:
        when: templates.measurement(result.outputs).unchecked > vars.now.unchecked
        set:
          setback: >-
            kept other code from being checked, and was undone${{ result.outputs.introduced.slice(0, 1).map(d, ': ' + templates.headline(d)).join('') }}
        to: roll_back
      made_it_worse:
        when: conditions.unreadably_worse && !conditions.helps
        set:
          setback: made the check fail in a worse way, and was undone.${{ templates.it_caused }}
        to: roll_back
      # An import now resolves, a run gets past its first failure, or a checker shows its next error.
      came_to_light:
        when: conditions.brought_to_light && (!has(inputs.only) || size(templates.judged.caused) == 0)
        set:
          fixed: ${{ vars.fixed + size(templates.judged.gone) - size(templates.judged.caused) }}
          recall_due: true
        say: >-
          ${{ templates.actor }}: fixed ${{ plural(size(templates.judged.gone), 'error') }}, which brought
          ${{ size(templates.judged.uncovered) }} more to light; ${{ plural(size(result.outputs.errors), 'error') }} left.
        to: keep
      strayed:
        when: has(inputs.only) && size(result.outputs.introduced) > 0
        set:
          setback: "introduced another diagnostic, and was undone: ${{ templates.headline(result.outputs.introduced[0]) }}"
        to: roll_back
      regressing:
        when: result.outputs.rank > vars.now.rank
        set:
          setback: took the errors from ${{ size(vars.now.errors) }} to ${{ size(result.outputs.errors) }}, and was undone.${{ templates.it_caused }}
        to: roll_back
      progress:
        when: result.outputs.rank < vars.best.rank
        set:
          fixed: ${{ vars.fixed + max(0, size(vars.now.errors) - size(result.outputs.errors)) }}
        say: >-
          ${{ templates.actor }}: ${{ run.dry_run ? 'kept if it helps' : string(size(vars.now.errors)) + ' → ' + plural(size(result.outputs.errors), 'error') }}.
        to: keep
      stale_patch:
        when: vars.editor == 'memory'
        set: { setback: "fixed nothing, and was undone." }
        to: roll_back
      flat:
        set:
          now: ${{ templates.measurement(result.outputs) }}
          edited: ${{ distinct(vars.edited + vars.change.files) }}
          trees: ${{ vars.trees + [vars.noted.tree] }}
          setback: "${{ size(vars.change.files) == 0 ? 'changed no file.' : 'left ' + plural(size(result.outputs.errors), 'error') + ', as before.' }}"
          undone: false
        to: after_change

  broke_the_checks:
    set:
      setback: "kept the checks from running, and was undone: ${{ error.message }}"
    next: roll_back

  seek_review:
    set:
      findings: >-
        ${{ templates.amend({'rule': vars.findings.doubts[0].rule, 'allow': vars.findings.doubts[0].allow,
            'places': vars.findings.doubts.map(doubt, doubt.places).flatten(), 'fixes': templates.judged.gone.map(d, d.fingerprint),
            'reason': templates.doubts, 'lacks_permission': true, 'up_for_review': true, 'divided': false}) }}
    next:
      someone_to_ask: { when: vars.findings.on_review == 'ask', to: ask_for_review }
      nobody_there:
        set:
          setback: "needs review, and was set aside. ${{ templates.doubts }}"
        to: roll_back

  # The files may change while a person thinks, so an approved change is measured again.
  ask_for_review:
    call: ask-for-review
    with:
      since: ${{ vars.change.snapshot }}
      doubts: ${{ vars.findings.doubts }}
      answers: ${{ vars.answers }}
      gain: It fixes ${{ plural(size(templates.judged.gone), 'error') }}, and leaves ${{ size(templates.judged.errors) }}.
    set:
      answers: ${{ result.outputs.answers }}
    next:
      approved:
        when: result.outcome == 'approved'
        set:
          findings: "${{ templates.amend({'doubts': [], 'rule': '', 'reason': '', 'places': [], 'fixes': [], 'lacks_permission': false}) }}"
        to: note_tree
      unanswered:
        when: run.finishing
        set:
          findings: "${{ templates.amend({'on_review': 'set_aside'}) }}"
          setback: "needs review, and was set aside. ${{ templates.doubts }}"
        to: roll_back
      declined:
        set:
          setback: "was declined in review, and was undone. ${{ templates.doubts }}"
        to: roll_back

  keep:
    do: git.snapshot
    set:
      unaccepted: ${{ vars.accepted != vars.noted.id }}
      fixed_at_best: ${{ vars.fixed }}
      rejection: ""
      now: ${{ templates.measurement(steps.judge.outputs) }}
      best: ${{ templates.measurement(steps.judge.outputs) }}
      best_snapshot: ${{ result.id }}
      best_tree: ${{ vars.noted.tree }}
      measured: ${{ vars.noted.id }}
      trees: ${{ vars.trees + [vars.noted.tree] }}
      improved: true
      edited: ${{ distinct(vars.edited + vars.change.files) }}
      setback: ""
      undone: false
      round_progressed: true
    next: after_change

  roll_back:
    do: git.restore
    with:
      snapshot: ${{ vars.change.snapshot }}
    set:
      undone: true
      findings: "${{ templates.amend({'whole': result.replaced, 'harm': templates.harm_to_trace}) }}"
    next:
      # Or a later measurement could pass with it.
      not_all_undone:
        when: size(result.left) > 0
        set:
          verified: false
          notes: >-
            ${{ vars.notes + ['An edit that was not kept is partly still in ' + result.left.slice(0, 5).join(', ')
            + ', since someone else has changed the same lines. Look there, then run again.'] }}
        to: reinstall
      default: { to: reinstall }

  reinstall:
    call: sync-installed
    with:
      since: ${{ steps.roll_back.replaced }}
      undone: true
    set:
      install_problem: ${{ result.outputs.?reason.orValue('') }}
    next: weigh_rest

  # ── Keep the good part ──────────────────────────────────────────────────────────────────────────────────────────────
  weigh_rest:
    next:
      some_may_help:
        when: >-
          conditions.may_be_divided && vars.findings.whole != '' && vars.install_problem == '' && vars.verified
          && size(vars.findings.places) + size(vars.findings.harm) > 0
        to: find_good_part
      nothing_to_save: { to: weigh_patch }

  find_good_part:
    call: keep-good-part
    with: &division
      since: ${{ vars.change.snapshot }}
      until: ${{ vars.findings.whole }}
      before: ${{ vars.now }}
      refused: ${{ vars.findings.places }}
      caused: ${{ vars.findings.harm }}
      trials: ${{ policy.max_trials }}
      scope: ${{ inputs.scope }}
      wanted: ${{ templates.wanted }}
      checks: ${{ templates.guarded }}
      inspection: ${{ templates.inspection }}
      answers: ${{ vars.answers }}
      keeps_doubts: ${{ !conditions.was_up_for_review }}
    set:
      findings: "${{ templates.amend({'divided': true, 'part': result.outcome == 'kept' ? result.outputs : null}) }}"
    next: weigh_patch

  weigh_patch:
    next:
      awaits_review: { when: vars.findings.on_review == 'set_aside' && conditions.was_up_for_review && vars.verified, to: set_aside }
      nothing_to_review: { to: weigh_part }

  set_aside:
    call: set-aside
    with:
      since: ${{ vars.findings.?part.snapshot.orValue(vars.change.snapshot) }}
      until: ${{ vars.findings.whole }}
      doubts: ${{ vars.findings.doubts }}
    set:
      set_aside: ${{ vars.set_aside + [result.outputs] }}
    next: weigh_part

  # The change does no net harm, so it stays whole unless a harmless part of it does as well.
  try_to_better:
    call: keep-good-part
    with:
      <<: *division
      until: ${{ vars.noted.id }}
      caused: ${{ templates.judged.harm }}
      trials: "${{ templates.judged.rank < vars.best.rank ? min(2, policy.max_trials) : policy.max_trials }}"
    next:
      part_is_better:
        when: result.outcome == 'kept' && result.outputs.rank <= templates.judged.rank
        set:
          findings: "${{ templates.amend({'divided': true, 'part': result.outputs}) }}"
        to: weigh_part
      whole_is_better:
        set:
          findings: "${{ templates.amend({'divided': true}) }}"
        to: back_to_whole

  back_to_whole:
    call: go-back
    with:
      snapshot: ${{ vars.noted.id }}
    next: judge

  weigh_part:
    next:
      part_kept:
        when: vars.findings.part != null
        set:
          setbacks: >-
            ${{ vars.setbacks + [templates.actor + ': ' + templates.part_kept] }}
          change: "${{ merge(vars.change, {'files': vars.findings.part.files}) }}"
          findings: "${{ templates.amend(merge(vars.findings.part.review, {'part': null, 'reason': ''})) }}"
        say: ${{ vars.setbacks[size(vars.setbacks) - 1] }}
        to: before_judging
      none_kept: { to: after_change }

  after_change:
    set:
      noted: *unnoted
      held: ${{ vars.held + templates.newly_held }}
      refusals: "${{ vars.refusals + (conditions.was_refused && (vars.findings.lacks_permission || vars.setback != '') ? [vars.findings.rule] : []) }}"
      beyond_fixer: "${{ vars.beyond_fixer + (vars.editor == 'fixer' && (vars.undone || vars.findings.divided) ? vars.now.errors.map(d, d.fingerprint) : []) }}"
      attempts: "${{ vars.attempts + (vars.editor == 'agent' ? [templates.attempt] : []) }}"
      setbacks: "${{ vars.setbacks + (vars.editor != 'agent' && vars.setback != '' ? [templates.account_of(templates.attempt)] : []) }}"
    say: "${{ vars.setback == '' ? '' : templates.actor + ': ' + vars.setback }}"
    next:
      green: { when: conditions.green, to: settle_install }
      in_doubt: { when: "!vars.verified", to: give_up }
      no_reviewer: { when: vars.reviewer_failed, to: give_up }
      install_disagrees:
        when: vars.install_problem != ''
        set:
          notes: ${{ vars.notes + ['Nothing more was tried, since what is installed no longer agrees with the files. ' + vars.install_problem] }}
        to: give_up
      patch_failed: { when: vars.editor == 'memory' && vars.setback != '', to: mark_stale }
      no_round: { when: vars.editor != 'agent', to: consult_memory }
      next_draft: { when: size(vars.drafts) > 0 && size(templates.drafts_to_go) > 0, to: take_draft }
      next_file:
        when: "!run.finishing && vars.files_to_go.exists(file, file in templates.files_with_errors)"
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

  # Or every further attempt would be blamed for what someone else has broken.
  look_around:
    call: still-measured
    with:
      since: ${{ vars.measured }}
      earlier: ${{ vars.changes.slice(-1) }}
    next:
      holds: { when: result.outcome == 'same', to: count_stalls }
      outdated:
        set:
          changes: ${{ result.outputs.changes }}
        to: drop_flat_edits

  drop_flat_edits:
    call: go-back
    with:
      snapshot: ${{ vars.best_snapshot }}
    set:
      now: ${{ vars.best }}
    say: ${{ result.message }}
    next: note_anew

  count_stalls:
    next:
      keeps_breaking_a_rule:
        when: conditions.has_stronger_tier && size(vars.refusals.filter(rule, rule == vars.findings.rule)) >= policy.max_refusals
        set:
          stalls: ${{ max(vars.stalls, indices(policy.ladder).filter(at, policy.ladder[at] == 'stronger_model')[0]) + 1 }}
        to: plan_round
      stalled:
        when: conditions.stalled
        set:
          stalls: ${{ vars.stalls + 1 }}
        to: plan_round
      not_yet: { to: plan_round }

  # ── Keep the record ─────────────────────────────────────────────────────────────────────────────────────────────────
  give_up:
    do: git.restore
    with:
      snapshot: ${{ vars.best_snapshot }}
    set:
      now: ${{ vars.best }}
    next: settle_install

  settle_install:
    call: sync-installed
    with:
      since: ${{ steps.?give_up.replaced.orValue('') }}
      undone: true
    set: { ladder_left: true, changes: [] }
    say: ${{ result.outputs.?reason.orValue('') }}
    next: learn

  learn:
    call: learn-from-fix
    with:
      errors: >-
        ${{ cel.bind(left, vars.now.all.map(d, d.fingerprint),
            vars.?before_agent.errors.orValue([]).filter(d, !(d.fingerprint in left))) }}
      attempts: ${{ vars.attempts }}
      since: ${{ vars.?before_agent.snapshot.orValue('') }}
      files: ${{ vars.edited }}
      unsolved: "${{ conditions.green ? vars.?recalled.skills.orValue([]).map(s, s.kind == 'unsolved' && s.score == 1, s.path) : [] }}"
    on_error: not_learned
    next:
      learned:
        when: result.outcome == 'learned'
        say: Kept this fix for next time, in ${{ result.outputs.path }}
        to: confirm
      nothing_new: { to: confirm }

  not_learned:
    say: The fix could not be kept for next time. ${{ error.message }}
    next: confirm

  # A verdict belongs to the files that were measured.
  confirm:
    call: still-measured
    with:
      since: ${{ vars.measured }}
      earlier: ${{ vars.changes }}
    set:
      changes: ${{ result.outputs.changes }}
    next:
      holds: { when: result.outcome == 'same', to: update_blockers }
      outdated: { when: result.outcome == 'changed', to: note_anew }
      never_settles: &never_settles
        set:
          verified: false
          notes: ${{ vars.notes + [result.message] }}
        to: update_blockers

  note_anew:
    do: git.snapshot
    with: { identify: true }
    next: measure_anew

  measure_anew:
    call: measure-errors
    with:
      sources: ${{ vars.now.sources }}
      plan: ${{ vars.now.plan }}
      scope: ${{ inputs.scope }}
      wanted: ${{ templates.wanted }}
      ignore: ${{ templates.ignore(vars.now.errors.filter(d, !(d.fingerprint in vars.now.in_the_way))) }}
    set:
      now: ${{ templates.measurement(result.outputs) }}
      best: ${{ templates.measurement(result.outputs) }}
      best_snapshot: ${{ steps.note_anew.id }}
      best_tree: ${{ steps.note_anew.tree }}
      measured: ${{ steps.note_anew.id }}
    on_error: not_measurable
    next:
      winding_up: { when: vars.ladder_left, to: confirm }
      green: { when: conditions.green, to: settle_install }
      work_to_do: { to: count_stalls }

  not_measurable:
    set:
      verified: false
      notes: ${{ vars.notes + ['The checks do not run on the files as they now are. ' + error.message] }}
    next: update_blockers

  update_blockers:
    call: file-blockers
    with:
      errors: ${{ vars.now.errors }}
      present: ${{ vars.now.all }}
      sources: ${{ vars.now.sources }}
      complete: ${{ vars.verified && size(vars.now.hiding) == 0 && vars.now.unchecked == 0 }}
      # What only lacked a permission may be the right fix in a later run.
      approaches: ${{ templates.approaches.filter(one, !one.matches('It needs review|It changed what is protected')).slice(-40) }}
      research: ${{ vars.research.slice(-6) }}
      next_steps: ${{ vars.assessment }}
    set:
      blockers: ${{ result.outputs.ids }}
    say: "${{ size(result.outputs.closed) == 0 ? '' : 'Closed ' + plural(size(result.outputs.closed), 'blocker') + '.' }}"
    on_error: blockers_not_filed
    next:
      filed:
        when: size(vars.blockers) > 0
        set:
          notes: "${{ ['Filed ' + plural(size(vars.blockers), 'blocker') + ':' + templates.some_of(result.outputs.locations)] + vars.notes }}"
        to: decide_commit
      none_to_file: { to: decide_commit }

  blockers_not_filed:
    set:
      notes: "${{ ['The blockers could not be brought up to date. ' + error.message] + vars.notes }}"
    next: decide_commit

  # ── Commit and end ──────────────────────────────────────────────────────────────────────────────────────────────────
  decide_commit:
    set: { settled: true }
    next:
      nothing_fixed: { when: "!vars.improved", to: conclude }
      tried_already: { when: has(steps.commit), to: conclude }
      not_wanted:
        when: policy.commit == 'none' || !vars.verified || conditions.off_the_branch
        set:
          notes: ${{ vars.notes + ['The changes are in the work tree, uncommitted.'] }}
        to: conclude
      wanted: { to: commit }

  commit:
    call: commit-fix
    with:
      message: ${{ templates.message_in_force }}
      since: ${{ steps.note_start.id }}
      edited: ${{ vars.edited }}
      measurement: ${{ vars.now }}
      scope: ${{ inputs.scope }}
      mode: ${{ policy.commit }}
      no_verify: ${{ policy.partial_no_verify && !conditions.green }}
      push: ${{ policy.push }}
    set:
      commit: ${{ result.outputs.commit }}
      now: ${{ merge(vars.now, result.outputs.measurement) }}
      verified: ${{ result.outcome == 'done' }}
      notes: ${{ vars.notes + result.outputs.notes }}
    next: confirm_again

  # Hooks, a rebase and a push take long too.
  confirm_again:
    call: still-measured
    with:
      since: ${{ vars.measured }}
      earlier: ${{ vars.changes }}
    set:
      changes: ${{ result.outputs.changes }}
    next:
      holds: { when: result.outcome == 'same', to: conclude }
      outdated: { when: result.outcome == 'changed', to: note_anew }
      never_settles: *never_settles

  conclude:
    next:
      tracked: { when: vars.issue != null, to: close_issue }
      untracked: { to: choose_outcome }

  close_issue:
    do: tracker.close
    with:
      id: ${{ vars.issue }}
      reason: >-
        ${{ !vars.verified ? 'The result is unverified.' : conditions.green ? 'All errors fixed in ' + plural(vars.round, 'round')
        : (vars.improved ? 'Partial fix. ' : 'No fix. ') + plural(size(vars.now.errors), 'error') + ' filed as P0 blockers.' }}
    on_error: issue_left_open
    next: choose_outcome

  issue_left_open:
    say: The tracking issue ${{ vars.issue }} could not be closed. ${{ error.message }}
    next: choose_outcome

  choose_outcome:
    next:
      unverified: { when: "!vars.verified", to: unverified }
      nothing_fixed: { when: "!conditions.green && !vars.improved", to: fail }
      errors_remain: { when: "!conditions.green", to: partial }
      only_environment: { when: size(vars.now.environment) > 0, to: environment }
      all_clear: { to: pass }

  pass:
    outcome: pass
    say: >-
      ${{ run.dry_run && (vars.initial > 0 || vars.now.unchecked > 0)
      ? 'The checks that a dry run can run found ' + plural(vars.initial, 'error')
      : (vars.fixed == 0 && size(vars.flaky) > 0 ? 'Nothing was fixed, and a test is flaky' : vars.initial == 0 ? 'Nothing to fix'
        : vars.fixed == 0 && has(steps.measure_anew) ? 'Someone else fixed it meanwhile'
        : 'Fixed ' + plural(vars.fixed, 'error') + templates.origins) + ': '
        + (has(inputs.only) ? 'none of those listed is left' : templates.checks + ' reports no errors')
        + templates.ignored.map(note, ' outside ignore_paths').join() }}.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  partial:
    outcome: partial
    exit: 1
    say: |-
      Fixed ${{ vars.fixed }} of ${{ plural(templates.total, 'error') }}${{ templates.origins }}. Still there:${{ templates.errors_left }}${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  unverified:
    outcome: partial
    exit: 1
    say: Fixed ${{ plural(vars.fixed, 'error') }}, but the files as they now are could not be checked.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  fail:
    outcome: fail
    exit: 1
    say: |-
      Fixed nothing, and left the files as they were. ${{ plural(size(vars.now.errors), 'error') }} still there:${{ templates.errors_left }}${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  environment:
    outcome: environment
    exit: 1
    say: |-
      ${{ vars.fixed > 0 ? 'Fixed ' + plural(vars.fixed, 'error') + '. ' : '' }}What is left comes from the environment, and no edit can fix it:${{
      templates.some_of(vars.now.environment.map(d, templates.headline(d))) }}
      Install or start what is missing, then run health-fix again.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  install_first:
    outcome: environment
    exit: 1
    say: |-
      The project's dependencies are not installed, so nothing was changed:${{ templates.some_of(vars.now.environment.map(d, templates.headline(d))) }}
      Install them, then run health-fix again.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  not_this_project:
    outcome: error
    say: |-
      ${{ has(inputs.only) ? '--only' : '--error-list' }} names files that this project does not have:${{ templates.some_of(templates.choice.unplaced) }}
      Check that the output is of this project and this branch, or take those lines out.

  cannot_tell:
    outcome: error
    say: |-
      ${{ templates.checks }} reports none of these, and nothing says which check did, so they may still be there:${{
      templates.some_of(templates.wanted.filter(d, d.fingerprint in templates.choice.unattributed).map(d, templates.headline(d))) }}
      Name the check with --error-source.

  bad_policy:
    outcome: error
    say: The policy "commit" cannot be "${{ policy.commit }}". Choose from own, all and none.

  bad_review_policy:
    outcome: error
    say: The policy "on_review" cannot be "${{ templates.inspection.on_review }}". Choose from auto, ask, reject and accept.

  bad_jobs:
    outcome: error
    say: The policy "jobs" cannot be ${{ policy.jobs }}. Give it 1 or more.

  bad_level:
    outcome: error
    say: The policy "inspected-edit.levels.${{ templates.bad_levels[0] }}" must be accept, review or reject.

  nothing_to_run:
    outcome: error
    say: |-
      This project has no check that fixbook can find in its configs, scripts, Makefile or CI. See `fixbook checks`.
      Name one, as in --error-source 'npm test'.

  nothing_to_pick:
    outcome: error
    say: |-
      No diagnostic could be read from --only.
      Give it a checker's output, or a JSON list such as [{"file": "a.ts", "code": "TS2322"}].

  # A failure that no rule expects must not leave an edit behind that was never shown to help.
  clean_up:
    next:
      unfinished_work: { when: vars.initial > 0 && !vars.settled, to: back_to_best }
      nothing_to_undo: { to: check_issue }

  back_to_best:
    do: git.restore
    with:
      snapshot: ${{ vars.best_snapshot }}
    next: reinstall_after_failure

  reinstall_after_failure:
    call: sync-installed
    with:
      since: ${{ steps.back_to_best.replaced }}
      undone: true
    say: ${{ result.outputs.?reason.orValue('') }}
    next: check_issue

  check_issue:
    next:
      tracked: { when: vars.issue != null, to: abandon_issue }
      untracked: { to: cleaned_up }

  abandon_issue:
    do: tracker.close
    with:
      id: ${{ vars.issue }}
      reason: The run failed. ${{ error.message }}
    next: cleaned_up

  cleaned_up:
    outcome: error

# What only runs when the policy asks for it. Inserted, it is also on the ways that an override adds.
before:
  choose_checks:
    # A branch that exists has other files, so it comes before anything is measured.
    - name: enter_branch
      if: conditions.off_the_branch
      call: work-on-branch
      with: { name: "${{ templates.branch }}", create: false }
      set: { checked_out: "${{ result.outputs.branch }}" }
      append: { notes: "${{ result.outputs.notes }}" }
    - if: steps.?enter_branch.outcome == 'blocked'
      outcome: error
      say: ${{ vars.notes.slice(-1).join() }}

  decide_commit:
    - name: make_branch
      if: conditions.off_the_branch && vars.improved && !has(steps.make_branch)
      call: work-on-branch
      with: { name: "${{ templates.branch }}", create: true }
      set: { checked_out: "${{ result.outputs.branch }}" }
      append: { notes: "${{ result.outputs.notes }}" }

  keep:
    # It sees all since it last accepted, so also the edits that stayed though they fixed nothing.
    - name: ask_reviewer
      if: policy.reviewer != ''
      call: second-opinion
      with:
        agent: ${{ policy.reviewer }}
        since: ${{ vars.accepted.orValue(steps.note_start.id) }}
        files: ${{ distinct(vars.edited + vars.change.files) }}
        goal: |-
          To fix these errors of ${{ templates.checks }}:
          ${{ for d in templates.judged.gone.slice(0, 40) }}
          ${{ templates.headline(d) }}
          ${{ end }}
      next:
        accepted:
          when: result.outcome == 'accepted'
          set:
            accepted: ${{ vars.noted.id }}
          say: "${{ templates.actor }}: accepted by ${{ policy.reviewer }}."
        rejected:
          when: result.outcome == 'rejected'
          set:
            fixed: ${{ vars.fixed_at_best }}
            setback: was rejected by the reviewer, and was undone. ${{ result.message }}
            rejection: ${{ result.message }}
          to: roll_back
        unanswered:
          set:
            fixed: ${{ vars.fixed_at_best }}
            setback: could not be reviewed, and was undone.
            reviewer_failed: true
            findings: "${{ templates.amend({'divided': true}) }}"
          append:
            notes: ${{ result.message }}
          to: roll_back

invariants:
  measure-before-editing: { before: [check.fix, agent.edit, git.apply], require: measure_first }
  look-up-before-asking: { before: agent.edit, assert: vars.recalled != null }
  every-attempt-is-inspected: { after: agent.edit, require: [inspected-edit/accepted, git.restore, prototype_failed, drafts_failed] }
  commit-only-what-was-measured:
    before: commit
    require: [measure_first, judge, roll_back]
    since: [run_fixer.applied, attempt.accepted, apply_learned_patch.accepted, apply_prototype.accepted, apply_draft.accepted, weigh_part.part_kept]
  keep-only-what-was-reviewed: { before: keep, assert: size(vars.findings.doubts) == 0 }
  errors-left-are-filed: { before: [fail, partial], require: [update_blockers, blockers_not_filed] }
  pass-only-when-green: { before: pass, assert: conditions.green && size(vars.now.environment) == 0 && vars.verified }
  commit-only-an-improvement: { before: git.commit, assert: vars.improved }
  commit-only-on-the-branch: { before: git.commit, assert: "!conditions.off_the_branch" }
  commit-only-what-the-reviewer-accepted: { before: [git.commit, pass], assert: "policy.reviewer == '' || !vars.unaccepted" }
  push-only-when-asked: { before: git.push, assert: policy.push }
