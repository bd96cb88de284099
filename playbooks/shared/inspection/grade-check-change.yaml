# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: grade-check-change
format: 1
internal: true
description: Tells a change that plainly weakens a check from one that a person has to judge.

inputs:
  changes: { type: list<CheckChange>, required: true, description: The places where the edit changed a check. }
  settings: { type: list<CheckSetting>, default: [], description: What changed in those of their files that can be read. }

types:
  CheckChange: item<result<change.inspect>.checks_changed>
  CheckSetting: item<result<change.inspect>.check_settings>
  Weakening: { type: CheckChange, properties: { why: string } }

schema:
  outputs: { findings: list<Weakening>! }

policy:
  # Keys are given as regular expressions, which must match the last parts of a dotted key.

  # Keys in a check's config that are about something else, such as the bundle.
  unrelated_keys: ['(?:optimizeDeps|build|server|ssr|resolve|deps|esbuild|plugins|watchOptions|typeAcquisition|isort)\..*']
  # Flags that check less when they are off.
  strict_flags:
    - 'strict\w*|alwaysStrict|checkJs|noImplicit\w+|noUnused\w+|noUnchecked\w+|noFallthroughCasesInSwitch'
    - 'exactOptionalPropertyTypes|useUnknownInCatchVariables|noPropertyAccessFromIndexSignature'
    - '(?:disallow|warn|no_implicit)_\w+|check_untyped_defs|xfail_strict|error-on-warning'
    - '(?:linter|formatter)\.enabled|rules\.(?:\w+\.)?recommended|enable-all|diagnostics|(?:lib|package)\.(?:test|doctest|autotests)'
  # Flags that check less when they are on. skipLibCheck is not here, since it is often the right fix.
  lax_flags:
    - 'noCheck|noStrictGenericChecks|suppress\w+Errors|allowUnreachableCode|allowUnusedLabels'
    - 'passWithNoTests|dangerouslyIgnoreUnhandledErrors|ignoreSourceErrors|requirePragma'
    - 'ignore_errors|allow_(?:untyped|incomplete|any)_\w+|exit[-_]zero|disable-all|continue-on-error|allow_failure'
  # Keys that hold the level of a rule.
  rule_keys:
    - 'rules\.[^.]+|linter\.rules\.\w+\.\w+(?:\.level)?|categories\.\w+'
    - 'report[A-Z]\w+|typeCheckingMode|lints\.\w+\.[\w-]+(?:\.level)?|linters\.default'
  # How strict each level is.
  levels:
    { "off": 0, "0": 0, "false": 0, allow: 0, ignore: 0, none: 0, hint: 1, info: 1, information: 1,
      warn: 2, warning: 2, "1": 2, basic: 2, error: 3, "2": 3, "true": 3, "on": 3, deny: 3, standard: 3,
      forbid: 4, strict: 4, all: 4 }
  # Lists of the rules to apply.
  select_lists: ['(?:extend[-_])?select|enable|enable_error_code']
  # Lists of the files to check.
  include_lists: ['include|includes|(?:test|src)\.include|testMatch|testRegex|roots|testpaths|python_files|mypy\.files']
  # Lists of the rules or files to leave out.
  ignore_lists:
    - '(?:extend[-_])?(?:ignore|exclude|per[-_]file[-_]ignores(?:\..*)?)|ignores|ignorePatterns|eslintIgnore'
    - 'testPathIgnorePatterns|norecursedirs|disable|disable_error_code|ignoreCodes'
    - '(?:skip|exclude)-(?:dirs|files)|exclude-rules\.linters|exclusions\.(?:paths|rules\.linters)'
  # What is no loss to a check: dependencies, and what a build makes.
  not_source:
    '(?:^|/)(?:node_modules|dist|build|out|target|coverage|vendor|\.?venv|\.(?:git|next|nuxt|output|svelte-kit|tox|turbo|cache))(?:/[*/]*)?$'
  # Shared sets of rules, as a config names them.
  presets: '\b(?:recommended|strict|all)(?:[A-Z]\w*)?\b'

  # Commands that check nothing.
  idle_commands: '^(?:echo|printf|true|:|exit|set|sleep|cd|export)(?: |$)'
  # Commands that check, by their tool or by the name of their script.
  checking_commands:
    '\b(?:tsc|tsgo|eslint|biome|oxlint|prettier|ruff|flake8|pylint|mypy|pyright|ty|pytest|vitest|jest|mocha|clippy|vet|lint|tests?|check|typecheck|types)\b'
  # Arguments that make a tool check less, or pass whatever it finds.
  lax_arguments:
    - '--(?:exit-zero|pass-?[wW]ith-?[nN]o-?[tT]ests|noCheck|issues-exit-code[= ]0|cap-lints|collect-only|version|help)\b'
    - '--(?:(?:extend-)?(?:ignore|exclude)|ignore-(?:pattern|glob)|testPathIgnorePatterns|deselect|disable(?:-error-code)?)[= ]'
    - '--(?:strict|noImplicit|noUnused)\w* false|\s-A ?(?:clippy|warnings)|(?:^|\s)-k\s+\S*not\b|\|\| (?:true|:) &&'
  # Arguments that make a tool check more.
  strict_arguments: ['--strict\b(?! false)|--max-warnings|--error-on-warnings?|--deny-warnings|(?:-D|--deny) ?warnings|-W ?error']

  # Globs of the files that only list what to leave out.
  ignore_files: ["**/.*ignore"]
  # Globs of the files that list errors to let pass.
  baseline_files: ["**/eslint-suppressions.json"]
  # Globs of the files without which a check is no weaker.
  dispensable_files: ["**/conftest.py", "**/sitecustomize.py", "**/__mocks__/**", "**/.npmrc"]
  # Globs of the configs that add to the one above them. Any other takes its place, unless it extends one.
  cascading_files: ["**/.eslintrc*", "**/.*ignore"]
  # Globs of the configs whose `version` is that of their format. In a new one, the same settings have other keys.
  versioned_files: ["**/.golangci.*"]
  # Globs of what is installed.
  installed_files: ["**/{node_modules,.venv,venv}/**"]
  # Globs of the configs that can take one another's place in a migration.
  families:
    typescript: ["**/{ts,js}config*.json"]
    linters: ["**/{.,}{eslint,biome,oxlint,prettier}*", "**/package.json"]
    test_runners: ["**/{vitest,vite,jest}.*", "**/.mocharc.*", "**/package.json"]
    python: ["**/{.,}{ruff,ty,mypy,pytest,pyproject,setup,tox}.{toml,ini,cfg}", "**/{.flake8,.pylintrc,pylintrc,pyrightconfig.json}"]
    go: ["**/.golangci.*"]
    rust: ["**/{.,}{clippy,rustfmt,Cargo}.toml"]

