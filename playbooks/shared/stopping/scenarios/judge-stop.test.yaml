# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: judge-stop
defaults:
  inputs: { base: 0123456789abcdef }
  policy: { max_refusals: 3, levels: { fail: send_back, review: ask_once }, tell_unchecked: true, max_findings: 20 }
  given:
    judge:
      outcome: fail
      outputs:
        files: [a.ts]
        not_checked: []
        findings:
          - &error { level: fail, rule: new_error, file: a.ts, line: 3, message: No such name., remedy: Fix it., fingerprint: e1 }
scenarios:
  a failure sends the agent back with its place and remedy:
    inputs: { refusals: 2 }
    expect:
      outcome: send_back
      with: { judge: { base: 0123456789abcdef } }
      says: "- a.ts:3: No such name.\n  Fix it."

  after three refusals the person is told:
    inputs: { refusals: 3 }
    expect: { outcome: tell_person, says: after sending it back 3 times }

  where refusals cannot be counted there is no second:
    inputs: { may_refuse: false }
    expect: { outcome: tell_person, says: do not pass the gate }

  an error is measured again though no file has changed:
    inputs: { unchanged: true, refusals: 1, memory: { findings: [*error], asked: [e1@0123456789ab], told: [] } }
    expect: { outcome: send_back, calls: { judge: 1 } }

  what is for review sends the agent back once:
    given:
      judge: &doubted
        outcome: review
        outputs:
          files: [a.ts]
          not_checked: []
          findings:
            - &doubt { level: review, rule: edited_test, file: a.test.ts, line: 1, message: A test changed., remedy: Say why., fingerprint: r1 }
    expect: { outcome: send_back, says: tell the user why, outputs: { memory: { asked: [r1@0123456789ab] } } }

  and then goes to the person:
    inputs: { refusals: 1, memory: { findings: [*doubt], asked: [r1@0123456789ab], told: [] } }
    given: { judge: *doubted }
    expect: { outcome: tell_person, says: "a.test.ts:1: A test changed." }

  an answer in words does not run the checks again:
    inputs: { unchanged: true, refusals: 1, memory: { findings: [*doubt], asked: [r1@0123456789ab], told: [] } }
    expect: { outcome: tell_person, never: judge, says: A test changed. }

  the policy can have a failure only told:
    policy: { levels: { fail: tell, review: ignore } }
    expect: { outcome: tell_person, says: No such name. }

  the policy can ignore what is for review:
    policy: { levels: { fail: send_back, review: ignore } }
    given: { judge: *doubted }
    expect: { outcome: let_go }

  a file of the person's is not held against the agent:
    inputs: { others: [a.ts] }
    expect: { outcome: let_go }

  the person hears what was not checked:
    given:
      judge: &partly { outcome: pass, outputs: { files: [a.ts], findings: [], not_checked: [{ what: tests, why: None was found. }] } }
    expect: { outcome: tell_person, says: "Not checked: tests: None was found." }

  but only once:
    inputs: { memory: { findings: [], asked: [], told: ["Not checked: tests: None was found."] } }
    given: { judge: *partly }
    expect: { outcome: let_go }

  a project with no checks is not the agent's to explain:
    given:
      judge: &blind
        outcome: review
        outputs:
          files: [a.ts]
          not_checked: []
          findings: [{ level: review, rule: unchecked, file: "", line: 0, message: No check ran., remedy: "", fingerprint: u1 }]
    expect: { outcome: tell_person, says: No check ran. }

  but a work tree with no install is its to mend:
    inputs: { not_installed: [node_modules] }
    given: { judge: *blind }
    expect: { outcome: send_back, says: Install them here first. }

  a pass in a work tree with no install is not taken on trust:
    inputs: { not_installed: [node_modules] }
    given:
      judge: { outcome: pass, outputs: { files: [a.ts], findings: [], not_checked: [] } }
    expect: { outcome: tell_person, says: no node_modules of its own }

  a gate that breaks lets the agent go, and says so:
    given:
      judge: { error: { message: The disk is full. } }
    expect: { outcome: tell_person, says: The disk is full. }
