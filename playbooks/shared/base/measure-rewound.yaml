# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: measure-rewound
format: 1
internal: true
description: In a private work tree that has been taken back to the base, installs what that declares and runs its checks.

inputs:
  replaced: string! # A snapshot of the files that the install is for.
  named: list<string>!
  output: string!
  discover: boolean!
  prepare: string! # A shell command, or empty.
  timeout: any!

vars:
  measurement: null

schema:
  vars: { measurement: Measurement }
  outputs: { measurement: Measurement }

templates:
  # Go and Cargo fetch what the lock file says, and JavaScript with no install has no use for its packages.
  not_reinstalled: >-
    ${{ steps.find_stale.installs.filter(one, (one.ecosystem == 'python' || one.install != '')
        && (!policyOf('sync-installed').install || !steps.install.outputs.due.exists(due, due.folder == one.folder))) }}
  no_checks:
    value:
      { sources: [], plan: null, jobs: [], partial: false, not_checked: [], all: [], errors: [], environment: [], hiding: [],
        unchecked: 0, tests: [], flaky_tests: [], rank: [0, 0, 0] }

start: find_stale
states:
  find_stale:
    do: install.stale
    with:
      since: ${{ inputs.replaced }}
      undone: true
      ecosystems: ${{ policyOf('sync-installed').ecosystems }}
    next: install

  install:
    call: sync-installed
    with:
      since: ${{ inputs.replaced }}
      undone: true
      quiet: true
    next:
      installed: { when: result.outcome == 'agrees', to: prepare }
      refused: { to: not_installed }

  prepare:
    if: inputs.prepare != ''
    do: shell.run
    with:
      argv: [sh, -c, "${{ inputs.prepare }}"]
      timeout: ${{ inputs.timeout }}
    next:
      failed: { when: "!result.ok", to: not_prepared }
      prepared: { to: choose_checks }

  choose_checks:
    call: choose-checks
    with:
      named: ${{ inputs.named }}
      output: ${{ inputs.output }}
      discover: ${{ inputs.discover }}
    next:
      none:
        when: result.outcome == 'none'
        set:
          measurement: ${{ templates.no_checks }}
        to: measured
      chosen: { to: run_checks }

  run_checks:
    call: measure-errors
    with:
      sources: ${{ steps.choose_checks.outputs.sources }}
      plan: ${{ steps.choose_checks.outputs.?plan }}
      scope: all
    set:
      # `all` has these too, and a base is read at every run.
      measurement: "${{ merge(result.outputs, {'errors': [], 'introduced': []}) }}"
    next:
      # With no error there, every error is new, whichever packages it was measured with.
      with_other_packages:
        when: size(templates.not_reinstalled) > 0 && result.outputs.all.exists(d, d.class == 'blocking')
        to: inexact
      exact: { to: measured }

  measured:
    outcome: measured
    outputs:
      measurement: ${{ vars.measurement }}

  not_installed:
    outcome: unmeasured
    exit: 1
    say: ${{ steps.install.outputs.?reason.orValue('') }}

  not_prepared:
    outcome: unmeasured
    exit: 1
    say: >-
      `${{ inputs.prepare }}`, which is measure-base.prepare in the policy, failed:
      ${{ trim(steps.prepare.stdout + steps.prepare.stderr).tail(300) }}

  inexact:
    outcome: unmeasured
    exit: 1
    say: >-
      It declares other dependencies, in ${{ templates.not_reinstalled.map(one, one.changed).flatten().join(', ') }}, and
      those were not installed. That needs an install inside the project, such as .venv, and sync-installed.install.
