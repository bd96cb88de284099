# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-observe
defaults:
  inputs: { timeout: 1m, observer: { name: billing, command: node print.js, read_only: false } }

scenarios:
  one JSON value is the payload:
    given: { read_payload: [{ documents: [{ id: 1 }] }] }
    expect: { outputs: { payload: { name: billing, observed: { id: 1 } } } }
  none is not:
    given: { read_payload: [{ documents: [] }] }
    expect: { outcome: unobserved, outputs: { reason: { contains: printed no JSON } } }
  nor are two:
    given: { read_payload: [{ documents: [{ id: 1 }, { level: info }] }] }
    expect: { outcome: unobserved, outputs: { reason: { contains: printed 2 JSON values } } }
  a failure is quoted:
    given: { shell.run: [{ ok: false, exit_code: 1, stderr: No such module. }] }
    expect: { outcome: unobserved, outputs: { reason: { contains: "exited with 1.\nNo such module." } } }
  a command may take too long:
    given: { shell.run: [{ ok: false, timed_out: true }] }
    expect: { outcome: unobserved, outputs: { reason: { contains: timed out } } }
