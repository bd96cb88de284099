# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: inherit-verification
defaults:
  inputs: { statements: [] }
  policy: { fallback_scripts: [build, lint, typecheck] }
scenarios:
  commands are kept and words are set aside:
    inputs:
      statements:
        - &tests { field: verification, slot: tests, text: npm test, program: npm, installed: true }
        - { <<: *tests, slot: build, text: mvn compile SUCCESS, program: mvn }
        - { <<: *tests, slot: lint, text: "for f in *.sh; do sh -n $f; done", program: for, installed: false }
        - { <<: *tests, slot: typecheck, text: ./out/check, program: ./out/check, installed: false }
        - { <<: *tests, slot: e2e, text: npm run e2e }
        - { <<: *tests, slot: custom, text: make smoke, program: make }
        - { <<: *tests, slot: custom, text: make sure it loads, program: make }
        - { <<: *tests, slot: custom, text: test login flow, program: test }
        - { <<: *tests, slot: custom, text: kill client/server link, program: kill }
        - { <<: *tests, slot: custom, text: click save, program: click, installed: false }
    expect:
      outputs:
        commands:
          { build: null, tests: npm test, lint: { contains: for f }, typecheck: ./out/check, custom: [make smoke] }
        not_checked:
          [
            "build: mvn compile SUCCESS",
            "e2e: npm run e2e",
            make sure it loads,
            test login flow,
            kill client/server link,
            click save,
          ]

  verificationCommands holds the real commands:
    inputs:
      statements: [*tests, { <<: *tests, field: verificationCommands, text: pytest, program: pytest }]
    expect: { outputs: { commands: { tests: pytest } } }

  a program that is not installed stops the run:
    inputs:
      statements: [&maven { <<: *tests, text: mvn test, program: mvn, installed: false }]
    expect: { outcome: unusable, outputs: { reason: { contains: '"mvn", which is not installed' } } }

  --verify replaces the test command:
    inputs: { statements: [*maven], verify: ./check }
    expect: { outcome: chosen, outputs: { commands: { tests: ./check } } }

  --test-pattern uses the filter of the runner:
    inputs: { statements: [*tests], test_pattern: auth }
    given:
      test.command: { command: npm test -- --grep=auth, narrowed: true }
    expect:
      {
        outputs: { commands: { tests: npm test -- --grep=auth }, test_selection: { command: npm test, pattern: auth } },
      }

  a command that takes no filter runs whole, and it says so:
    inputs: { verify: make test, test_pattern: auth }
    expect: { says: cannot be given --test-pattern }

  a pattern needs tests to filter:
    inputs: { statements: [{ <<: *tests, slot: build }], test_pattern: auth }
    given:
      test.command: { command: null }
    expect: { outcome: unusable, rules: filter_tests.nothing_to_filter }

  with no command, those of the harness's config are used:
    inputs: { project: [*tests] }
    expect: { outputs: { commands: { tests: npm test } }, never: check.detect }

  and then the project's own:
    given:
      check.detect: { script_commands: { lint: npm run lint, deploy: npm run deploy } }
      test.command: { command: pnpm test }
    expect: { outputs: { commands: { build: null, tests: pnpm test, lint: npm run lint } } }

  a project may have scripts and no tests:
    given:
      check.detect: { script_commands: { build: npm run build } }
      test.command: { command: null }
    expect: { outputs: { commands: { build: npm run build, tests: null } } }

  with none at all, it asks for --verify:
    given:
      test.command: { command: null }
    expect: { outcome: unusable, outputs: { reason: { contains: --verify } } }

  a feature's acceptance command comes before the config's, and does not stand in for the others:
    inputs:
      statements: [&acceptance { <<: *tests, slot: acceptance, text: npm run e2e }]
      project: [*tests, { <<: *acceptance, text: npm run all }]
    expect: { outputs: { commands: { tests: npm test, acceptance: npm run e2e } } }

  a feature that has no acceptance command gets the config's:
    inputs: { statements: [*tests], project: [{ <<: *tests, slot: build }, *acceptance] }
    expect: { outputs: { commands: { build: null, acceptance: npm run e2e } } }

  and one that has its own keeps it:
    inputs: { statements: [*tests, *acceptance], project: [{ <<: *acceptance, text: npm run all }] }
    expect: { outputs: { commands: { acceptance: npm run e2e } } }

  a bug with no feature gets the tools that no script stands for, and the config's checks:
    inputs: { whole_project: true, verify: ./check }
    given:
      check.detect: { commands: [test, licences], script_commands: { lint: npm run lint } }
      check.plan:
        sources: [eslint, tsc, mypy]
        jobs:
          - &job { role: check, tool: eslint, folder: ., command: eslint . }
          - { <<: *job, tool: tsc, folder: web app, command: tsc --noEmit }
          - { <<: *job, tool: mypy, command: mypy }
      harness.installed: [{ installed: true }, { installed: false }]
    expect:
      outputs:
        commands: { tests: ./check, lint: npm run lint, typecheck: (cd 'web app' && tsc --noEmit), custom: [licences] }
        not_checked: ["typecheck: mypy (not installed)"]
