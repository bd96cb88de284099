# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-eval
defaults:
  inputs: { command: npm run eval, timeout: 1m, failure_line: ^FAIL }

scenarios:
  the exit code decides:
    given: { run_command: [{ stdout: FAIL is only a word here }] }
    expect: { outcome: passed }
  failure lines are picked out of both streams, without their colours:
    given: { run_command: [{ ok: false, exit_code: 1, stdout: "ok orders\n\e[31mFAIL billing", stderr: FAIL shipping }] }
    expect: { outcome: failed, outputs: { failures: [FAIL billing, FAIL shipping], ending: exited with 1 } }
