# yaml-language-server: $schema=../schemas/scenario.schema.json
playbook: choose-checks
scenarios:
  named checks are taken as they are:
    inputs: { named: [eslint+tsc] }
    expect: { outputs: { sources: [eslint+tsc] }, never: check.detect }

  the caller's output says which checkers to run:
    given:
      check.parse: { sources: [eslint] }
    expect: { outputs: { sources: [eslint] } }

  test failures in the output add the project's tests:
    given:
      check.parse: { sources: [tsc], diagnostics: [{ tool: vitest }] }
      check.detect: { script_commands: { test: npm test } }
    expect: { outputs: { sources: [tsc, npm test] } }

  with no checker, the usual scripts are run:
    policy: { fallback_scripts: [lint, test] }
    given:
      check.detect: { sources: [], script_commands: { deploy: pnpm run deploy, test: pnpm test } }
    expect: { outputs: { sources: [pnpm test] } }
