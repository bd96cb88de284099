# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: run-slice-tests
defaults:
  inputs:
    changed: [src/a.js]
    slices:
      - { id: a, touched_paths: [src/a.js, test/a.test.js] }
      - { id: overlapping, touched_paths: ["src/{a,b}.js", test/ab.test.js] }
      - { id: c, touched_paths: [src/c.js, test/c.test.js] }
      - { id: untested, touched_paths: [src/d.js] }
  policy: { untested_files: ["**/*.md"], max_failures_shown: 1 }
  given:
    file.glob: { paths: [test/a.test.js, test/ab.test.js, test/c.test.js, test/new.test.js] }
scenarios:
  every slice that covers a changed path has its tests run, and so does a new test:
    inputs: { changed: [README.md, src/a.js, test/new.test.js] }
    given:
      test.run: { narrowed: true, tests: 3, command: jest }
    expect:
      with:
        test.run: { files: [test/a.test.js, test/ab.test.js, test/new.test.js] }
      outputs: { tests_run: "the tests of slices a, overlapping, 3 tests (jest)" }

  a runner that cannot select files is said to have run them all:
    expect: { outputs: { tests_run: { contains: the full test suite } } }

  with no slice, the full suite runs:
    inputs: { changed: [src/z.js] }
    expect: { rules: match_slices.no_slice, with: { test.run: { files: [] } } }

  with no test file in the slice, the full suite runs:
    inputs: { changed: [src/d.js] }
    expect: { rules: list_tests.no_test_file, with: { test.run: { files: [] } } }

  a fix that reaches beyond the tested slices gets the full suite:
    inputs: { changed: [src/a.js, src/z.js] }
    expect: { says: No slice has tests for src/z.js., with: { test.run: { files: [] } } }

  zero tests are no pass:
    given:
      test.run: { passed: false, ran: false, reason: None ran. }
    expect: { outcome: not_run, outputs: { details: None ran. } }
    safety: { outcome: { not: passed } }

  failures are listed, up to a limit:
    given:
      test.run: { passed: false, failures: [{ file: a.test.js, message: adds }, { message: divides }] }
    expect: { outcome: failed, outputs: { details: "a.test.js: adds\n\nand 1 more." } }

  before an edit, the same tests are only recorded:
    inputs: { only_record: true }
    given: { test.record: { records: [old] } }
    expect:
      outcome: recorded
      outputs: { tests: [old] }
      with: { test.record: { files: [test/a.test.js, test/ab.test.js] } }
      never: test.run

  that none can run is said before the edit:
    inputs: { only_record: true }
    given: { test.record: { reason: pytest is not installed. } }
    expect: { outcome: recorded, says: pytest is not installed. }

  a recorded test that no longer runs is no pass:
    inputs: { tests_before: [old] }
    given:
      test.run: { narrowed: true }
      test.compare: { lost: [{ file: test/a.test.js, name: adds }] }
    expect:
      outcome: failed
      outputs: { details: "These ran before the fix, and are now skipped or gone:\ntest/a.test.js: adds" }
      with: { test.compare: { files: [test/a.test.js, test/ab.test.js, src/a.js] } }
    safety: { outcome: { not: passed } }

  with all the recorded tests, they pass:
    inputs: { tests_before: [old] }
    expect: { outcome: passed, rules: compare_tests.all_ran }

  a record that is gone is said to be:
    inputs: { tests_before: [old] }
    given: { test.compare: { error: There is no record. } }
    expect: { outcome: passed, says: were not compared }

  a test that has begun to fail is run once more, and no more than that:
    inputs: { tests_before: [old] }
    given:
      test.run: { passed: false }
      look_for_flips: { broken: 1 }
    expect: { outcome: failed, calls: { test.run: 2 } }

  one that failed before too is not:
    inputs: { tests_before: [old] }
    given: { test.run: { passed: false } }
    expect: { outcome: failed, calls: { test.run: 1 } }
