# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: run-without-fix
format: 1
internal: true
description: In a private work tree, runs the tests with a fix, takes its code out, and runs them twice more.

inputs:
  verification: Verification!
  undo: string! # The patch that takes the fix's code out, and leaves its test files.
  change: result<change.behaviour>!

policy:
  # How a failure says that something does not exist. Each pattern's group is the name. A test that fails for want of a
  # name that the fix brings would fail whatever the old code did, so it proves nothing.
  missing:
    - '([\w$]+)\)? is not (?:a function|a constructor|defined)'
    - '(?:export named|exported member|Named export|import name|name|keyword argument|fixture) [''"]([\w$]+)[''"]'
    - '(?<!''NoneType'' object )(?:has no|does not have the) attribute ''(\w+)'''
    - '(?:Cannot find module|Failed to load url|ENOENT.*open|No such file or directory:) ''?[^''\s]*?([^''\s/]+)(?:''|\s)'
    - 'No module named ''[\w.]*?(\w+)'''
    - '(?:undefined:|undefined (?:method|reference to)|cannot find \w+|no method named|declaration of function) \W?(?:\w+\.)?(\w+)'
    - '([\w-]+): (?:command )?not found'

schema:
  outputs: { tests: list<TestName>!, reason: string! }

templates:
  failures: ${{ steps.?old_code.failures.orValue([]) }}
  lacks:
    params: [d]
    text: ${{ policy.missing.map(pattern, d.message.findAll(pattern)).flatten().filter(name, name in inputs.change.new_names) }}
  lacking: ${{ templates.failures.map(d, templates.lacks(d)).flatten().distinct() }}
  telling: ${{ templates.failures.filter(d, size(templates.lacks(d)) == 0 && !has(d.interrupted)) }}
  # A test's failure is headed by its name. A runner that lists no tests stands for them all.
  shows_the_bug:
    params: [test]
    text: >-
      ${{ templates.telling.exists(d, (d.kind == 'test' && test.name.contains(d.message.split('\n')[0]))
          || (d.tool == 'command' && d.kind in ['finding', 'unreadable'] && test.file == '' && size(templates.lacking) == 0)) }}
  proving: ${{ steps.?compare.broken.orValue([]).filter(test, templates.shows_the_bug(test)) }}
  # What fails with the fix too is no news.
  only_on_old_code: >-
    ${{ templates.failures.filter(d, !steps.new_code.failures.exists(other, other.fingerprint == d.fingerprint)) }}
  why_not: |-
    ${{ if !steps.undo.applied }}
    The fix could not be taken out again. ${{ steps.undo.detail }}
    ${{ else if size(templates.lacking) > 0 }}
    On the old code the tests fail only because it lacks ${{ templates.lacking.join(', ') }}, which the fix brings.
    ${{ else if size(steps.?compare.flaky.orValue([])) > 0 }}
    On the old code a test failed in one run and passed in another: ${{ steps.?compare.flaky.orValue([])[0].name }}
    ${{ else if size(templates.only_on_old_code) > 0 }}
    On the old code the tests do not get as far as the bug. ${{ templates.in_short(templates.only_on_old_code[0]) }}
    ${{ else if size(steps.new_code.failures) > 0 || steps.new_code.reason != '' }}
    No test fails on the old code that passes on the new, in the private copy where both were run.
    ${{ else }}
    The tests pass on the old code too, so they do not show the bug.
    ${{ end }}
  in_short: { params: [d], text: "${{ d.message.replaceMatches(r'\\s+', ' ').truncate(200) }}" }

start: new_code
states:
  # A test may fail here only because this is a copy, so it must first pass here.
  new_code:
    do: test.record
    with: &tests
      command: ${{ inputs.verification.test_selection.?command.orValue(inputs.verification.commands.tests) }}
      pattern: ${{ inputs.verification.test_selection.?pattern }}
      timeout: ${{ policyOf('run-one-check').timeout }}
    next: undo

  undo:
    do: git.apply
    with:
      patch: ${{ inputs.undo }}
    next:
      stale: { when: "!result.applied", to: done }
      applied: { to: keep_inline_tests }

  keep_inline_tests:
    each: ${{ inputs.change.inline_tests }}
    do: file.write
    with:
      path: ${{ item.path }}
      content: ${{ item.text }}
    next: rebuild

  # The tests may run what the build made of the fix. If the build fails, they will say what is wrong.
  rebuild:
    if: inputs.verification.commands.build != null
    call: run-one-check
    with:
      slot: build
      command: ${{ inputs.verification.commands.build }}
    next: old_code

  old_code:
    do: test.record
    with: *tests
    next:
      nothing_shown: { when: size(templates.telling) == 0, to: done }
      some_fail: { to: old_code_again }

  old_code_again:
    do: test.record
    with: *tests
    next: compare

  compare:
    do: test.compare
    with:
      before: ${{ steps.new_code.records }}
      first_try: ${{ steps.old_code.records }}
      after: ${{ steps.old_code_again.records }}
    next: done

  done:
    outcome: done
    outputs:
      tests: ${{ templates.proving }}
      reason: ${{ if size(templates.proving) == 0 }}${{ templates.why_not }}${{ end }}
