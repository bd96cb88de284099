# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: prove-fix
format: 1
internal: true
description: >-
  For an edit that brought no new error, looks for something that fails on the old code and passes on the new, and says
  whether the edit will do as a fix.

inputs:
  verification: Verification!
  bug: string! # What is wrong.
  since: string! # A snapshot of the old code.
  edited: list<string>! # The files of the fix.
  before: list<CheckOutcome>! # The checks on the old code.
  after: list<CheckOutcome>! # And on the new.

policy:
  # Whether an attempt without proof fails. Otherwise it is kept, and the result says that it is not proven.
  required: false
  # The checks that must pass, even if they failed before.
  must_pass: [acceptance]
  # Those whose old failure may be the bug itself, and so may stay only when a test proves the fix. A single test may
  # also stay when neither the description nor the edit has to do with it.
  may_show_the_bug: [build, tests, custom]
  # A failing test is the bug's own if its name and file share so many words with the description, and more than the proof does.
  shared_words: 2
  empty_words: [test, tests, spec, should, when, with, that, does, from, into, return, returns, fail, fails, error, the, and, for, not]
  # The checks, besides the tests, that prove a fix by failing before it and passing after.
  proving_checks: [acceptance, custom, build, typecheck]
  # Globs of the files in which no change is a change of behaviour.
  prose: ["**/*.{md,rst,adoc}", "**/{README,CHANGELOG,CHANGES,HISTORY,NEWS,NOTES,TODO}{,.txt}"]
  # Patterns of the comments that are.
  directives: ['^#!.*', '^//(?:go:|\s*\+build |export ).*', '^///\s*<reference .*', '@(?:jsx\w*|\w+-environment) +\S+', '^#.*coding[:=].*']
  # How to find comments in the languages that inspected-edit.languages lacks.
  languages:
    with_slashes:
      files: ["**/*.{c,h,cc,cpp,hpp,cs,kt,kts,scala,swift,dart,php,css,scss,jsonc}"]
      comments: ['(?<!\S)//.*', '/\*[^]*?\*/']
      strings: &quoted ['"(?:\\.|[^"\\\n])*"', '''(?:\\.|[^''\\\n])*''']
    with_hashes:
      files: ["**/*.{sh,bash,rb,pl,r,ex,exs,yaml,yml,toml}"]
      comments: ['(?<!\S)#(?!\{).*']
      strings: *quoted

schema:
  policy: { must_pass: list<string>, may_show_the_bug: list<string>, proving_checks: list<string> }
  vars: { proof: Proof, mended: list<TestName>, errors: list<string>, tags: list<string> }
  outputs: { proof: Proof!, errors: list<string>!, tags: list<string>!, root_cause: string!, prevention: string! }

vars:
  proof: { kind: none, evidence: [], reason: "No test was added, and no check that could show the bug was mended." }
  mended: [] # The tests that failed twice before the edit, and have passed twice since.
  errors: []
  tags: []
  root_cause: ""
  prevention: ""

conditions:
  proven: vars.proof.kind != 'none'
  something_passes: inputs.after.exists(check, check.verdict == 'passed' || check.?some_passed.orValue(false))
  changes_code: size(steps.sort_change.code) > 0
  changes_tests: size(steps.sort_change.tests) + size(steps.sort_change.inline_tests) > 0

