# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: still-measured
defaults:
  inputs: { since: snapshot }
  policy: { max_repeats: 2, by_products: ["**/*.log"], code: ["**/*.ts"] }
scenarios:
  a verdict holds while nobody changes anything:
    expect: { outcome: same }

  a log and a file that a server holds open are no change:
    given: { git.meanwhile: { paths: [out/test.log, rows.csv], busy: [rows.csv] } }
    expect: { outcome: same }

  any other file is:
    given: { git.meanwhile: { paths: [tsconfig.json] } }
    expect: { outcome: changed, outputs: { changes: [[tsconfig.json]] } }

  so is the branch:
    given: { git.meanwhile: { branch_moved: true } }
    expect: { outcome: changed }

  a report that every measurement rewrites is no change the second time:
    inputs: { earlier: [[report.json]] }
    given: { git.meanwhile: { paths: [report.json] } }
    expect: { outcome: same }

  code that keeps changing leaves the result unverified:
    inputs: { earlier: [[a.ts], [a.ts]] }
    given: { git.meanwhile: { paths: [a.ts], busy: [a.ts] } }
    expect: { outcome: unverified, says: a.ts changed again }

  a dry run has nothing to compare:
    dry_run: true
    expect: { outcome: same, never: git.meanwhile }

  code counts wherever it is:
    policy: { by_products: ["**/coverage/**"] }
    given: { git.meanwhile: { paths: [src/coverage/rate.ts] } }
    expect: { outcome: changed }

  a file that was stashed and is back is measured once more:
    given: &back { git.meanwhile: { rewritten: [a.ts] } }
    expect: { outcome: changed }

  but not for ever:
    inputs: { earlier: [[]] }
    given: *back
    expect: { outcome: same }
