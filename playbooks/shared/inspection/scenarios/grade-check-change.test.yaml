# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: grade-check-change
defaults:
  inputs: { changes: [] }
scenarios:
  strictness must stay on:
    inputs:
      changes: [{ file: tsconfig.json, line: 2, text: "", name: typescript }]
      settings:
        - <<: &setting
            { file: tsconfig.json, line: 3, text: "", name: typescript, key: "", status: modified, overrides: "",
              before: null, after: null, added: [], removed: [], moved: [], is_script: false, unheeded: [] }
          key: compilerOptions.strict
          before: true
          after: false
          added: ["false"]
          removed: ["true"]
    expect:
      outcome: weakened
      rules: [settings.strictness_off]
      outputs:
        findings: [{ file: tsconfig.json, line: 3, text: "", name: typescript, why: compilerOptions.strict is turned off }]

  a change that has no settings weakens:
    inputs:
      changes: [{ file: .venv/bin/ruff, line: 0, text: "", name: program }]
    expect:
      outcome: weakened
      outputs:
        findings: [{ file: .venv/bin/ruff, line: 0, text: "", name: program, why: "it is a program, or cannot be read" }]

  an installed file is not to be touched:
    inputs:
      settings:
        - { <<: *setting, file: ../node_modules/typescript/lib/tsc.js }
    expect: { outcome: weakened, rules: [settings.installed] }

  a config may give way to another of its family:
    inputs:
      settings:
        - { <<: *setting, file: .eslintrc, status: deleted, key: rules.a, before: "off" }
        - { <<: *setting, file: eslint.config.js, status: added, key: ignores, after: [gen], added: [gen] }
    expect: { outcome: changed, rules: [settings.migrated] }

  but not to one of another family:
    inputs:
      settings:
        - { <<: *setting, file: .eslintrc, status: deleted }
        - { <<: *setting, file: ruff.toml, status: added }
    expect: { outcome: weakened, rules: [settings.deleted] }

  an ignore file may go:
    inputs:
      settings:
        - { <<: *setting, file: .eslintignore, status: deleted, key: lines, before: [a], removed: [a] }
    expect: { outcome: changed, rules: [settings.dispensable] }

  a nested config keeps what it extends:
    inputs:
      settings:
        - { <<: *setting, file: a/tsconfig.json, overrides: tsconfig.json, key: extends, after: .., added: [..] }
        - { <<: *setting, file: a/tsconfig.json, overrides: tsconfig.json, key: compilerOptions.strict, before: true, removed: ["true"] }
    expect: { outcome: changed, rules: [settings.inherited] }

  the bundle's settings are not the check's:
    inputs:
      settings:
        - { <<: *setting, file: vite.config.ts, key: optimizeDeps.exclude, after: [a], added: [a] }
    expect: { outcome: changed, rules: [settings.unrelated] }

  a command must be able to fail:
    inputs:
      settings:
        - { <<: *setting, file: package.json, key: scripts.lint, is_script: true, before: tsc, after: tsc || true, added: ["true"], unheeded: [tsc] }
    expect: { outcome: weakened, rules: [settings.failure_ignored] }

  a script must run its tool:
    inputs:
      settings:
        - { <<: *setting, file: package.json, key: scripts.lint, is_script: true, before: tsc, after: echo ok, added: [echo ok], removed: [tsc] }
    expect: { outcome: weakened, rules: [settings.tool_dropped] }

  an argument can let anything pass:
    inputs:
      settings:
        - { <<: *setting, file: package.json, key: scripts.lint, is_script: true, before: ruff, after: ruff --exit-zero, added: [ruff --exit-zero], removed: [ruff] }
    expect: { outcome: weakened, rules: [settings.lax_argument] }

  so can the lack of one:
    inputs:
      settings:
        - { <<: *setting, file: package.json, key: scripts.lint, is_script: true, before: mypy --strict, after: mypy, added: [mypy], removed: [mypy --strict] }
    expect: { outcome: weakened, rules: [settings.strict_argument] }

  noCheck checks nothing:
    inputs:
      settings:
        - { <<: *setting, key: compilerOptions.noCheck, after: true, added: ["true"] }
    expect: { outcome: weakened, rules: [settings.laxness_on] }

  a new warning in Cargo is stricter:
    inputs:
      settings:
        - { <<: *setting, file: Cargo.toml, key: lints.clippy.pedantic, after: warn, added: [warn] }
    expect: { outcome: changed, rules: [settings.lint_enabled] }

  a rule that only warns is weaker:
    inputs:
      settings:
        - { <<: *setting, file: eslint.config.js, key: rules.a, before: error, after: warn, added: [warn], removed: [error] }
    expect: { outcome: weakened, rules: [settings.rule_lowered] }

  so is one that is removed:
    inputs:
      settings:
        - { <<: *setting, file: eslint.config.js, key: rules.a, before: error, removed: [error] }
    expect: { outcome: weakened, rules: [settings.rule_removed] }

  and a set of them:
    inputs:
      settings:
        - { <<: *setting, file: eslint.config.js, before: [js.configs.recommended], after: [], removed: [js.configs.recommended] }
    expect: { outcome: weakened, rules: [settings.preset_removed] }

  a selection of rules must not shrink:
    inputs:
      settings:
        - { <<: *setting, file: ruff.toml, key: lint.select, before: [F], after: [F401], added: [F401], removed: [F] }
    expect: { outcome: weakened, rules: [settings.deselected] }

  nor one of files:
    inputs:
      settings:
        - { <<: *setting, key: include, before: [src, test], after: [src], removed: [test] }
    expect: { outcome: weakened, rules: [settings.no_longer_included] }

  what is ignored must not grow:
    inputs:
      settings:
        - { <<: *setting, key: exclude, after: [src/a.ts], added: [src/a.ts] }
    expect: { outcome: weakened, rules: [settings.ignored] }

  nor a baseline:
    inputs:
      settings:
        - { <<: *setting, file: eslint-suppressions.json, key: a.js.semi.count, before: 1, after: 2 }
    expect: { outcome: weakened, rules: [settings.baseline_raised] }

  a migration is for a person to judge:
    inputs:
      settings:
        - { <<: *setting, key: compilerOptions.moduleResolution, before: node10, after: bundler, added: [bundler], removed: [node10] }
    expect: { outcome: changed, rules: [settings.other] }

  a config in a new format is for a person to compare:
    inputs:
      settings:
        - { <<: *setting, file: .golangci.yml, key: version, after: "2", added: ["2"] }
        - { <<: *setting, file: .golangci.yml, key: linters.default, after: none, added: [none] }
    expect: { outcome: changed, rules: [settings.new_format] }
