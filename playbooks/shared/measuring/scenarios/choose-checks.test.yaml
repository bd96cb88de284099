# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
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

  the checks that were found are run with the config's:
    inputs: { discover: true }
    given:
      check.plan: { sources: [vue-tsc, biome] }
      check.detect: { sources: [tsc], commands: [test] }
    expect: { outputs: { sources: [vue-tsc, biome, test], plan: { sources: [vue-tsc, biome] } } }

  a named check is not taken for one that was found under the same name:
    inputs: { discover: true, named: [npm run lint] }
    given:
      check.plan: { sources: [npm run lint] }
    expect: { outputs: { sources: [npm run lint], plan: { sources: [] } } }

  a line that names no tool calls for every check:
    inputs: { discover: true }
    given:
      check.plan: { sources: [go-vet, make lint] }
      check.parse: { diagnostics: [{ tool: command }, { tool: go-test }] }
    expect: { outputs: { sources: [go-vet, make lint, go-test] } }

  a script that may deploy is no fallback:
    inputs: { discover: true }
    given:
      check.plan: { left_out: [{ what: npm run build, kind: other, barred: true }] }
      check.detect: { sources: [], script_commands: { build: npm run build } }
    expect: { outcome: none }
