# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: choose-checks
format: 1
internal: true
description: Decides which checks to run, from what the caller named, else from its output, else from the project.

inputs:
  named: { type: list<string>, default: [], description: The checks that the caller named. }
  output: { type: string, default: "", description: Output of checks that the caller ran. }
  discover:
    type: boolean
    default: false
    description: Find how the project runs its checks. The caller must then hand the output `plan` on with `sources`.

policy:
  # The package.json scripts to run when no check is found, and the config has no `checks`.
  fallback_scripts: [typecheck, lint, build, test]
  # Globs for the tools, scripts, targets and commands that are not to be run, though they are found.
  skip: []
  # Globs for the packages whose own scripts and configs are not looked at. What the root runs in them still counts.
  skip_folders: ["**/{example,examples,fixtures,__fixtures__,testdata,templates,vendor,third_party}{,/**}"]
  # A command that is no known tool is judged by the words in its name, and in those of the scripts that lead to it.
  # With one of these it is a check.
  check_words:
    [check, checks, --check, "*lint", "lint*", "typecheck*", tsc, vet, verify, validate, knip, tsd, attw, flake8,
     staticcheck, shellcheck]
  # With one of these it runs tests, and waits to be named.
  test_words: [test, tests, e2e, spec, coverage, vitest, jest, mocha, ava, pytest, tox, nox, playwright, cypress]
  # With one of these it is run before the checks that it stands before.
  build_words: [build, compile, generate, gen, codegen, typegen, sync, copy, cp, mv, mkdir]
  # With one of these it only clears up, and is left out of the check or build that it stands in.
  chore_words: [clean, rm, rimraf, del]
  # With one of these it rewrites files and is never run, unless it has one of check_words too, as in `black --check`.
  rewrite_words: [format, fmt, black, isort, autoflake, autopep8, yapf, pyupgrade, goimports, gofumpt, oxfmt]
  # With one of these it is never run unless it is named, whatever else it is called. The last two are git's, and
  # fail on any fix that is not yet committed.
  never_words:
    [deploy, publish, release, ship, push, upload, notify, migrate, seed, reset, drop, destroy, install, update, updates,
     upgrade, outdated, audit, health, smoke, prod, production, staging, start, dev, serve, watch, fix, write, staged,
     commit, stash, checkout, rebase, commitlint, precommit, changeset, sudo, ssh, scp, rsync, curl, wget, docker, kubectl,
     helm, terraform, pulumi, cdk, serverless, aws, gcloud, gh, vercel, netlify, firebase, wrangler, flyctl, heroku, surge,
     --fix, --write, --watch, --exit-code, --porcelain]
  # What pre-commit's published hooks run, by their id, and on which kinds of file.
  hooks:
    ruff: &ruff { run: ruff check --force-exclude, types: [python, pyi, jupyter] }
    ruff-check: *ruff
    ruff-format: { run: ruff format --force-exclude, types: [python, pyi, jupyter] }
    mypy: { run: mypy, args: [--ignore-missing-imports, --scripts-are-modules], types: [python, pyi] }
    pyright: { run: pyright, types: [python, pyi] }
    ty: { run: ty check }
    eslint: { run: eslint, types: [javascript] }
    oxlint: { run: oxlint, types: &scripts [javascript, jsx, ts, tsx] }
    prettier: { run: prettier --write --ignore-unknown, types: [text] }
    biome-check: { run: biome check, types: *scripts }
    biome-ci: { run: biome ci, types: *scripts }
    biome-format: { run: biome format, types: *scripts }
    biome-lint: { run: biome lint, types: *scripts }
    go-fmt: { run: gofmt -l, types: [go] }
    go-vet: { run: go vet ./... }
    fmt: { run: cargo fmt, args: [--all] }
    cargo-check: { run: cargo check }
    clippy: { run: cargo clippy, args: [--, -D, warnings] }

