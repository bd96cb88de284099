# yaml-language-server: $schema=../../../../schemas/phase.schema.json
# Which files are tests, which are source, and which a check depends on.
# Patterns are regular expressions in which ^ and $ match at each line.
policy:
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
    other_linters:
      ["**/{.,}biome.{json,jsonc}", "**/.oxlintrc.{json,jsonc}", "**/oxlint.config.*", "**/.golangci.*", "**/{.,}clippy.toml"]
    formatters: ["**/.prettierrc{,.*}", "**/prettier.config.*", "**/.prettierignore", "**/{.,}rustfmt.toml"]
    python: ["**/{.,}{ruff.toml,mypy.ini,pylintrc}", "**/ty.toml", "**/pyrightconfig.json", "**/.flake8"]
    pytest: ["**/{.,}pytest.{ini,toml}", "**/conftest.py", "**/sitecustomize.py"]
    test_runner: ["**/{vitest,vite,jest}.{config,workspace,setup}.*", "**/.mocharc.*", "**/__mocks__/**"]
    package_manager: ["**/.npmrc"]
    # What the launchers in node_modules/.bin go on to load.
    installed: ["node_modules/typescript/lib/{tsc,_tsc}.js", "node_modules/eslint/lib/cli.js"]

  # Files of which a check depends on only these keys. The scripts that `checks` run are added to them.
  check_keys:
    "**/package.json":
      [eslintConfig, eslintIgnore, jest, mocha, ava, prettier, nx.targets, "scripts.{pre,post,}{test,lint,typecheck}"]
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
