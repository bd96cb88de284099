# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: divide-attempt
defaults:
  inputs: { since: before, until: after, commands: [npm test] }
  policy: { max_trials: 8 }
  given:
    list: { hunks: [{ file: a.js }, { file: b.js }] }
    measure: { outputs: { errors: [{ kind: test }] } }

scenarios:
  the attempt's tests go in first, so that they can show which part helps:
    given:
      list: { hunks: [{ file: a.js }, { file: b.js }, { file: a.test.js }] }
      find_good_part: { outcome: kept, outputs: { files: [a.js], dropped: [b.js] } }
    expect: { outcome: kept, with: { cut_tests: { paths: [a.test.js] } }, outputs: { files: [a.js], tests: [a.test.js] } }

  where nothing fails, no part can be shown to help:
    given: { measure: { outputs: { errors: [] } } }
    expect: { outcome: none, never: find_good_part }

  when no part helps, the files are put back:
    given: { find_good_part: { outcome: none } }
    expect: { outcome: none, rules: undo }

  one hunk and its test cannot be divided:
    given: { list: { hunks: [{ file: a.js }, { file: a.test.js }] } }
    expect: { outcome: none, never: measure }

  tests that the inspection refuses are no part of what is kept:
    given:
      list: { hunks: [{ file: a.js }, { file: b.js }, { file: a.test.js }] }
      add_tests: { outcome: rejected }
      find_good_part: { outcome: kept, outputs: { files: [a.js], dropped: [b.js] } }
    expect: { outcome: kept, outputs: { files: [a.js], tests: [] } }
