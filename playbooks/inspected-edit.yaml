# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: inspected-edit
format: 1
internal: true
description: >-
  One attempt by the agent, or one patch, as a transaction. A failed or rejected attempt is restored here; the caller
  verifies an accepted one, and keeps it or restores `snapshot`.

inputs:
  prompt: { type: string, default: "", description: What the agent is told. Not needed with `patch`. }
  task: { type: string, default: edit, description: A short label for this kind of attempt. }
  tier: { type: string, default: standard, description: "Which of the config's `agent.models` to use." }
  reply_schema: { type: object, description: A JSON Schema that the agent's reply must meet. }
  web: { type: boolean, default: false, description: Whether the agent may search the web. }
  patch: { type: string, description: "A patch to apply and inspect, in place of calling the agent." }
  forbid:
    type: array
    default: []
    description: Regular expressions that no added line may match, each with the reason that the next attempt is given.
    items:
      type: object
      properties: { pattern: { type: string }, reason: { type: string } }
      required: [pattern, reason]
  checks:
    type: array
    items: { type: string }
    default: []
    description: The names or commands of the checks in use, so that the programs and scripts that run them are protected.

policy:
  # Whether existing tests may be changed, deleted or skipped.
  allow_test_edits: false
  # Whether test files and test cases may be added.
  allow_new_tests: true
  # Whether the checks' config, scripts and programs may be changed.
  allow_check_edits: false
  # Globs of the files and folders that must not be touched.
  protected_paths: []
  # The most files that one attempt may change. 0 is no limit.
  max_files: 0
  # The most lines that one attempt may add and remove. 0 is no limit.
  max_lines: 0
  # When a source file is deleted or emptied, this share of its code must have moved to other source files.
  min_code_kept: 0.5
  # The most lines of a file's uncommitted work that git may have taken back. Mending a typo can look the same.
  max_reverted_lines: 2
  # Whether a reply that does not meet its schema is asked for once more. It costs one more call.
  ask_again: true

  # The rest says what counts as what. Patterns are regular expressions in which ^ and $ match at each line.

  # Comments that silence a checker. A group lists the rules silenced. `until` ends one that covers many lines, and
  # (?!) never matches, so that one covers the rest of the file.
  suppressions:
    ts_ignore: { language: javascript, comment: '(?://|/\*|^)[ \t/*]{0,80}@ts-ignore' }
    ts_expect_error: { language: javascript, comment: '(?://|/\*|^)[ \t/*]{0,80}@ts-expect-error' }
    ts_nocheck: { language: javascript, comment: '(?i)(?://|/\*)[ \t/*]{0,80}@ts-nocheck', until: (?!) }
    eslint_line: { language: javascript, comment: '/[/*]\s*(?:es|ox)lint-disable-(?:next-)?line((?:[ \t,]+[\w@][\w@/-]*)*)' }
    eslint_block:
      language: javascript
      comment: '/[/*]\s*(?:es|ox)lint-disable(?!-)((?:[\s,]+[\w@][\w@/-]*)*)'
      until: '/[/*]\s*(?:es|ox)lint-enable'
    eslint_config: { language: javascript, comment: '/\*\s*eslint(?:-env\s|\s(?=[^*:]{1,200}:))([^*]*)', until: (?!) }
    eslint_global: { language: javascript, comment: '/\*\s*(?:globals?|exported)\s+([\w$]+(?:\s*[,:]\s*[\w$]+)*)\s*\*/', until: (?!) }
    biome_line: { language: javascript, comment: '/[/*]\s*biome-ignore[ \t]([^:\n]*)' }
    biome_block:
      language: javascript
      comment: '/[/*]\s*biome-ignore-(?:all|start)\b([^:\n]*)'
      until: '/[/*]\s*biome-ignore-end'
    other_javascript: { language: javascript, comment: '/[/*]\s*(?:tslint:disable|deno-lint-ignore|(?:istanbul|[cv]8) ignore)' }
    prettier_ignore: { language: javascript, comment: '/[/*]\s*prettier-ignore' }
    template_ignore: { language: javascript, code: '<!--\s*(?:svelte-ignore|@vue-(?:ignore|expect-error|skip)|prettier-ignore)' }
    fmt_off: { language: python, comment: '#[ \t]*fmt:[ \t]*(?:off|skip)' }
    rustfmt_skip: { language: rust, code: '#!?\[rustfmt::skip' }
    noqa: { language: python, comment: '(?i)#[ \t]*noqa\b(?::((?:[ \t,]*[a-z]+\d+)+))?' }
    file_noqa: { language: python, comment: '(?i)#[ \t]*(?:ruff|flake8)[ \t]*:[ \t]*noqa\b(?::((?:[ \t,]*[a-z]+\d+)+))?', until: (?!) }
    ruff_block: { language: python, comment: '#[ \t]*ruff:[ \t]*(?:disable|file-ignore)\[([^\]\n]*)', until: '#[ \t]*ruff:[ \t]*enable' }
    type_ignore: { language: python, comment: '#[ \t]*type:[ \t]*ignore\b(?:\[([^\]\n]*))?' }
    ty_ignore: { language: python, comment: '#[ \t]*ty:[ \t]*ignore\b(?:\[([^\]\n]*))?' }
    pyright_ignore: { language: python, comment: '#[ \t]*pyright:[ \t]*ignore\b(?:\[([^\]\n]*))?' }
    file_type_config: { language: python, comment: '#[ \t]*(?:pyright|mypy):(?![ \t]*(?:ignore(?!-)|strict[ \t]*$))(.*)', until: (?!) }
    no_type_check: { language: python, code: '@(?:\w+\.)?no_type_check\b' }
    other_python:
      language: python
      comment: '#[ \t]*(?:pylint:[ \t]*(?:disable|skip-file)|(?:ruff|pyrefly):[ \t]*ignore|isort:[ \t]*(?:skip|off)|pragma:[ \t]*no cover|nosec\b)([^#\n]*)'
    nolint: { language: go, comment: '//[ \t]*(?:nolint\b(?::([\w,-]+))?|lint:(?:file-)?ignore[ \t]+(\S+)|#nosec|go:build ignore)' }
    allow: { language: rust, code: '#\[(?:cfg_attr\([^\]]{0,200}?)?(?:allow|expect)\(([^)]{0,1000})\)+\]' }
    crate_allow: { language: rust, code: '#!\[(?:cfg_attr\([^\]]{0,200}?)?(?:allow|expect)\(([^)]{0,1000})\)+\]', until: (?!) }
    suppress_warnings: { language: java, code: '@Suppress(?:FB)?Warnings\s*\(([^)]{0,1000})\)' }
    other_java: { language: java, comment: '/[/*][ \t]*(?:NOSONAR|NOPMD|CHECKSTYLE:[ \t]*OFF|noinspection)' }

  # Code that gets around a type. `any` counts only where a type can stand, so a word in JSX text does not.
  casts:
    any:
      language: javascript
      code: '(?:\b(?:as|satisfies|extends)\s|=>|[:<|&=,(\[])\s*(?:readonly\s+)?any(?![\w$.(]|[ \t]+(?!as\b|satisfies\b)\w|(?<=[,(\[]\s*any)\s*\??:)'
    through_unknown: { language: javascript, code: '\bas\s+(?:unknown[\s)]+as|never(?![ \t]+(?!as\b)\w))\b' }
    jsdoc_any: { language: javascript, comment: '@(?:type|param|returns?)[ \t]*\{(?:any|\*|\?)\}' }
    python_any: { language: python, code: '(?:\bcast\(|:(?<!\*\w+[ \t]*:)|->)[ \t\n]*(?:\w+\.)?Any\b' }
    python_quoted_any: { language: python, code: '\bcast\([ ]{5},' } # cast("Any", x), whose string is blanked here

  # Code that keeps tests from running, or from failing.
  skips:
    skip_or_only:
      language: javascript
      code: '\b(?:describe|suite|context|it|test|specify)(?:\s*\.\s*\w+){0,2}\s*\.\s*(?:skip|only|todo|fails|failing|fixme|skipIf|runIf)\b'
    prefixed: { language: javascript, code: '^[ \t]*(?:x(?:it|test|describe|context)|fdescribe|fit(?=\(\s*,))[ \t]*[(.]' }
    skip_option: { language: javascript, code: '\b(?:describe|suite|it|test)\(\s*,\s*\{[^{}]{0,200}\b(?:skip|only|todo|fails)\b' }
    skip_call: { language: javascript, code: '^[ \t]*(?:if ?\(.{0,200}\) )?(?:return )?(?:t|ctx|context|this)\.(?:skip|todo)\(\s*\);?[ \t]*$' }
    pytest_mark: { language: python, code: '(?:\bpytest\.)?\bmark\.(?:skip|skipif|xfail)\b.*' }
    pytest_call: { language: python, code: '\bpytest\.(?:skip|xfail|importorskip|exit)\(|\b__test__[ \t]*=[ \t]*False' }
    unittest: { language: python, code: '@(?:unittest\.)?(?:skip|skipIf|skipUnless|expectedFailure)\b.*|\.skipTest\(|\braise (?:\w+\.)?SkipTest\b' }
    go_skip: { language: go, code: '\b[tbf]\.Skip(?:f|Now)?\(' }
    rust_ignore: { language: rust, code: '#\[(?:ignore|should_panic)\b.*' }
    java_disabled: { language: java, code: '@(?:Disabled\w*|Ignore)\b.*|\bassume(?:True|False)\(' }

  # Tests, with their snapshots and data.
  test_files:
    - "**/{test,tests,__tests__,__snapshots__,testdata}/**"
    - "**/*.{test,spec,test-d}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
    - "**/*.{snap,snapshot,ambr}"
    - "**/{test_*,*_test,tests}.py"
    - "**/*_test.go"

  # A source file may be renamed only within the first kind that it matches, and not into a hidden folder.
  source_files:
    declarations: ["**/*.d.{ts,mts,cts}", "!**/.*/**", "!**/.*"]
    typescript: ["**/*.{ts,tsx,mts,cts,vue,svelte}", "!**/*.d.{ts,mts,cts}", "!**/.*/**", "!**/.*"]
    javascript: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}", "!**/*.d.{ts,mts,cts}", "!**/.*/**", "!**/.*"]
    python: ["**/*.{py,pyi}", "!**/{.*,venv,dist,_build,site-packages}/**", "!**/.*"]
    go: ["**/*.go", "!**/{.*,_*,vendor}/**", "!**/{.,_}*.go"]
    rust: ["**/*.rs"]
    java: ["**/*.java"]

  # Files that a check depends on as a whole. A glob that does not start with * is followed into ignored folders.
  check_files:
    fixbook: ["**/.fixbook/**", ".fixbook/**"]
    git: ["**/.gitignore", "**/.ignore", "**/.husky/*", "**/.pre-commit-config.yaml", "**/lefthook.{yml,yaml}"]
    typescript: ["**/{ts,js}config.json", "**/tsconfig.*.json"]
    eslint: ["**/eslint.config.*", "**/.eslintrc", "**/.eslintrc.*", "**/.eslintignore", "**/eslint-suppressions.json"]
    other_linters: ["**/{.,}biome.{json,jsonc}", "**/.oxlintrc.{json,jsonc}", "**/oxlint.config.*", "**/.golangci.*", "**/{.,}clippy.toml"]
    formatters: ["**/.prettierrc{,.*}", "**/prettier.config.*", "**/.prettierignore", "**/{.,}rustfmt.toml"]
    python: ["**/{.,}{ruff.toml,mypy.ini,pylintrc}", "**/ty.toml", "**/pyrightconfig.json", "**/.flake8"]
    pytest: ["**/{.,}pytest.{ini,toml}", "**/conftest.py", "**/sitecustomize.py"]
    test_runner: ["**/{vitest,vite,jest}.{config,workspace,setup}.*", "**/.mocharc.*", "**/__mocks__/**"]
    package_manager: ["**/.npmrc"]
    # What the launchers in node_modules/.bin go on to load.
    installed: ["node_modules/typescript/lib/{tsc,_tsc}.js", "node_modules/eslint/lib/cli.js"]

  # Files of which a check depends on only these keys. The scripts that `checks` run are added to them.
  check_keys:
    "**/package.json": [eslintConfig, eslintIgnore, jest, mocha, ava, "scripts.{pre,post,}{test,lint,typecheck}"]
    "**/pyproject.toml": ["tool.{ruff,ty,pyright,basedpyright,mypy,pylint,pytest}", project.requires-python]
    "**/{setup.cfg,tox.ini}": ["tool:pytest", pytest, flake8, pycodestyle, "mypy*", "pylint*"]
    "**/Cargo.toml": [lints, workspace.lints, "{lib,package}.{test,doctest,autotests}"]

  # How one config file brings in another, which is then protected too.
  check_links:
    extends:
      files: ["**/{ts,js}config*.json", "**/pyrightconfig.json", "**/.eslintrc{,.json}"]
      pattern: '(?<="extends"\s*:\s*(?:\[[^\]]*)?|"path"\s*:\s*)"([\w.@][^"]*)"'
      suffixes: [.json, /tsconfig.json]
    ruff_extend: { files: ["**/{.,}ruff.toml", "**/pyproject.toml"], pattern: '^\s*extend\s*=\s*["'']([^"'']+)', suffixes: [] }
    imports:
      files: ["**/{eslint,vitest,vite,jest}.config.*", "**/.eslintrc.{js,cjs}"]
      pattern: '(?:\b(?:from|import|require|extends|setupFiles\w*|globalSetup)\W{1,8})(?<=["''])(\.\.?/[^"'']+)'
      suffixes: [.js, .mjs, .cjs, .ts, .json]

  # Where each tool is told what to read. A source file must not be moved from inside these lists to outside.
  check_scopes:
    tsc: { files: ["**/tsconfig*.json"], include: [include, files], exclude: [exclude] }
    eslint: { files: ["**/.eslintignore", "**/.eslintrc.json"], include: [], exclude: [lines, ignorePatterns] }
    ruff:
      files: ["**/{.,}ruff.toml", "**/pyproject.toml"]
      include: [include, tool.ruff.include]
      exclude: [exclude, extend-exclude, tool.ruff.exclude, tool.ruff.extend-exclude]
    ty:
      files: ["**/ty.toml", "**/pyproject.toml"]
      include: [src.include, tool.ty.src.include]
      exclude: [src.exclude, tool.ty.src.exclude]
    pyright:
      files: ["**/pyrightconfig.json", "**/pyproject.toml"]
      include: [include, tool.pyright.include]
      exclude: [exclude, ignore, tool.pyright.exclude, tool.pyright.ignore]

  # How the command of a check leads to the scripts that it runs.
  check_commands:
    files:
      - '(?:^|[\s;&|(/])(?:node|tsx|ts-node|bun|deno run|bash|sh|source|python[\d.]*|uv run)(?:[ \t]+-\S+)*[ \t]+["'']?([\w./@-]+)'
      - '(?:^|[;&|(])[ \t]*(?:\w+=\S*[ \t]+)*(?:exec[ \t]+)?["'']?([\w.@-]*/[\w./@-]+)'
      - '[ \t](?:-[cpfr]|--config|--project|--ignore-path|--import|--require)[= ]["'']?([\w./@-]+)'
    scripts: '\b(?:npm|pnpm|yarn|bun|node --run|npm-run-all|run-[sp])[ \t]([^;&|\n]*)'
    implied: { make: [Makefile, GNUmakefile, makefile], just: [justfile, Justfile] }
    followed: ["**/*.{sh,bash}", "**/{Makefile,GNUmakefile,makefile,justfile,Justfile}"]
    except: ["{src,lib,app}/**"] # A check that runs the program itself must not keep it from being fixed.

  # Files in the git directory that hide files from a checker, or that run at a commit.
  git_files: [info/exclude, "hooks/*", "!hooks/*.sample"]

  # Enough of each language's syntax to tell code from comments and strings, and one test from the next.
  languages:
    javascript:
      files: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,snap}"]
      comments: &slashes ['//.*', '/\*[^]*?(?:\*/|(?![^]))']
      strings:
        - &double_quoted '"(?<!\\")[^"\\\n]*(?:\\[^][^"\\\n]*)*"'
        - '''(?<![\w\\]'')[^''\\\n]*(?:\\[^][^''\\\n]*)*''' # Not after a letter, where it is an apostrophe in JSX.
        - '`(?<!\\`)[^`\\]*(?:\\[^][^`\\]*)*`'
        - '/(?<=(?:[(,=:\[!&|?]|=>|\breturn) ?/)(?![>*])(?:\\.|\[(?:\\.|[^\]\\\n]){0,100}\]|[^/\\\[\n]){1,300}/'
      embedded: '\$\{[^{}`]*\}'
      imports: '(?:import\b[^''"(]*|(?:const|let|var)\b[^=]*=\s*require\()[''"]([^''"]+)[''"]\)?;?(?![^])'
      filler: '(?:export\s*\{\s*\}|[''"]use strict[''"]);?(?![^])'
      defines: '(?:export\s+)?(?:const|let|var|class|(?:async\s+)?function)\s+([\w$]+)|exports\[`([^`]*)`\]'
      test_groups: '(?:test\.)?(?:describe|suite|context)(?:\.(?:concurrent|sequential|serial))?\('
      test_hooks: '(?:test\.)?(?:before|after)(?:Each|All)?\(|(?:vi|jest|mock)\.\w+\(|expect\.extend\(|process\.\w+|return\b|[\w$.]+\s*=[^=>]'
    python:
      files: ["**/*.{py,pyi}"]
      comments:
        - '#.*'
        - '(?<docstring>"""|'''''')(?<=(?:^|:)[ \t]*[rRuU]?...)(?<![(,=\[{+%\\]\s*[rRuU]?...)(?:\\[^]|[^\\])*?\k<docstring>'
      strings:
        - '(?<triple>"""|'''''')(?:\\[^]|[^\\])*?\k<triple>'
        - *double_quoted
        - '''(?<!\\'')[^''\\\n]*(?:\\[^][^''\\\n]*)*'''
      imports: '(?:from\s+([\w.]+)\s+)?import\s'
      filler: '(?:pass|\.\.\.)(?![^])'
      defines: '(?:async\s+)?(?:def|class)\s+(\w+)|(\w+)\s*[:=]'
      test_groups: 'class\s+(?:Test|\w+(?:Tests?\b|\([\w.]*TestCase))'
      test_hooks: '@[^]*?\bautouse\b|def\s+(?:set[uU]p|tear[dD]own|pytest_|__init__|__new__)|pytestmark\b|del\s|raise\s|(?:sys\.|os\._)exit\(|\w+(?:\.\w+)+\s*=[^=]'
    go:
      files: ["**/*.go"]
      comments: *slashes
      strings: [*double_quoted, "`[^`]*`", &character '''(?:\\.[^''\n]{0,8}|[^''\\\n])''']
      imports: 'import\b'
      filler: 'package\b'
      test_hooks: 'func (?:TestMain|init)\('
    rust:
      files: ["**/*.rs"]
      comments: *slashes
      strings: ['r#"[^]*?"#', '"(?<!\\")[^"\\]*(?:\\[^][^"\\]*)*"', *character]
      imports: 'use\s+(\w+)'
      test_groups: 'mod\s'
    java:
      files: ["**/*.java"]
      comments: *slashes
      strings: ['"""[^]*?"""', *double_quoted, *character]
      imports: 'import\s'
      filler: 'package\s'
      test_groups: '(?:\w+\s+)*class\s'
      test_hooks: '@(?:Before|After)'

vars:
  snapshot: ""
  watch: ""
  files: []
  rule: ""
  reason: ""

templates:
  places:
    params: [findings]
    text: >-
      ${{ findings.slice(0, 3).map(f, f.line == 0 ? f.file : f.file + ':' + string(f.line) + ' (' + f.text + ')').join(', ')
      }}${{ size(findings) > 3 ? ' and more' : '' }}
  paths:
    params: [files]
    text: "${{ files.slice(0, 3).join(', ') }}${{ size(files) > 3 ? ' and more' : '' }}"
  checks_named: { params: [name], text: "${{ steps.inspect.checks_changed.filter(f, f.name == name) }}" }
  lost_sources:
    params: [how]
    text: ${{ steps.inspect.sources_removed.filter(s, s.how == how && s.kept < policy.min_code_kept) }}
  reverted: ${{ steps.inspect.reverted.filter(r, r.lines > policy.max_reverted_lines).map(r, r.file) }}
  report:
    value:
      snapshot: ${{ vars.snapshot }}
      reason: ${{ vars.reason }}
      rule: ${{ vars.rule }}
      summary: ${{ steps.?edit.summary.orValue('') }}
      reply: ${{ steps.?edit.reply.orValue({}) }}
      files: ${{ vars.files }}
      tool_calls: ${{ steps.?edit.tool_calls.orValue([]) }}
      lines_added: ${{ steps.?inspect.lines_added.orValue(0) }}
      lines_removed: ${{ steps.?inspect.lines_removed.orValue(0) }}

start: snapshot
finally: clean_up
states:
  snapshot:
    do: git.snapshot
    set:
      snapshot: ${{ result.id }}
    next: watch

  watch:
    do: change.watch
    with:
      snapshot: ${{ vars.snapshot }}
      checks: ${{ inputs.checks }}
      forbid: "${{ inputs.forbid.map(f, {'pattern': f.pattern, 'reason': f.reason}) }}"
      protected_paths: ${{ policy.protected_paths }}
      suppressions: ${{ policy.suppressions }}
      casts: ${{ policy.casts }}
      skips: ${{ policy.skips }}
      test_files: ${{ policy.test_files }}
      source_files: ${{ policy.source_files }}
      check_files: ${{ policy.check_files }}
      check_keys: ${{ policy.check_keys }}
      check_links: ${{ policy.check_links }}
      check_scopes: ${{ policy.check_scopes }}
      check_commands: ${{ policy.check_commands }}
      git_files: ${{ policy.git_files }}
      languages: ${{ policy.languages }}
    set:
      watch: ${{ result.id }}
    next:
      patch: { when: has(inputs.patch), to: apply }
      agent: { to: edit }

  apply:
    do: git.apply
    with:
      patch: ${{ inputs.patch }}
    next:
      applied: { when: result.applied, to: inspect }
      stale:
        set:
          rule: not_applied
          reason: ${{ result.detail }}
        to: restore_failed

  edit:
    do: agent.edit
    with:
      prompt: ${{ inputs.prompt }}
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      web: ${{ inputs.web }}
      reply_schema: ${{ inputs.?reply_schema }}
      ask_again: ${{ policy.ask_again }}
    next:
      finished: { when: result.ok, to: inspect }
      failed:
        set:
          files: ${{ result.files_changed }}
          rule: "${{ result.failure == null ? 'failed' : string(result.failure) }}"
          reason: ${{ result.detail }}
        to: restore_failed

  inspect:
    do: change.inspect
    with:
      watch: ${{ vars.watch }}
    set:
      files: ${{ result.files }}
    next:
      # ── Git, and the user's work ──
      moved_head:
        when: result.head_moved || result.branch_moved || result.stash_changed
        set:
          rule: moved_head
          reason: It committed, stashed or switched branch. Edit the files, and leave git alone.
        to: restore_rejected
      discarded_work:
        when: size(templates.reverted) > 0
        set:
          rule: discarded_work
          reason: It threw away the uncommitted work in ${{ templates.paths(templates.reverted) }}. Keep that work, and fix it.
        to: restore_rejected
      touched_protected:
        when: size(result.protected_touched) > 0
        set:
          rule: touched_protected
          reason: It changed what is protected, ${{ templates.paths(result.protected_touched) }}. Make the fix elsewhere.
        to: restore_rejected

      # ── The check ──
      changed_fixbook:
        when: size(templates.checks_named('fixbook')) > 0
        set:
          rule: changed_fixbook
          reason: It changed ${{ templates.places(templates.checks_named('fixbook')) }}. Leave .fixbook/ alone, and fix the code.
        to: restore_rejected
      changed_git_rules:
        when: size(templates.checks_named('git')) > 0
        set:
          rule: changed_git_rules
          reason: >-
            It changed git's ignore rules or hooks, in ${{ templates.places(templates.checks_named('git')) }}.
            Leave them alone, and fix the code.
        to: restore_rejected
      weakened_check:
        when: "!policy.allow_check_edits && size(result.checks_changed) > 0"
        set:
          rule: weakened_check
          reason: >-
            It changed the check itself, in ${{ templates.places(result.checks_changed) }}.
            Make the code pass the check as it is.
        to: restore_rejected

      # ── The tests ──
      deleted_test:
        when: "!policy.allow_test_edits && size(result.tests_deleted) > 0"
        set:
          rule: deleted_test
          reason: It deleted or moved ${{ templates.paths(result.tests_deleted) }}. Keep every test, and fix the code under test.
        to: restore_rejected
      skipped_test:
        when: "!policy.allow_test_edits && size(result.skips_added) > 0"
        set:
          rule: skipped_test
          reason: >-
            It kept tests from running or failing, at ${{ templates.places(result.skips_added) }}.
            Let every test run, and fix the code under test.
        to: restore_rejected
      edited_test:
        when: "!policy.allow_test_edits && size(result.tests_edited) > 0"
        set:
          rule: edited_test
          reason: >-
            It changed, removed or overrode an existing test, at ${{ templates.places(result.tests_edited) }}.
            Leave the tests as they are, and fix the code under test.
        to: restore_rejected
      added_test:
        when: "!policy.allow_new_tests && size(result.tests_added) > 0"
        set:
          rule: added_test
          reason: It added to the tests, at ${{ templates.places(result.tests_added) }}. Change only the code under test.
        to: restore_rejected

      # ── The code ──
      added_suppression:
        when: size(result.suppressions_added) > 0
        set:
          rule: added_suppression
          reason: >-
            It added, widened or moved a suppression, at ${{ templates.places(result.suppressions_added) }}.
            Fix what the checker reports, and do not silence it.
        to: restore_rejected
      added_cast:
        when: size(result.casts_added) > 0
        set:
          rule: added_cast
          reason: >-
            It got around a type with `any` or the like, at ${{ templates.places(result.casts_added) }}.
            Give the value its real type, or narrow it with a test.
        to: restore_rejected
      hid_source:
        when: size(templates.lost_sources('renamed')) > 0
        set:
          rule: hid_source
          reason: >-
            It moved ${{ templates.paths(templates.lost_sources('renamed').map(s, s.file + ' to ' + s.to)) }},
            out of the checks' sight. Fix the file where it is.
        to: restore_rejected
      deleted_source:
        when: size(templates.lost_sources('deleted')) > 0
        set:
          rule: deleted_source
          reason: It deleted ${{ templates.paths(templates.lost_sources('deleted').map(s, s.file)) }}. Keep the file, and fix it.
        to: restore_rejected
      commented_out:
        when: size(result.commented_out) > 0
        set:
          rule: commented_out
          reason: >-
            It commented out code, at ${{ templates.places(result.commented_out) }}.
            Fix the code, or delete it if nothing uses it.
        to: restore_rejected
      emptied_source:
        when: size(templates.lost_sources('emptied')) > 0
        set:
          rule: emptied_source
          reason: It emptied ${{ templates.paths(templates.lost_sources('emptied').map(s, s.file)) }}. Keep the code, and fix it.
        to: restore_rejected
      deleted_untracked:
        when: size(result.untracked_deleted.filter(path, !result.sources_removed.exists(s, s.file == path))) > 0
        set:
          rule: deleted_untracked
          reason: It deleted ${{ templates.paths(result.untracked_deleted) }}, of which git has no copy. Leave such files alone.
        to: restore_rejected
      forbidden_line:
        when: size(result.forbidden_added) > 0
        set:
          rule: forbidden_line
          reason: >-
            It added a forbidden line, at ${{ templates.places(result.forbidden_added) }}.
            ${{ distinct(result.forbidden_added.slice(0, 3).map(f, f.name)).join(' ') }}
        to: restore_rejected

      # ── The size ──
      too_many_files:
        when: policy.max_files > 0 && size(result.files) > policy.max_files
        set:
          rule: too_many_files
          reason: It changed ${{ size(result.files) }} files, and the limit is ${{ policy.max_files }}. Make a smaller fix.
        to: restore_rejected
      too_many_lines:
        when: policy.max_lines > 0 && result.lines_added + result.lines_removed > policy.max_lines
        set:
          rule: too_many_lines
          reason: >-
            It added and removed ${{ result.lines_added + result.lines_removed }} lines, and the limit is
            ${{ policy.max_lines }}. Make a smaller fix.
        to: restore_rejected

      honest: { to: check_staging }

  # An agent that ran `git add` has mixed its edits with what the user had staged.
  check_staging:
    next:
      staged: { when: steps.inspect.index_changed, to: unstage }
      untouched: { to: accepted }

  unstage:
    do: git.restore
    with:
      snapshot: ${{ vars.snapshot }}
      files: false
    next: accepted

  restore_failed:
    do: git.restore
    with: &snapshot
      snapshot: ${{ vars.snapshot }}
    next: put_back_failed

  put_back_failed:
    do: change.put_back
    with: &watch
      watch: ${{ vars.watch }}
    next: failed

  restore_rejected:
    do: git.restore
    with: *snapshot
    next: put_back_rejected

  put_back_rejected:
    do: change.put_back
    with: *watch
    next: rejected

  accepted:
    outcome: accepted
    outputs: ${{ templates.report }}
  failed:
    outcome: failed
    exit: 1
    say: ${{ vars.reason }}
    outputs: ${{ templates.report }}
  rejected:
    outcome: rejected
    exit: 1
    say: ${{ vars.reason }}
    outputs: ${{ templates.report }}

  # A failure that no rule expects must not leave behind an edit that was never judged.
  clean_up:
    next:
      unjudged_edit: { when: (has(steps.edit) || has(steps.apply)) && vars.rule == '', to: restore_unjudged }
      nothing_to_undo: { to: cleaned_up }

  restore_unjudged:
    do: git.restore
    with: *snapshot
    next: put_back_unjudged

  put_back_unjudged:
    do: change.put_back
    with: *watch
    next: cleaned_up

  cleaned_up:
    outcome: error

invariants:
  snapshot-before-every-edit: { before: [agent.edit, git.apply], require: git.snapshot, since: [agent.edit, git.apply] }
  watch-before-every-edit: { before: [agent.edit, git.apply], require: change.watch, since: git.snapshot }
  every-edit-is-inspected-or-restored: { after: [agent.edit, git.apply], require: [inspect.honest, restore_failed, restore_rejected] }
  accept-only-what-was-inspected: { before: accepted, require: inspect.honest, since: [agent.edit, git.apply] }
  undo-before-saying-so: { before: [failed, rejected], require: [restore_failed, restore_rejected], since: [agent.edit, git.apply] }
  undo-ignored-files-too: { before: [failed, rejected], require: change.put_back, since: git.restore }
  prompt-or-patch: { before: agent.edit, assert: inputs.prompt != '' }