templates:
  tests_before: ${{ inputs.before.filter(check, check.slot == 'tests' && check.verdict == 'failed') }}
  tests_after: ${{ inputs.after.filter(check, check.slot == 'tests') }}
  named:
    params: [tests]
    text: "${{ tests.map(test, [test.file, test.name].filter(part, part != '').join(': ')) }}"
  # A test that was rewritten along with the code says nothing until it has been run on the old code.
  mended_as_they_were: >-
    ${{ vars.mended.filter(test, !conditions.changes_code || !conditions.changes_tests
        || (test.file != '' && !(test.file in steps.sort_change.tests + steps.sort_change.inline_tests.map(one, one.path)))) }}
  mended_checks: >-
    ${{ inputs.after.map(now, now.verdict == 'passed' && now.slot in policy.proving_checks
        && inputs.before.exists(was, was.?command == now.?command && was.verdict == 'failed'), now.?command.orValue('')) }}

  # ── What failed before, and still does ──
  old: ${{ inputs.after.map(check, check.?old.orValue([])).flatten() }}
  bugs_own: >-
    ${{ templates.old.filter(one, one.slot in policy.must_pass || !one.is_same || (one.slot == 'tests'
        && (inputs.verification.test_selection.?pattern.orValue('') != '' || templates.is_named(one) || templates.is_nearer(one)
            || vars.mended.exists(test, test.file == one.file)))) }}
  is_named:
    params: [one]
    text: ${{ (one.test.matches(r'\w\W*[ _]\w|^Test\w') && inputs.bug.contains(one.test)) || (one.file != '' && inputs.bug.contains(one.file)) }}
  # Mending some other test must not stand in for mending the one that the description speaks of.
  is_nearer:
    params: [one]
    text: >-
      ${{ cel.bind(shared, templates.shared_words(one.file + ' ' + one.test), shared >= policy.shared_words
          && vars.proof.evidence.all(name, templates.shared_words(name) < shared)) }}
  shared_words:
    params: [text]
    text: ${{ cel.bind(said, templates.words(inputs.bug), size(templates.words(text).filter(word, word in said))) }}
  words: { params: [text], text: "${{ text.lowerAscii().findAll('[a-z]{4,}').distinct().filter(word, !(word in policy.empty_words)) }}" }
  maybe_the_bugs: >-
    ${{ templates.old.filter(one, vars.proof.kind != 'test' && !(templates.as_test(one) in templates.unrelated)
        && (one.slot in policy.may_show_the_bug || !conditions.something_passes)) }}
  as_test: { params: [one], value: { file: "${{ one.file }}", name: "${{ one.test }}" } }
  unrelated: ${{ steps.?find_unrelated.tests.orValue([]) }}
  # They fail in the very same words, and the description speaks of something else.
  maybe_unrelated: >-
    ${{ templates.old.filter(one, one.test != '' && !templates.echoes_the_bug(one)
          && templates.tests_before.exists(was, was.?diagnostics.orValue([]).exists(d, one.error.contains(d.message.trim().slice(0, 500)))))
        .map(one, templates.as_test(one)) }}
  echoes_the_bug:
    params: [one]
    text: >-
      ${{ cel.bind(said, templates.stems(inputs.bug), templates.stems(one.file + ' ' + one.test)
          .exists(word, said.exists(other, word.startsWith(other) || other.startsWith(word)))) }}
  # Of the words in camel case too. In another script, each character is one.
  stems:
    params: [text]
    text: >-
      ${{ text.findAll(r'[A-Z][a-z]{2,}|[a-z]{3,}|[A-Z]{3,}|[^\x00-\x7f]').map(word, word.lowerAscii())
          .filter(word, !(word in policy.empty_words)).map(word, word.slice(0, 4)) }}
  as_before:
    params: [failures]
    text: ${{ failures.slice(0, policyOf('run-one-check').max_errors).map(one, one.error + '\n(This check failed before the attempt too.)') }}
  first_line: { params: [text], text: "${{ text.split('\\n')[0] }}" }

  report:
    value:
      proof: ${{ vars.proof }}
      errors: ${{ vars.errors }}
      tags: ${{ vars.tags }}
      root_cause: ${{ vars.root_cause }}
      prevention: ${{ vars.prevention }}