schema:
  policy: { skip: list<string> }
  vars: { plan: CheckPlan }
  outputs:
    sources: list<string>
    plan: CheckPlan?
    reported: list<Diagnostic> # What `output` holds.
    unattributed: result<check.parse>.unattributed
    unplaced: result<check.parse>.unplaced

vars:
  sources: ${{ inputs.named }}
  plan: null

conditions:
  output_has_test_failures: steps.read_output.diagnostics.exists(d, d.tool in ['vitest', 'jest', 'node:test'])
  # A line of the form file:line: message does not say which check printed it.
  output_names_its_tools: steps.read_output.diagnostics.all(d, d.tool != 'command')
  some_check_is_barred: steps.?find_plan.left_out.orValue([]).exists(one, one.barred && one.kind == 'check')
  plan_decides: size(templates.planned) > 0 || conditions.some_check_is_barred

templates:
  planned: ${{ steps.?find_plan.sources.orValue([]) }}
  own: "${{ conditions.plan_decides ? templates.planned : steps.detect.sources }}"
  # The config's `test` comes before any other way to run the tests.
  tests_or:
    params: [other]
    text: ${{ if 'test' in steps.detect.commands }}test${{ else }}${{ other }}${{ end }}
  other_runners: >-
    ${{ steps.read_output.diagnostics
        .map(d, d.tool in ['pytest', 'unittest', 'go-test', 'cargo-test'], templates.tests_or(d.tool)).distinct() }}
  from_output: ${{ steps.read_output.sources + templates.other_runners }}
  barred: ${{ steps.?find_plan.left_out.orValue([]).map(one, one.barred, one.what) }}
  fallback: >-
    ${{ policy.fallback_scripts.map(name, name in steps.detect.script_commands, steps.detect.script_commands[name])
        .filter(command, !(command in templates.barred)) }}

start: find_plan
states:
  find_plan:
    if: inputs.discover
    do: check.plan
    with:
      vocabulary:
        check: ${{ policy.check_words }}
        test: ${{ policy.test_words }}
        build: ${{ policy.build_words }}
        chore: ${{ policy.chore_words }}
        rewrite: ${{ policy.rewrite_words }}
        never: ${{ policy.never_words }}
      hooks: ${{ policy.hooks }}
      skip: ${{ policy.skip }}
      skip_folders: ${{ policy.skip_folders }}
      naming_scripts: ${{ policy.fallback_scripts }}
    set:
      # A check that is asked for by name is not taken for one that was found under the same name.
      plan: "${{ merge(result, {'sources': []}) }}"
    next: read_output

  read_output:
    do: check.parse
    with:
      text: ${{ inputs.output }}
    next:
      named: { when: size(inputs.named) > 0, to: chosen }
      unnamed: { to: detect }

  detect:
    do: check.detect
    next:
      from_output_with_tests:
        when: conditions.output_has_test_failures && ('test' in result.commands || 'test' in result.script_commands)
        set:
          sources: ${{ distinct(templates.from_output + [templates.tests_or(result.script_commands.?test)]) }}
        to: chosen
      from_output:
        when: size(templates.from_output) > 0 && conditions.output_names_its_tools
        set:
          sources: ${{ templates.from_output }}
        to: chosen
      configured:
        when: size(templates.own + result.commands + templates.from_output) > 0
        set:
          sources: ${{ distinct(templates.own + result.commands + templates.from_output) }}
          plan: ${{ steps.?find_plan }}
        to: chosen
      scripts:
        when: size(templates.fallback) > 0
        set:
          sources: ${{ templates.fallback }}
        to: chosen
      nothing_found: { to: none }

  chosen:
    outcome: chosen
    outputs:
      sources: ${{ vars.sources }}
      reported: ${{ steps.read_output.diagnostics }}
      unattributed: ${{ steps.read_output.?unattributed.orValue([]) }}
      unplaced: ${{ steps.read_output.?unplaced.orValue([]) }}
      plan: ${{ vars.plan }}
  none:
    outcome: none
    exit: 1
    outputs:
      plan: ${{ steps.?find_plan }}
