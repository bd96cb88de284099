# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-apply
defaults:
  inputs:
    brain: /brain
    record: The decision.
    contract: The contract.
    max_attempts: 3
    eval: { command: npm run eval, timeout: 1m, failure_line: ^FAIL }
    services:
      - { name: orders, path: orders, repository: . }
      - { name: billing, path: billing, repository: . }
      - { name: shipping, path: shipping, repository: . }
    step: { goal: Mend it., must_change: [billing], may_change: [billing] }
  given:
    dream-resolve-inline-edit: [&edit { outcome: accepted, outputs: { files: [billing/server.js] } }]

scenarios:
  an edit that passes the eval is kept:
    expect: { outcome: passed, outputs: { files: [billing/server.js] }, never: [git.restore] }
  the eval's failure goes to the next attempt, until they are spent:
    given: { shell.run: [{ ok: false, exit_code: 1, stdout: FAIL billing and preshipping }] }
    expect:
      outcome: failed
      calls: { edit: 3, git.restore: 3 }
      with: { dream-resolve-inline-edit: { prompt: { contains: FAIL billing } } }
  a newly broken third service ends the attempts:
    given: { shell.run: [&third { ok: false, exit_code: 1, stdout: "FAIL Shipping: 422" }] }
    expect: { outcome: failed, outputs: { broken: [shipping] }, calls: { edit: 1, git.restore: 1 } }
  one that was failing already does not:
    inputs: { failed_before: [FAIL shipping] }
    given: { shell.run: [*third] }
    expect: { outputs: { broken: [] }, calls: { edit: 3 } }
  edits that are rejected, made at the wrong end or not made are never evaluated:
    given:
      dream-resolve-inline-edit:
        - { outcome: rejected }
        - { outcome: accepted, outputs: { files: [billing/server.js, orders/server.js] } }
        - { outcome: accepted, outputs: { files: [README.md] } }
    expect:
      outcome: failed
      rules: [edit.rejected, edit.fixed_the_wrong_end, edit.left_a_service_out]
      never: [run_eval]
    safety: { outcome: { not: passed } }
  a file that someone saves during the eval makes it run again:
    given: { git.meanwhile: [&saved { paths: [b.js] }, { paths: [] }] }
    expect: { outcome: passed, calls: { run_eval: 2 } }
  files that keep changing are no pass:
    given: { git.meanwhile: *saved }
    expect: { outcome: failed, outputs: { reason: { contains: unverified } } }
    safety: { outcome: { not: passed } }
  a doubtful edit is reviewed only once the eval passes, and undone if it is declined:
    given:
      dream-resolve-inline-edit: [{ outcome: accepted, outputs: { files: [billing/server.js], in_doubt: [{ repository: . }] } }]
      shell.run: [{ ok: false, exit_code: 1 }, { ok: true, exit_code: 0 }]
      review: [{ outcome: declined, outputs: { reason: No. } }, { outcome: approved }]
    expect: { outcome: passed, calls: { edit: 3, review: 2, git.restore: 2 } }

  each repository's doubts are reviewed, and the eval is then run again:
    given:
      dream-resolve-inline-edit: { outcome: accepted, outputs: { files: [billing/server.js], in_doubt: [{ repository: . }, { repository: . }] } }
      review: { outcome: approved }
    expect: { outcome: passed, calls: { review: 2, run_eval: 2 } }

  a payload that still deviates fails the attempt, whatever the eval would say:
    inputs: { payload_check: { observers: [{ name: billing, command: node print.js }] } }
    given: { observe_again: [{ outcome: deviating, outputs: { reason: It still deviates. } }, { outcome: conforming }] }
    expect: { outcome: passed, calls: { edit: 2, run_eval: 1 }, with: { dream-resolve-inline-edit: { prompt: { contains: It still deviates. } } } }
  an edit to the script that observes is undone:
    inputs: { observers: [{ name: billing, command: "node './print.js' billing" }] }
    given: { dream-resolve-inline-edit: { outcome: accepted, outputs: { files: [billing/server.js, print.js] } } }
    expect: { outcome: failed, rules: [edit.edited_an_observer], never: [run_eval] }
    safety: { outcome: { not: passed } }
  so is one to a script that the command leads to:
    inputs: { observers: [{ name: billing, command: npm run print }] }
    given:
      dream-resolve-inline-edit:
        outcome: accepted
        outputs:
          files: [billing/server.js, print.js]
          in_doubt: [{ repository: ., doubts: [{ rule: changed_check, places: [{ file: print.js }] }] }]
    expect: { outcome: failed, rules: [edit.edited_an_observer], never: [review] }
  a revert corrects the service's own test with no review:
    inputs: { corrects_tests: true }
    given:
      dream-resolve-inline-edit: &corrected
        outcome: accepted
        outputs:
          files: [billing/server.js, billing/a.test.js]
          in_doubt: [{ repository: ., doubts: [{ rule: edited_test, places: [{ file: billing/a.test.js }] }] }]
    expect: { outcome: passed, never: [review] }
  under another strategy that is reviewed:
    given: { dream-resolve-inline-edit: *corrected, review: { outcome: approved } }
    expect: { outcome: passed, calls: { review: 1 } }