start: sort_change
states:
  sort_change:
    do: change.behaviour
    with:
      since: ${{ inputs.since }}
      paths: ${{ inputs.edited }}
      test_files: ${{ policyOf('inspected-edit').test_files }}
      languages: ${{ merge(policy.languages, policyOf('inspected-edit').languages) }}
      prose: ${{ policy.prose }}
      directives: ${{ policy.directives }}
    next: find_mended_tests

  find_mended_tests:
    if: size(templates.tests_before) > 0 && size(templates.tests_after) > 0
    steps:
      # Read backwards, what the edit mended is what the old code breaks.
      - name: compare_once
        do: test.compare
        with: &with_old_code
          before: ${{ templates.tests_after[0].?records.orValue([]) }}
          after: ${{ templates.tests_before[0].?records.orValue([]) }}
          first_try: ${{ templates.tests_before[0].?first_try }}
        next:
          none: { when: size(result.broken) == 0, to: try_new_tests }
          some: {}
      - name: run_again
        do: test.record
        with:
          command: ${{ inputs.verification.test_selection.?command.orValue(inputs.verification.commands.tests) }}
          pattern: ${{ inputs.verification.test_selection.?pattern }}
          timeout: ${{ policyOf('run-one-check').timeout }}
      - name: compare_again
        do: test.compare
        with:
          <<: *with_old_code
          before: ${{ steps.run_again.records }}
        set:
          mended: ${{ result.broken.filter(test, test in steps.compare_once.broken) }}
    next:
      proven:
        when: size(templates.mended_as_they_were) > 0
        set:
          proof: { kind: test, evidence: "${{ templates.named(templates.mended_as_they_were) }}", reason: "" }
        to: judge
      not_yet: { to: try_new_tests }

  try_new_tests:
    if: conditions.changes_code && conditions.changes_tests
    call: try-old-code
    with:
      verification: ${{ inputs.verification }}
      since: ${{ inputs.since }}
      change: ${{ steps.sort_change }}
    next:
      proven:
        when: size(result.outputs.tests) > 0
        set:
          proof: { kind: test, evidence: "${{ templates.named(result.outputs.tests) }}", reason: "" }
        to: judge
      not_proven:
        set:
          proof: { kind: none, evidence: [], reason: "${{ result.outputs.reason }}" }
        to: find_mended_checks

  find_mended_checks:
    if: size(templates.mended_checks) > 0
    set:
      proof: { kind: check, evidence: "${{ templates.mended_checks }}", reason: "" }
    next: find_unrelated

  find_unrelated:
    if: conditions.changes_code && conditions.something_passes && size(templates.maybe_unrelated) > 0
    do: change.distant_tests
    with:
      since: ${{ inputs.since }}
      paths: ${{ steps.sort_change.code }}
      tests: ${{ templates.maybe_unrelated }}
      languages: ${{ policyOf('inspected-edit').languages }}
    next: judge

  judge:
    next:
      no_behaviour:
        when: "!conditions.changes_code && !conditions.proven"
        set:
          errors: ["The edit changes no behaviour: only comments, layout, prose or tests differ in ${{ inputs.edited.join(', ') }}."]
          tags: [unproven, no_behaviour]
          root_cause: The code does what it did before, so the bug is still there.
          prevention: Reproduce the bug with a test, then change the code that causes it. For a bug in the docs, see prove-fix.prose in the policy.
        to: insufficient
      not_mended:
        when: size(templates.bugs_own) > 0
        set:
          errors: ${{ templates.as_before(templates.bugs_own) }}
          tags: ${{ distinct(templates.bugs_own.map(one, one.slot) + ['not_mended']) }}
          root_cause: >-
            What has to pass failed before the attempt, and still does:
            ${{ templates.first_line(templates.bugs_own[0].error) }}
          prevention: Find the cause of that failure, and mend it too.
        to: insufficient
      perhaps_not_mended:
        when: size(templates.maybe_the_bugs) > 0
        set:
          errors: ${{ templates.as_before(templates.maybe_the_bugs) }}
          tags: ${{ distinct(templates.maybe_the_bugs.map(one, one.slot) + ['not_mended']) }}
          root_cause: >-
            No test shows that the bug is gone, and what failed before the attempt may be the bug:
            ${{ templates.first_line(templates.maybe_the_bugs[0].error) }}
          prevention: If that failure is the bug, mend it. If not, add a test that fails without the fix.
        to: insufficient
      proof_required:
        when: policy.required && !conditions.proven && !run.dry_run
        set:
          errors: ["The fix is not proven. ${{ vars.proof.reason }}"]
          tags: [unproven]
          root_cause: ${{ vars.proof.reason }}
          prevention: Make the fix with a test that fails without it, and that uses only what the old code has.
        to: insufficient
      will_do: { to: sufficient }

  sufficient:
    outcome: sufficient
    outputs: ${{ templates.report }}

  insufficient:
    outcome: insufficient
    exit: 1
    outputs: ${{ templates.report }}

invariants:
  no-behaviour-is-no-fix: { before: sufficient, assert: conditions.changes_code || conditions.proven }