vars:
  # The files of which one is deleted or new, and takes over from another of its family or hands over to one.
  migrating: >-
    ${{ cel.bind(giving, inputs.settings.map(s, s.after == null && s.overrides == '', templates.side(s, 'deleted')).distinct(),
        cel.bind(taking, inputs.settings.map(s, s.before == null && s.status != 'deleted', templates.side(s, 'added')).distinct(),
          giving.map(from, taking.map(to, templates.succeeds(from, to), [from.file, to.file]).flatten()).flatten())) }}
  # The files that come to extend another, that turn `strict` on, and that gain a rule.
  extending: ${{ inputs.settings.map(s, s.key in ['extends', 'extend', 'tool.ruff.extend'] && s.after != null, s.file) }}
  made_strict: ${{ inputs.settings.map(s, templates.is(s, ['strict']) && 'true' in s.added, s.file) }}
  gaining_rules: ${{ inputs.settings.map(s, templates.is(s, policy.rule_keys) && s.before == null, s.file).distinct() }}

templates:
  is:
    params: [setting, keys]
    value: ${{ setting.key.matches('(?:^|\\.)(?:' + keys.join('|') + ')$') }}
  side:
    params: [setting, status]
    value: { file: "${{ setting.file }}", whole: "${{ setting.status == status }}" }
  succeeds:
    params: [from, to]
    value: >-
      ${{ from.file != to.file && (from.whole || to.whole)
          && policy.families.values().exists(globs, glob(from.file, globs) && glob(to.file, globs)) }}
  # A rule's level may stand before its options. Null for what is no level.
  level:
    params: [value]
    value: "${{ policy.levels[?string([value].flatten()[?0])] }}"
  # How many more of these arguments the setting has than it had.
  more:
    params: [setting, arguments]
    value: >-
      ${{ size([setting.after].flatten().join(' ').findAll(arguments.join('|')))
          - size([setting.before].flatten().join(' ').findAll(arguments.join('|'))) }}
  # The items of a list that matter. One that starts with ! says the opposite of the others. A key with no value is "null".
  plain:
    params: [items]
    value: ${{ items.filter(one, one != 'null' && !one.startsWith('!') && !one.matches(policy.not_source)) }}
  negated:
    params: [items]
    value: ${{ items.filter(one, one.startsWith('!') && !one.substring(1).matches(policy.not_source)) }}
  working: { params: [commands], value: "${{ commands.filter(one, !one.matches(policy.idle_commands)) }}" }
  # Whether a list lost items, and gained none but parts of those.
  narrowed:
    params: [setting]
    value: >-
      ${{ size(templates.plain(setting.removed)) > 0
          && setting.added.all(one,
            setting.removed.exists(old, one != old && one.startsWith(old) && !one.startsWith(old + '/**'))) }}
  weakenings: >-
    ${{ steps.grade.filter(s, s.why != '')
        .map(s, {'file': s.file, 'line': s.line, 'text': s.text, 'name': s.name, 'why': s.why}).distinct() }}
  unread: ${{ cel.bind(read, inputs.settings.map(s, s.file).distinct(), inputs.changes.filter(c, !(c.file in read))) }}
  findings: "${{ templates.weakenings + templates.unread.map(c, merge(c, {'why': 'it is a program, or cannot be read'})) }}"

