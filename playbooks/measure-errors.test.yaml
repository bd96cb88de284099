# yaml-language-server: $schema=../schemas/scenario.schema.json
playbook: measure-errors
defaults:
  inputs: { sources: [npm test] }
scenarios:
  what code cannot fix is the environment's:
    given:
      check.run:
        diagnostics:
          - { kind: collection, message: "better_sqlite3.node: invalid ELF header" }
          - { kind: test, message: "connect ECONNREFUSED 127.0.0.1:5432" }
          - { kind: unreadable, message: 'The engine "node" is incompatible with this module.' }
          - { code: TS2307, message: "Cannot find module 'zod' or its corresponding type declarations." }
    expect:
      outputs: { errors: [], rank: [2, 0, 0] }
      rules: [error_classes.native_module, error_classes.no_connection, error_classes.wrong_runtime_version, error_classes.package_not_installed]

  errors that only look like the environment's are blocking:
    given:
      check.run:
        diagnostics:
          - { code: TS2307, message: "Cannot find module './money' or its corresponding type declarations." }
          - { code: TS2322, message: "Type '\"ECONNREFUSED\"' is not assignable to type 'number'." }
    expect: { outputs: { environment: [], rank: [0, 2, 2] } }

  a wanted error that cannot be seen makes the error that hides it wanted:
    inputs:
      wanted:
        - { source: tsc, tool: tsc, kind: finding, severity: error, file: a.ts, line: 1, column: 1, code: TS1, message: Bad., suggestion: "", fingerprint: a }
    given:
      check.run: { diagnostics: [{ kind: syntax }, {}] }
      check.select: { selected: [], absent: 1 }
    expect: { outputs: { only: [fingerprint-1], rank: [1, 1, 1] } }
