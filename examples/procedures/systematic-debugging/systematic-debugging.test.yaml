playbook: ./systematic-debugging.yaml
defaults:
  inputs: { symptom: The total is NaN, reproduce: node total.js }
  given:
    reproduce: { ok: false }
    hypothesise: { reply: { cause: A price is text. } }
    write-failing-test/tests: { passed: false, failures: 1 }

scenarios:
  the first hypothesis holds:
    expect:
      outcome: fixed
      rules: [trace, experiment.confirmed, write_test, fix, verify.cured, git.commit]
      outputs: { cause: A price is text. }

  a bug that comes and goes is not guessed at:
    given:
      reproduce: [{ ok: false }, { ok: true }, { ok: false }]
    expect: { outcome: not_reproduced, says: 2 of 3 runs, never: agent.ask }

  three wrong hypotheses bring in a person:
    given:
      trial: [{ ok: false }, { ok: false }, { ok: false }, { ok: true }]
      ask_for_lead: Look at the cache.
    expect:
      outcome: fixed
      calls: { experiment.refuted: 3, ask_for_lead: 1, trace: 2 }
      with: { trace: { prompt: { contains: Look at the cache. } } }

  an agent with no idea says so:
    given:
      hypothesise: { reply: { cause: "", reason: Two callers disagree. } }
    expect: { outcome: stuck, says: Two callers disagree., never: agent.edit }

  an agent that cannot trace ends the search:
    given:
      trace: { ok: false, detail: It timed out. }
    expect: { outcome: stuck, says: It timed out., calls: { agent.ask: 2 } }

  an agent that fails to give a hypothesis ends it too:
    given:
      hypothesise: { ok: false }
    expect: { outcome: stuck, never: experiment }

  there is no fix without a failing test:
    given:
      write-failing-test/tests: { passed: true }
    expect: { outcome: stuck, calls: { write-failing-test/take_back: 2 }, never: fix }

  a refused test is asked for again, with the reason:
    given:
      write-failing-test/edit: [{ outcome: rejected, message: It skips a test. }, { outcome: accepted }]
    expect:
      outcome: fixed
      with: { write_test: { prompt: { contains: It skips a test. } } }

  three failed fixes put the design in question:
    given:
      verify.tests: { passed: false }
    expect:
      outcome: stuck
      calls: { fix: 3, question_design: 1 }
      never: git.commit

  a person's answer earns more fixes:
    policy: { max_fixes: 1 }
    given:
      fix: [{ outcome: rejected }, { outcome: accepted }]
      question_design: Parse prices at the border.
    expect: { outcome: fixed, rules: [fix.refused, question_design.go_on, verify.cured] }
