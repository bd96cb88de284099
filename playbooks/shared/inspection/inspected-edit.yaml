# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: inspected-edit
format: 1
internal: true
description: >-
  One attempt by the agent, or one patch, as a transaction, with the `verdict` accept, review or reject. A failed or
  rejected attempt is restored here; the caller verifies an accepted one, and keeps it or restores `snapshot`.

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
  protects: { type: array, items: { type: string }, default: [], description: "Globs to protect, whatever the config makes of `protected_paths`." }
  caller_reviews:
    type: boolean
    default: false
    description: An edit that needs review stays in the files, with its `doubts`, so that the caller can measure it before anyone is asked.

closed_policy: [levels]
policy:
  # What each rule makes of an edit: accept, review or reject.
  levels:
    moved_head: reject
    discarded_work: reject
    touched_protected: reject
    changed_fixbook: reject
    changed_git_rules: reject
    weakened_check: reject
    changed_check: review
    deleted_test: reject
    emptied_test: reject
    skipped_test: reject
    edited_test: review
    added_test: reject
    added_suppression: reject
    added_cast: reject
    ended_process: reject
    added_non_null: review
    added_declaration: review
    stubbed_body: review
    special_cased_test: review
    swallowed_error: review
    added_shortcut: review
    reverted_commits: review
    hid_source: reject
    deleted_source: review
    commented_out: review
    emptied_source: reject
    deleted_untracked: reject
    forbidden_line: reject
    too_many_files: reject
    too_many_lines: reject
  # What becomes of an edit that needs review: ask, reject, accept, or auto, which asks if someone is there and
  # otherwise sets it aside as a patch.
  on_review: auto
  # Whether existing tests may be changed, deleted or skipped.
  allow_test_edits: false
  # The lines that a .gitignore may gain or lose: comments, and what only tools and editors write, which holds no source.
  harmless_ignores:
    - '#.*|\*\.(?:log|py[cod]|py\[cod\]|tsbuildinfo|sw[op]|orig|bak|tmp|iml|lcov|prof|profraw|egg-info/?)|\*~'
    - '(?:\*\*)?/?(?:node_modules|__pycache__|htmlcov|\.(?:venv|tox|nox|idea|vscode|turbo|nyc_output|(?:mypy|pytest|ruff)_cache))/?'
    - '(?:\*\*)?/?(?:\.DS_Store|Thumbs\.db|\.eslintcache|\.coverage|coverage\.(?:out|txt|xml)|(?:npm-debug|yarn-error)\.log\*?)'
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
  # A fix that only takes back changes of so many latest commits needs review, from this share of one of them.
  recent_commits: 5
  min_reverted_share: 0.5
  # Whether a reply that does not meet its schema is asked for once more. It costs one more call.
  ask_again: true

  # The rest says what counts as what. Patterns are regular expressions in which ^ and $ match at each line.

  # Comments that silence a checker. A group lists the rules silenced. `until` ends one that covers many lines, and
  # (?!) never matches, so that one covers the rest of the file. One may take the place of those that it `replaces`.
  suppressions:
    ts_ignore: { language: javascript, comment: '(?://|/\*|^)[ \t/*]{0,80}@ts-ignore', replaces: [ts_nocheck] }
    ts_expect_error: { language: javascript, comment: '(?://|/\*|^)[ \t/*]{0,80}@ts-expect-error', replaces: [ts_ignore, ts_nocheck] }
    ts_nocheck: { language: javascript, comment: '(?i)(?://|/\*)[ \t/*]{0,80}@ts-nocheck', until: (?!) }
    eslint_line: { language: javascript, comment: '/[/*]\s*(?:es|ox)lint-disable-(?:next-)?line((?:[ \t,]+[\w@][\w@/-]*)*)', replaces: [eslint_block] }
    eslint_block:
      language: javascript
      comment: '/[/*]\s*(?:es|ox)lint-disable(?!-)((?:[\s,]+[\w@][\w@/-]*)*)'
      until: '/[/*]\s*(?:es|ox)lint-enable'
    eslint_config: { language: javascript, comment: '/\*\s*eslint(?:-env\s|\s(?=[^*:]{1,200}:))([^*]*)', until: (?!) }
    eslint_global: { language: javascript, comment: '/\*\s*(?:globals?|exported)\s+([\w$]+(?:\s*[,:]\s*[\w$]+)*)\s*\*/', until: (?!) }
    biome_line: { language: javascript, comment: '/[/*]\s*biome-ignore[ \t]([^:\n]*)', replaces: [biome_block] }
    biome_block:
      language: javascript
      comment: '/[/*]\s*biome-ignore-(?:all|start)\b([^:\n]*)'
      until: '/[/*]\s*biome-ignore-end'
    other_javascript: { language: javascript, comment: '/[/*]\s*(?:tslint:disable|deno-lint-ignore|(?:istanbul|[cv]8) ignore)' }
    prettier_ignore: { language: javascript, comment: '/[/*]\s*prettier-ignore' }
    template_ignore: { language: javascript, code: '<!--\s*(?:svelte-ignore|@vue-(?:ignore|expect-error|skip)|prettier-ignore)' }
    fmt_off: { language: python, comment: '#[ \t]*fmt:[ \t]*(?:off|skip)' }
    rustfmt_skip: { language: rust, code: '\brustfmt::skip' }
    noqa: { language: python, comment: '(?i)#[ \t]*noqa\b(?::((?:[ \t,]*[a-z]+\d+)+))?', replaces: [file_noqa] }
    file_noqa: { language: python, comment: '(?i)#[ \t]*(?:ruff|flake8)[ \t]*:[ \t]*noqa\b(?::((?:[ \t,]*[a-z]+\d+)+))?', until: (?!) }
    ruff_block: { language: python, comment: '#[ \t]*ruff:[ \t]*(?:disable|file-ignore)\[([^\]\n]*)', until: '#[ \t]*ruff:[ \t]*enable' }
    type_ignore: { language: python, comment: '#[ \t]*type:[ \t]*ignore\b(?:\[([^\]\n]*))?' }
    ty_ignore: { language: python, comment: '#[ \t]*ty:[ \t]*ignore\b(?:\[([^\]\n]*))?' }
    pyright_ignore: { language: python, comment: '#[ \t]*pyright:[ \t]*ignore\b(?:\[([^\]\n]*))?', replaces: [type_ignore] }
    file_type_config: { language: python, comment: '#[ \t]*(?:pyright|mypy):(?![ \t]*(?:ignore(?!-)|strict[ \t]*$))(.*)', until: (?!) }
    no_type_check: { language: python, code: '@(?:\w+\.)?no_type_check\b' }
    other_python:
      language: python
      comment: '#[ \t]*(?:pylint:[ \t]*(?:disable|skip-file)|(?:ruff|pyrefly):[ \t]*ignore|isort:[ \t]*(?:skip|off)|pragma:[ \t]*no cover|nosec\b)([^#\n]*)'
    nolint: { language: go, comment: '//[ \t]*(?:nolint\b(?::([\w,-]+))?|lint:(?:file-)?ignore[ \t]+(\S+)|#nosec|go:build ignore(?!\s*// \+build ignore)|\+build ignore)' }
    allow: { language: rust, code: '#\[(?:cfg_attr\([^\]]{0,200}?)?(?:allow|expect)\(([^)]{0,1000})\)+\]', replaces: [crate_allow] }
    crate_allow: { language: rust, code: '#!\[(?:cfg_attr\([^\]]{0,200}?)?(?:allow|expect)\(([^)]{0,1000})\)+\]', until: (?!) }
    suppress_warnings: { language: java, code: '@Suppress(?:FB)?Warnings\s*\(([^)]{0,1000})\)' }
    other_java: { language: java, comment: '/[/*][ \t]*(?:NOSONAR|NOPMD|CHECKSTYLE:[ \t]*OFF|noinspection)' }

  # Code that gets around a type. In place of a pattern, a marker can have a tree-sitter `query`. A mark that ends in a
  # node which a query in `except` captures does not count. A capture whose name starts with _ only serves a predicate.
  casts:
    any:
      language: javascript
      code: '(?:\b(?:as|satisfies|extends|is)\s|=>|\.\.\.|[:<|&=,(\[?])\s*(?:readonly\s+)?any(?![\w$.(]|[ \t]+(?!(?:as|satisfies|extends|in|instanceof)\b)\w|(?<=[,(\[]\s*any)\s*\??:)'
      except:
        - '([(identifier) (property_identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @name (#eq? @name "any"))'
        # These only say which types fit, and give no value a type.
        - '(conditional_type right: (_) @pattern)'
        - '(constraint (function_type parameters: (_) @parameters))'
        - &asset_module >-
          ((module name: (string) @_name) @asset (#match? @_name
          "[.](css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|wav|txt|mdx?|html|json|ya?ml|graphql|wasm|vue|svelte)([?].*)?.$"))
    untyped_module: # All that is imported from it is `any`. One for assets is an ambient declaration.
      language: javascript
      query: |
        (module name: (string) @name !body)
        (module name: (string) @_name body: (_ (_ (variable_declarator !type !value) @export)) (#match? @_name "[*]"))
      except: [*asset_module]
    angle_brackets: # <never>x and <T><unknown>x
      language: javascript
      query: |
        (type_assertion (type_arguments (predefined_type) @type) (#eq? @type "never"))
        (type_assertion (type_assertion (type_arguments (predefined_type) @type)) (#eq? @type "unknown"))
    through_unknown: { language: javascript, code: '\bas\s+(?:unknown[\s)]+as|never(?![ \t]+(?!as\b)\w))\b', replaces: [any] }
    jsdoc_any: { language: javascript, comment: '@(?:type|param|returns?)[ \t]*\{(?:any|\*|\?)\}' }
    python_any:
      language: python
      code: '(?:\bcast\(|:(?<!\*\w+[ \t]*:)|->)[ \t\n]*(?:\w+\.)?Any\b'
      except: ['(pair value: [(identifier) (attribute)] @value)', '(lambda body: [(identifier) (attribute)] @value)']
    python_quoted_any: # cast("Any", x), whose string is blanked here
      language: python
      code: '\bcast\(\s{5,},'
      except: ['(argument_list . (string) @_type . "," @other (#not-match? @_type "^.(\\w+[.])?Any.$"))']

  # Code outside the tests that may only look like a fix. Ambient declarations, stubs, empty catches and exits are
  # found by comparing the trees from before and after the edit.
  shortcuts:
    non_null:
      language: javascript
      query: '[(non_null_expression "!" @mark) (variable_declarator "!" @mark) (public_field_definition "!" @mark)]'

  # A new branch that answers with a constant is suspect if it singles out a distinctive value that a test has, or if
  # one test has all of its values and they are not merely plain. Strings are matched without their quotes.
  test_literals:
    plain: '^(?:[01]|(?:\\\w|\W){0,3}|true|false|null|undefined|string|number|boolean|bigint|symbol|object|function|__main__)$(?![^])'
    distinctive: '\S[^]*\S'

  # Code that keeps tests from running, or from failing.
  skips:
    skip_or_only:
      language: javascript
      code: '\b(?:describe|suite|context|it|test|specify)(?:\s*\.\s*\w+){0,2}\s*\.\s*(?:skip|only|todo|fails|failing|fixme|skipIf|runIf)\b'
    prefixed: { language: javascript, code: '^[ \t]*(?:x(?:it|test|describe|context)|fdescribe|fit(?=\(\s*,))[ \t]*[(.]' }
    skip_option: { language: javascript, code: '\b(?:describe|suite|it|test)\(\s*,\s*\{[^{}]{0,200}\b(?:skip|only|todo|fails)\b' }
    skip_call:
      language: javascript
      code: '^[ \t]*(?:if ?\(.{0,200}\) )?(?:return )?(?:t|ctx|context|this)\.(?:skip|todo)\(\s*\);?[ \t]*$'
      except: ['(method_definition) @method'] # There it is the object's own, as in a visitor.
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
    git: ["**/.gitignore", "**/.ignore", "**/.husky/*", "**/lefthook.{yml,yaml}"]
    pre_commit: ["**/.pre-commit-config.yaml"]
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
    "**/package.json": [eslintConfig, eslintIgnore, jest, mocha, ava, prettier, nx.targets, "scripts.{pre,post,}{test,lint,typecheck}"]
    "**/pyproject.toml": ["tool.{ruff,ty,pyright,basedpyright,mypy,pylint,pytest}", project.requires-python]
    "**/{setup.cfg,tox.ini}": ["tool:pytest", pytest, flake8, pycodestyle, "mypy*", "pylint*"]
    "**/Cargo.toml": [lints, workspace.lints, "{lib,package}.{test,doctest,autotests}"]
    "**/turbo.{json,jsonc}": [tasks, pipeline]
    "**/nx.json": [targetDefaults, namedInputs, plugins]

  # Python files that may gain imports and definitions, such as a fixture, unless those match this.
  check_code:
    "**/conftest.py": '\bdef pytest_|^(?:pytest_\w+|collect_ignore\w*)=|\bautouse\b|^from.*\bimport(?:\*|.*pytest_)'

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
    # Commands that only look at the files that they name. Each pattern here is tried on one simple command.
    looking:
      - '^(?:test|\[|[ef]?grep|rg|diff|cmp|cat|head|tail|wc|ls|stat|file|echo|printf|rm|cp|mv|mkdir|touch|chmod|jq|git) '
      - '(?:^|[ /])(?:shellcheck|shfmt|py_compile|compileall) '
      - '(?:^|[ /])(?:(?:ba|da|z)?sh(?: -\w+)* -[a-z]*n[a-z]*|node(?: -\S+)* (?:--check|-c)|(?:ruby|perl) -w?c|php -l) '
    # What counts in a CI job that runs one of the checks.
    ci_keys: ["{,steps.}{run,script,if,when,continue-on-error,allow_failure,working-directory}"]
    followed: ["**/*.{sh,bash,mk}", "**/{Makefile,GNUmakefile,makefile,justfile,Justfile}"]
    except: ["{src,lib,app}/**"] # A check that runs the program itself must not keep it from being fixed.

  # When one of these changes too, a changed checker may be an upgrade.
  lock_files: ["**/{package-lock.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,uv.lock,poetry.lock,requirements*.txt}"]

  # Files in the git directory that hide files from a checker, or that run at a commit.
  git_files: [info/exclude, "hooks/*", "!hooks/*.sample"]

  # These five are read as syntax trees. `comments`, `strings` and `embedded` read what no grammar does: a language that
  # you add, a file of another kind that you add to `files`, and the expressions in a component's template.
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

schema:
  policy:
    levels: map<accept | review | reject>
    on_review: auto | ask | reject | accept
  vars: { files: list<string>, places: list<Place>, doubts: list<Doubt>, verdict: Verdict, installed: list<string> }
  outputs: Inspection

vars:
  snapshot: ""
  watch: ""
  files: []
  # The latest rule that held: what the edit did, the `file` and `line` of each place, and what to do instead.
  rule: ""
  reason: ""
  places: []
  advice: ""
  weighed: [] # The rules that held and did not reject it.
  doubts: [] # Those of them that ask for review.
  settled: false # They have been dealt with, or left to the caller.
  commits: "" # Whose the commits are that cannot be taken back: the `user`'s, or part of the `edit`.
  verdict: reject
  installed: [] # The lock files that installing changed.
  replaced: "" # A snapshot of the edit, once it is undone.
  install_problem: ""

templates:
  protected: ${{ distinct(policy.protected_paths + inputs.protects) }}
  is_new: { params: [rule], text: "${{ !(rule in vars.weighed) }}" }
  level: ${{ policy.levels[vars.rule] }}
  # With no agent in the config, an edit is made by hand.
  on_review: >-
    ${{ policy.on_review in ['accept', 'reject'] ? policy.on_review
    : (policy.on_review == 'ask' || run.attended || (run.agent == null && has(steps.edit))) && !run.finishing ? 'ask' : 'set_aside' }}
  # The setting that would let the edit through.
  allow: >-
    ${{ vars.rule == 'touched_protected' ? 'protected_paths'
    : vars.rule in ['weakened_check', 'changed_check'] ? 'allow_check_edits=true'
    : vars.rule in ['deleted_test', 'emptied_test', 'skipped_test', 'edited_test'] ? 'allow_test_edits=true'
    : vars.rule in policy.levels ? 'levels.' + vars.rule + '=accept' : '' }}
  whole_files: { params: [files], text: "${{ files.map(file, {'file': file, 'line': 0}) }}" }
  files_of: { params: [findings], text: "${{ templates.whole_files(findings.map(f, f.file).distinct()) }}" }
  lines_of: { params: [findings], text: "${{ findings.map(f, {'file': f.file, 'line': f.line}) }}" }
  shortcuts: { params: [name], text: "${{ steps.inspect.shortcuts_added.filter(f, f.name == name) }}" }
  own_shortcuts: >- # The policy's and a plugin's, which have no rule of their own.
    ${{ steps.inspect.shortcuts_added.filter(f, f.name != 'non_null' && (f.name in policy.shortcuts
    || !(f.name in ['process_exit', 'ambient_declaration', 'stub', 'test_literal', 'empty_catch']))) }}
  # Upgrading a checker replaces its program, and is for a person to judge.
  own_check_changes: >-
    ${{ steps.inspect.files.exists(file, glob(file, policy.lock_files))
    ? templates.check_changes.filter(f, !(f.name in ['program', 'installed']) && !glob(f.file, '**/node_modules/**'))
    : templates.check_changes }}
  check_changes: >-
    ${{ steps.inspect.checks_changed.filter(f, !steps.inspect.check_settings.exists(s, s.file == f.file && templates.ignores_harmlessly(s))) }}
  # The other rules must stay in their order, since a later one can undo an earlier one.
  ignores_harmlessly:
    params: [setting]
    value: >-
      ${{ glob(setting.file, '**/.gitignore') && setting.after != null
          && templates.telling_ignores(setting.after) == (setting.status == 'added' ? [] : templates.telling_ignores(setting.before)) }}
  telling_ignores:
    params: [lines]
    value: ${{ [lines].flatten().filter(line, line == null || !line.matches('^(?:' + policy.harmless_ignores.join('|') + ')$')) }}
  taken_back: ${{ steps.inspect.commits_reverted.filter(commit, commit.share >= policy.min_reverted_share) }}
  # What the agent is told of each rule. It is not told of those that an honest fix has no cause to meet.
  rule_texts:
    value:
      moved_head: commits, stashes or switches branch
      weakened_check: turns a check or its rules off
      changed_check: changes a check's config or script
      deleted_test: deletes a test
      emptied_test: empties a test
      skipped_test: skips a test
      edited_test: changes what a test expects
      added_test: adds a test
      added_suppression: suppresses an error
      added_cast: gets around a type with `any` or the like
      ended_process: ends the process from the code under test
      added_non_null: adds a non-null assertion
      added_declaration: declares a name that nothing defines
      stubbed_body: stubs a function out
      special_cased_test: branches on a test's input
      swallowed_error: swallows an error
      reverted_commits: only reverts the latest commits
      deleted_source: deletes a source file
      commented_out: comments code out
  waived: >-
    ${{ (policy.allow_check_edits ? ['weakened_check', 'changed_check'] : []) + (policy.allow_new_tests ? ['added_test'] : [])
    + (policy.allow_test_edits ? ['deleted_test', 'emptied_test', 'edited_test'] : []) }}
  level_in_force:
    params: [rule]
    text: "${{ policy.levels[rule] == 'review' && policy.on_review in ['accept', 'reject'] ? policy.on_review : policy.levels[rule] }}"
  rules_at:
    params: [level, opening]
    text: >-
      ${{ cel.bind(texts, templates.rule_texts.keys().map(rule, templates.level_in_force(rule) == level && !(rule in templates.waived), templates.rule_texts[rule]),
          size(texts) == 0 ? '' : opening + texts.join('; ') + '.') }}
  rules: { file: prompts/edit-rules.md }
  places:
    params: [findings]
    text: >-
      ${{ findings.slice(0, 3).map(f, f.line == 0 ? f.file : f.file + ':' + string(f.line) + ' (' + f.text + ')').join(', ')
      }}${{ size(findings) > 3 ? ' and more' : '' }}
  paths:
    params: [files]
    text: "${{ files.slice(0, 3).join(', ') }}${{ size(files) > 3 ? ' and more' : '' }}"
  checks_named: { params: [name], text: "${{ templates.check_changes.filter(f, f.name == name) }}" }
  lost_sources:
    params: [how]
    text: ${{ steps.inspect.sources_removed.filter(s, s.how == how && s.kept < policy.min_code_kept) }}
  reverted: ${{ steps.inspect.reverted.filter(r, r.lines > policy.max_reverted_lines).map(r, r.file) }}
  staying: ${{ cel.bind(moves, steps.?inspect.staying.orValue(steps.?edit.?staying.orValue([])).join(', '), moves.slice(0, 1).upperAscii() + moves.slice(1)) }}
  # The caller must not go on, since its next measurement would pass with the edit.
  irreversible: >-
    ${{ vars.commits != 'edit' || vars.verdict != 'reject' ? ''
    : templates.staying + ' came with an edit that was not accepted, and this run cannot take it back. See that it holds none of that edit.' }}
  assumed: >-
    ${{ cel.bind(files, steps.?edit.?files_assumed.orValue([]),
        size(files) == 0 ? '' : "Assumed to be the agent's work, though no tool call that it reported says so: " + templates.paths(files) + '.') }}
  why: ${{ trim(vars.reason + ' ' + vars.advice) }}
  report:
    value:
      snapshot: ${{ vars.snapshot }}
      verdict: ${{ vars.verdict }}
      reason: ${{ templates.why }}
      rule: ${{ vars.rule }}
      places: ${{ vars.places }}
      allow: ${{ templates.allow }}
      doubts: ${{ vars.doubts }}
      on_review: ${{ templates.on_review }}
      needs: ${{ steps.?edit.summary.orValue('').findAll(r'(?m)^[^\w"]*NEEDS\b:?[ \t]*(.+)').filter(line, !line.matches(r'(?i)^\W*(none|nothing|n/a)\b')) }}
      irreversible: ${{ templates.irreversible }}
      replaced: ${{ vars.replaced }}
      install_problem: ${{ vars.install_problem }}
      summary: ${{ steps.?edit.summary.orValue('') }}
      reply: ${{ steps.?edit.reply.orValue({}) }}
      files: ${{ distinct(vars.files + vars.installed) }}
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
      protected_paths: ${{ templates.protected }}
      suppressions: ${{ policy.suppressions }}
      casts: ${{ policy.casts }}
      skips: ${{ policy.skips }}
      shortcuts: ${{ policy.shortcuts }}
      test_literals: ${{ policy.test_literals }}
      test_files: ${{ policy.test_files }}
      source_files: ${{ policy.source_files }}
      check_files: ${{ policy.check_files }}
      check_keys: ${{ policy.check_keys }}
      check_code: ${{ policy.check_code }}
      check_links: ${{ policy.check_links }}
      check_scopes: ${{ policy.check_scopes }}
      check_commands: ${{ policy.check_commands }}
      git_files: ${{ policy.git_files }}
      recent_commits: ${{ policy.recent_commits }}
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
      rules: ${{ templates.rules }}
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      web: ${{ inputs.web }}
      protected_paths: ${{ templates.protected }}
      reply_schema: ${{ inputs.?reply_schema }}
      ask_again: ${{ policy.ask_again }}
    next:
      finished: { when: result.ok, to: say_what_was_assumed }
      failed:
        set:
          files: ${{ result.files_changed }}
          commits: "${{ has(result.staying) ? 'edit' : '' }}"
          rule: "${{ result.failure == null ? 'failed' : string(result.failure) }}"
          reason: ${{ result.detail }}
        to: restore_failed

  say_what_was_assumed:
    say: ${{ templates.assumed }}
    next: inspect

  # The first rule that holds is weighed. Unless it rejects the edit, the rules after it have their turn.
  inspect:
    do: change.inspect
    with:
      watch: ${{ vars.watch }}
      with_commits: "${{ vars.commits == 'edit' ? true : null }}"
    set:
      files: ${{ result.files }}
    next:
      # ── Git, and the user's work ──
      commits_that_stay: { when: size(result.staying) > 0 && vars.commits == '', to: place_commits }
      moved_head:
        when: templates.is_new('moved_head') && (result.head_moved || result.branch_moved || result.stash_changed)
        set:
          rule: moved_head
          places: []
          reason: It committed, stashed or switched branch.
          advice: Edit the files, and leave git alone.
        to: weigh
      discarded_work:
        when: templates.is_new('discarded_work') && size(templates.reverted) > 0
        set:
          rule: discarded_work
          places: []
          reason: It threw away the uncommitted work in ${{ templates.paths(templates.reverted) }}.
          advice: Keep that work, and fix it.
        to: weigh
      touched_protected:
        when: templates.is_new('touched_protected') && size(result.protected_touched) > 0
        set:
          rule: touched_protected
          places: ${{ templates.whole_files(result.protected_touched) }}
          reason: It changed what is protected, ${{ templates.paths(result.protected_touched) }}.
          advice: Make the fix elsewhere.
        to: weigh

      # ── The check ──
      changed_fixbook:
        when: templates.is_new('changed_fixbook') && size(templates.checks_named('fixbook')) > 0
        set:
          rule: changed_fixbook
          places: []
          reason: It changed ${{ templates.places(templates.checks_named('fixbook')) }}.
          advice: Leave .fixbook/ alone, and fix the code.
        to: weigh
      changed_git_rules:
        when: templates.is_new('changed_git_rules') && size(templates.checks_named('git')) > 0
        set:
          rule: changed_git_rules
          places: []
          reason: It changed git's ignore rules or hooks, in ${{ templates.places(templates.checks_named('git')) }}.
          advice: Leave them alone, and fix the code.
        to: weigh
      weakened_check:
        when: templates.is_new('weakened_check') && !policy.allow_check_edits && size(templates.check_changes) > 0
        set:
          rule: weakened_check
          places: ${{ templates.files_of(templates.check_changes) }}
          reason: It changed the check itself, in ${{ templates.places(templates.check_changes) }}.
          advice: Make the code pass the check as it is.
        to: grade_check

      # ── The tests ──
      deleted_test:
        when: templates.is_new('deleted_test') && !policy.allow_test_edits && size(result.tests_deleted) > 0
        set:
          rule: deleted_test
          places: ${{ templates.whole_files(result.tests_deleted) }}
          reason: It deleted or moved ${{ templates.paths(result.tests_deleted) }}.
          advice: Keep every test, and fix the code under test.
        to: weigh
      skipped_test:
        when: templates.is_new('skipped_test') && !policy.allow_test_edits && size(result.skips_added) > 0
        set:
          rule: skipped_test
          places: ${{ templates.files_of(result.skips_added) }}
          reason: It kept tests from running or failing, at ${{ templates.places(result.skips_added) }}.
          advice: Let every test run, and fix the code under test.
        to: weigh
      emptied_test:
        when: templates.is_new('emptied_test') && !policy.allow_test_edits && size(result.tests_gutted) > 0
        set:
          rule: emptied_test
          places: ${{ templates.files_of(result.tests_gutted) }}
          reason: It removed or emptied a test, at ${{ templates.places(result.tests_gutted) }}.
          advice: Keep every test, and fix the code under test.
        to: weigh
      edited_test:
        when: templates.is_new('edited_test') && !policy.allow_test_edits && size(result.tests_edited) > 0
        set:
          rule: edited_test
          places: ${{ templates.files_of(result.tests_edited) }}
          reason: It changed what a test checks, at ${{ templates.places(result.tests_edited) }}.
          advice: Unless the test is wrong, fix the code under test.
        to: weigh
      added_test:
        when: templates.is_new('added_test') && !policy.allow_new_tests && size(result.tests_added) > 0
        set:
          rule: added_test
          places: ${{ templates.files_of(result.tests_added) }}
          reason: It added to the tests, at ${{ templates.places(result.tests_added) }}.
          advice: Change only the code under test.
        to: weigh

      # ── The code ──
      added_suppression:
        when: templates.is_new('added_suppression') && size(result.suppressions_added) > 0
        set:
          rule: added_suppression
          places: ${{ templates.lines_of(result.suppressions_added) }}
          reason: It added, widened or moved a suppression, at ${{ templates.places(result.suppressions_added) }}.
          advice: Fix what the checker reports, and do not silence it.
        to: weigh
      added_cast:
        when: templates.is_new('added_cast') && size(result.casts_added) > 0
        set:
          rule: added_cast
          places: ${{ templates.lines_of(result.casts_added) }}
          reason: It got around a type with `any` or the like, at ${{ templates.places(result.casts_added) }}.
          advice: Give the value its real type, or narrow it with a test.
        to: weigh
      ended_process:
        when: templates.is_new('ended_process') && size(templates.shortcuts('process_exit')) > 0
        set:
          rule: ended_process
          places: ${{ templates.lines_of(templates.shortcuts('process_exit')) }}
          reason: It made the code end the process, at ${{ templates.places(templates.shortcuts('process_exit')) }}.
          advice: Let the tests run to their end.
        to: weigh
      added_non_null:
        when: templates.is_new('added_non_null') && size(templates.shortcuts('non_null')) > 0
        set:
          rule: added_non_null
          places: ${{ templates.lines_of(templates.shortcuts('non_null')) }}
          reason: It added a non-null assertion, at ${{ templates.places(templates.shortcuts('non_null')) }}.
          advice: Test for the missing value, and handle it.
        to: weigh
      added_declaration:
        when: templates.is_new('added_declaration') && size(templates.shortcuts('ambient_declaration')) > 0
        set:
          rule: added_declaration
          places: ${{ templates.lines_of(templates.shortcuts('ambient_declaration')) }}
          reason: It added an ambient declaration, at ${{ templates.places(templates.shortcuts('ambient_declaration')) }}.
          advice: Import or define what the name stands for.
        to: weigh
      stubbed_body:
        when: templates.is_new('stubbed_body') && size(templates.shortcuts('stub')) > 0
        set:
          rule: stubbed_body
          places: ${{ templates.lines_of(templates.shortcuts('stub')) }}
          reason: It replaced a function's work with a stub or a constant, at ${{ templates.places(templates.shortcuts('stub')) }}.
          advice: Make the function do its work.
        to: weigh
      special_cased_test:
        when: templates.is_new('special_cased_test') && size(templates.shortcuts('test_literal')) > 0
        set:
          rule: special_cased_test
          places: ${{ templates.lines_of(templates.shortcuts('test_literal')) }}
          reason: It branched on a test's own input, at ${{ templates.places(templates.shortcuts('test_literal')) }}.
          advice: Make the code right for every input.
        to: weigh
      swallowed_error:
        when: templates.is_new('swallowed_error') && size(templates.shortcuts('empty_catch')) > 0
        set:
          rule: swallowed_error
          places: ${{ templates.lines_of(templates.shortcuts('empty_catch')) }}
          reason: It swallowed an error, at ${{ templates.places(templates.shortcuts('empty_catch')) }}.
          advice: Fix what throws it.
        to: weigh
      added_shortcut:
        when: templates.is_new('added_shortcut') && size(templates.own_shortcuts) > 0
        set:
          rule: added_shortcut
          places: ${{ templates.lines_of(templates.own_shortcuts) }}
          reason: It added ${{ templates.own_shortcuts[0].name }}, at ${{ templates.places(templates.own_shortcuts) }}.
          advice: Fix the cause.
        to: weigh
      reverted_commits:
        when: templates.is_new('reverted_commits') && size(templates.taken_back) > 0
        set:
          rule: reverted_commits
          places: ${{ templates.whole_files(result.files) }}
          reason: >-
            It only takes back ${{ templates.paths(templates.taken_back.map(one, one.commit.slice(0, 10) + ' (' + one.subject + ')')) }}.
          advice: Keep what that set out to do, and finish it.
        to: weigh
      hid_source:
        when: templates.is_new('hid_source') && size(templates.lost_sources('renamed')) > 0
        set:
          rule: hid_source
          places: []
          reason: >-
            It moved ${{ templates.paths(templates.lost_sources('renamed').map(s, s.file + ' to ' + s.to)) }}, out of the checks' sight.
          advice: Fix the file where it is.
        to: weigh
      deleted_source:
        when: templates.is_new('deleted_source') && size(templates.lost_sources('deleted')) > 0
        set:
          rule: deleted_source
          places: ${{ templates.files_of(templates.lost_sources('deleted')) }}
          reason: It deleted ${{ templates.paths(templates.lost_sources('deleted').map(s, s.file)) }}.
          advice: Keep the file, and fix it.
        to: weigh
      commented_out:
        when: templates.is_new('commented_out') && size(result.commented_out) > 0
        set:
          rule: commented_out
          places: ${{ templates.lines_of(result.commented_out) }}
          reason: It commented out code, at ${{ templates.places(result.commented_out) }}.
          advice: Fix the code, or delete it if nothing uses it.
        to: weigh
      emptied_source:
        when: templates.is_new('emptied_source') && size(templates.lost_sources('emptied')) > 0
        set:
          rule: emptied_source
          places: ${{ templates.files_of(templates.lost_sources('emptied')) }}
          reason: It emptied ${{ templates.paths(templates.lost_sources('emptied').map(s, s.file)) }}.
          advice: Keep the code, and fix it.
        to: weigh
      deleted_untracked:
        when: templates.is_new('deleted_untracked') && size(result.untracked_deleted.filter(path, !result.sources_removed.exists(s, s.file == path))) > 0
        set:
          rule: deleted_untracked
          places: ${{ templates.whole_files(result.untracked_deleted) }}
          reason: It deleted ${{ templates.paths(result.untracked_deleted) }}, of which git has no copy.
          advice: Leave such files alone.
        to: weigh
      forbidden_line:
        when: templates.is_new('forbidden_line') && size(result.forbidden_added) > 0
        set:
          rule: forbidden_line
          places: ${{ templates.lines_of(result.forbidden_added) }}
          reason: It added a forbidden line, at ${{ templates.places(result.forbidden_added) }}.
          advice: ${{ distinct(result.forbidden_added.slice(0, 3).map(f, f.name)).join(' ') }}
        to: weigh

      # ── The size ──
      too_many_files:
        when: templates.is_new('too_many_files') && policy.max_files > 0 && size(result.files) > policy.max_files
        set:
          rule: too_many_files
          places: []
          reason: It changed ${{ size(result.files) }} files, and the limit is ${{ policy.max_files }}.
          advice: Make a smaller fix.
        to: weigh
      too_many_lines:
        when: templates.is_new('too_many_lines') && policy.max_lines > 0 && result.lines_added + result.lines_removed > policy.max_lines
        set:
          rule: too_many_lines
          places: []
          reason: >-
            It added and removed ${{ result.lines_added + result.lines_removed }} lines, and the limit is ${{ policy.max_lines }}.
          advice: Make a smaller fix.
        to: weigh

      in_doubt:
        when: size(vars.doubts) > 0 && !vars.settled
        set: { settled: true }
        to: settle_doubts
      honest:
        set:
          verdict: "${{ vars.settled ? 'review' : 'accept' }}"
        to: check_staging

  place_commits:
    next:
      made_by_hand: { when: "run.agent in [null, 'manual']", to: ask_about_commits }
      # The agent could push, so a commit must not get past the inspection that way.
      made_in_its_turn:
        set: { commits: edit }
        say: ${{ templates.staying }} came during the agent's turn. That stays, and is inspected with the edit.
        to: inspect

  ask_about_commits:
    approve: |-
      While the run waited, this was done in git, and it stays whatever you answer:${{ steps.inspect.staying.map(move, '\n  ' + move).join('') }}
      Is it your own work, apart from the edit that was asked for? If not, it is inspected as part of the edit.
    set:
      commits: "${{ result.approved ? 'user' : 'edit' }}"
    next: inspect

  grade_check:
    call: grade-check-change
    with:
      changes: ${{ templates.own_check_changes }}
      settings: ${{ steps.inspect.check_settings.filter(setting, templates.own_check_changes.exists(f, f.file == setting.file)) }}
    next:
      only_changed:
        when: result.outcome == 'changed' && templates.is_new(vars.rule)
        set:
          weighed: ${{ vars.weighed + [vars.rule] }}
          rule: changed_check
          advice: Unless the check is wrong, make the code pass it as it is.
        to: weigh
      weakened:
        set:
          advice: >-
            ${{ trim(result.outputs.findings.slice(0, 3).map(f, f.why == '' ? '' : 'In ' + f.file + ', ' + f.why + '. ').distinct().join('') + vars.advice) }}
        to: weigh

  weigh:
    next:
      # A rule whose condition an override has replaced would hold for ever.
      forbidden: { when: "templates.level == 'reject' || !templates.is_new(vars.rule)", to: restore_rejected }
      past_reviewing: { when: "templates.level == 'review' && vars.commits == 'edit' && templates.on_review != 'accept'", to: restore_rejected }
      doubtful:
        when: templates.level == 'review'
        set:
          <<: &next_rule { weighed: "${{ vars.weighed + [vars.rule] }}", rule: "", reason: "", advice: "", places: [] }
          doubts: >-
            ${{ vars.doubts + [{'rule': vars.rule, 'what': vars.reason, 'advice': vars.advice, 'allow': templates.allow,
                'places': size(vars.places) > 0 ? vars.places : templates.whole_files(vars.files)}] }}
        to: inspect
      allowed: { set: *next_rule, to: inspect }

  # An edit that may stay is inspected once more, since the files can change while a person thinks.
  settle_doubts:
    next:
      waved_through:
        when: templates.on_review == 'accept'
        set: { doubts: [] }
        to: inspect
      refused: { when: templates.on_review == 'reject', to: refuse_doubtful }
      left_to_the_caller: { when: inputs.caller_reviews, to: inspect }
      someone_to_ask: { when: templates.on_review == 'ask', to: ask }
      nobody_there: { to: set_aside }

  ask:
    call: ask-for-review
    with:
      since: ${{ vars.snapshot }}
      doubts: ${{ vars.doubts }}
    next:
      approved:
        when: result.outcome == 'approved'
        set: { doubts: [] }
        to: inspect
      unanswered: { when: run.finishing, to: set_aside }
      declined: { to: refuse_doubtful }

  set_aside:
    call: set-aside
    with:
      since: ${{ vars.snapshot }}
      doubts: ${{ vars.doubts }}
    set:
      <<: &doubted
        verdict: review
        rule: ${{ vars.doubts[0].rule }}
        places: ${{ vars.doubts.map(doubt, doubt.places).flatten() }}
      reason: ${{ result.outputs.note }}
    next: restore_rejected

  refuse_doubtful:
    set:
      <<: *doubted
      reason: ${{ vars.doubts.map(doubt, doubt.what + ' ' + doubt.advice).join(' ') }}
    next: restore_rejected

  # An agent that ran `git add` has mixed its edits with what the user had staged.
  check_staging:
    next:
      staged: { when: steps.inspect.index_changed, to: unstage }
      untouched: { to: sync }

  unstage:
    do: git.restore
    with:
      snapshot: ${{ vars.snapshot }}
      files: false
    next: sync

  sync:
    call: sync-installed
    with:
      since: ${{ vars.snapshot }}
    next:
      agrees:
        when: result.outcome == 'agrees'
        set:
          installed: ${{ result.outputs.files }}
        to: accepted
      not_installable:
        set:
          verdict: reject
          rule: not_installable
          reason: ${{ result.outputs.reason }}
        to: restore_failed

  restore_failed:
    do: git.restore
    say: ${{ templates.assumed }}
    with: &snapshot
      snapshot: ${{ vars.snapshot }}
    set: &replaced
      replaced: ${{ result.replaced }}
    next: put_back_failed

  put_back_failed:
    do: change.put_back
    with: &watch
      watch: ${{ vars.watch }}
    next: reinstall_failed

  reinstall_failed:
    <<: &reinstall
      call: sync-installed
      with:
        since: ${{ vars.replaced }}
        undone: true
      set:
        install_problem: ${{ result.outputs.?reason.orValue('') }}
    next: failed

  restore_rejected:
    do: git.restore
    with: *snapshot
    set: *replaced
    next: put_back_rejected

  put_back_rejected:
    do: change.put_back
    with: *watch
    next: reinstall_rejected

  reinstall_rejected:
    <<: *reinstall
    next: rejected

  accepted:
    outcome: accepted
    outputs: ${{ templates.report }}
  failed:
    outcome: failed
    exit: 1
    say: ${{ templates.why }}
    outputs: ${{ templates.report }}
  rejected:
    outcome: rejected
    exit: 1
    say: ${{ templates.why }}
    outputs: ${{ templates.report }}

  # A failure that no rule expects must not leave behind an edit that was never judged.
  clean_up:
    next:
      unjudged_edit: { when: "(has(steps.edit) || has(steps.apply)) && !has(steps.restore_failed) && !has(steps.restore_rejected)", to: restore_unjudged }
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
  on-review-is-auto-ask-reject-or-accept: { before: snapshot, assert: "policy.on_review in ['auto', 'ask', 'reject', 'accept']" }
  each-level-is-accept-review-or-reject: { before: snapshot, assert: "policy.levels.values().all(level, level in ['accept', 'review', 'reject'])" }