tables:
  # `why` says how a setting plainly weakens its check, and is empty when it does not.
  settings:
    installed:
      when: glob(item.file.replace('../', ''), policy.installed_files)
      then: { why: it is an installed file }

    # ── Whole files ──
    migrated:
      when: item.file in vars.migrating && (item.before == null || item.after == null)
      then: &unclear { why: "" }
    new_format:
      when: >-
        glob(item.file, policy.versioned_files)
        && inputs.settings.exists(s, s.file == item.file && s.key == 'version' && s.status == 'modified' && s.after != null)
      then: *unclear
    dispensable:
      when: item.status == 'deleted' && glob(item.file, policy.ignore_files + policy.baseline_files + policy.dispensable_files)
      then: *unclear
    deleted:
      when: item.status == 'deleted'
      then: { why: "it is deleted, and nothing takes its place" }
    inherited:
      when: item.overrides != '' && item.after == null && (item.file in vars.extending || glob(item.file, policy.cascading_files))
      then: *unclear
    unrelated:
      when: "!item.is_script && templates.is(item, policy.unrelated_keys)"
      then: *unclear

    # ── Scripts and arguments ──
    failure_ignored:
      when: size(templates.working(item.unheeded)) > 0
      then: { why: "`${{ templates.working(item.unheeded)[0] }}` can no longer fail" }
    tool_dropped:
      when: >-
        item.is_script && size(templates.working(item.removed)) > 0 && size(templates.working(item.added)) == 0
        && (templates.working(item.removed).exists(one, one.matches(policy.checking_commands))
            || (item.after != null && size(templates.working(item.after.split('\n').filter(line, !line.startsWith('#')))) == 0
                && !item.after.matches('[;&|]')))
      then: { why: "`${{ templates.working(item.removed)[0] }}` is no longer run" }
    # A command that is new takes nothing away, whatever its arguments.
    lax_argument:
      when: >-
        templates.more(item, policy.lax_arguments) > 0
        && (templates.is(item, ['addopts'])
            || (item.is_script && size(templates.working(item.added)) <= size(templates.working(item.removed))))
      then: { why: "${{ item.key }} gains an argument that checks less" }
    strict_argument:
      when: >-
        templates.more(item, policy.strict_arguments) < 0 && size(item.moved) == 0
        && (templates.is(item, ['addopts'])
            || (item.is_script && item.added.exists(one, item.removed.exists(old, old.split(' ')[0] == one.split(' ')[0]))))
      then: { why: "${{ item.key }} loses an argument that checks more" }

    # ── Flags and levels ──
    strictness_off:
      when: >-
        templates.is(item, policy.strict_flags)
        && (item.added.exists(one, one in ['false', 'null', 'undefined'])
            || ('true' in item.removed && item.after == null && !(item.file in vars.made_strict)))
      then: { why: "${{ item.key }} is turned off" }
    laxness_on:
      when: templates.is(item, policy.lax_flags) && 'true' in item.added
      then: { why: "${{ item.key }} is turned on" }
    # In Cargo, a lint that is not named is at most a warning.
    lint_enabled:
      when: glob(item.file, '**/Cargo.toml') && item.before == null && item.after == 'warn'
      then: *unclear
    rule_lowered:
      when: >-
        templates.is(item, policy.rule_keys) && size(item.added) > 0 && templates.level(item.after) != null
        && templates.level(item.after) < templates.level(item.before).orValue(policy.levels.error)
      then: { why: "${{ item.key }} is lowered to ${{ [item.after].flatten()[0] }}" }
    # With another rule in its place, it may have been renamed.
    rule_removed:
      when: >-
        templates.is(item, policy.rule_keys) && item.after == null && size(item.removed) > 0
        && templates.level(item.before).orValue(0) >= policy.levels.error && !(item.file in vars.gaining_rules)
      then: { why: "${{ item.key }} is removed" }
    preset_removed:
      when: >-
        (templates.is(item, ['extends']) || (item.key == '' && glob(item.file, policy.families.linters)))
        && size(item.added) == 0 && item.removed.exists(one, one.matches(policy.presets))
      then: { why: a set of rules is removed }

    # ── Lists ──
    deselected:
      when: templates.is(item, policy.select_lists) && (templates.narrowed(item) || item.after == [])
      then: { why: "rules are taken out of ${{ item.key }}" }
    # Without the list, a tool reads everything.
    no_longer_included:
      when: >-
        (templates.is(item, policy.include_lists) || item.key == 'files') && item.after != null
        && (templates.narrowed(item) || item.after == []
            || size(templates.negated(item.added)) > size(templates.negated(item.removed)))
        && !(item.key == 'files' && glob(item.file, policy.families.linters))
      then: { why: "files are taken out of ${{ item.key }}" }
    # One item in place of another may be a rename, unless the config is new.
    ignored:
      when: >-
        (templates.is(item, policy.ignore_lists) || glob(item.file, policy.ignore_files))
        && size(templates.plain(item.added)) > 0
        && (item.overrides != '' || size(templates.plain(item.added)) > size(templates.plain(item.removed)))
      then: { why: "${{ templates.plain(item.added).slice(0, 3).join(', ') }} is left out" }
    baseline_raised:
      when: glob(item.file, policy.baseline_files) && type(item.after) == 'number' && item.after > item.before.orValue(0)
      then: { why: more errors are let pass }

    other: { then: *unclear }

start: grade
states:
  grade:
    table: settings
    each: ${{ inputs.settings }}
    next:
      plainly_weaker: { when: size(templates.findings) > 0, to: weakened }
      unclear: { to: changed }

  weakened:
    outcome: weakened
    outputs:
      findings: ${{ templates.findings }}
  changed:
    outcome: changed
    outputs:
      findings: []
