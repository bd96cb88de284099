# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: measure-base
format: 1
internal: true
description: Runs the checks on the base of a change, in a work tree of its own, and remembers what they said.

inputs:
  base: result<git.base>!
  named: { type: list<string>, default: [], description: The checks that the caller named. }
  output: { type: string, default: "", description: Output of checks that the caller ran. }
  discover: { type: boolean, default: true, description: Find how the project runs its checks. }

policy:
  # Use the measurement that an earlier run made of the same files, with the same checks and the same installs.
  remember: true
  # Ignored files and folders that a build makes. Beside or above a changed file they may be built from the change, which
  # would make its errors look old, so the base does not get them.
  built: [dist, build, lib, out, esm, cjs, generated, __generated__, "*.{gen,generated}.*"]
  # A shell command to run in the base's work tree before its checks, such as a build whose output git ignores.
  prepare: ""
  # The time allowed to that command.
  timeout: 30m

vars:
  measurement: null
  problem: ""

schema:
  vars: { measurement: Measurement }
  outputs:
    measurement: Measurement
    remembered: boolean
    declaring: list<string> # The manifests and lock files that the change touches.
    terms: string # With a hash of some files, the key under which their measurement is looked for.

templates:
  terms: >-
    ${{ hash([inputs.named, inputs.output, inputs.discover, policy.prepare, policy.built,
        policyOf('choose-checks'), policyOf('measure-errors')]) }}
  key: ${{ [inputs.base.tree, templates.terms] }}
  # The change's manifests and lock files. With any, the base is measured with what it declares, so it matters which they
  # are: a measurement with whatever was installed, which may have been the change's packages already, will not do.
  declaring: ${{ cel.bind(globs, templates.manifests, inputs.base.files.filter(file, glob(file, globs))) }}
  manifests: >-
    ${{ policyOf('sync-installed').ecosystems.values().map(one, one.manifests.keys() + one.locks).flatten()
        .map(name, ['**/' + name, '../**/' + name]).flatten() }}
  touched_folders: >-
    ${{ inputs.base.files.map(file, (inputs.base.prefix + file).split('/'))
        .map(parts, parts.indices().map(n, parts.slice(0, n).map(part, part + '/').join(''))).flatten().distinct() }}
  ignored: >-
    ${{ cel.bind(usual, policyOf('open-worktree').ignored, merge(usual, {'skip': usual.skip
        + templates.touched_folders.map(folder, policy.built.map(name, folder + name)).flatten()})) }}
  short: ${{ inputs.base.commit.slice(0, 10) }}

start: recall
states:
  recall:
    if: policy.remember
    do: check.recall
    with:
      key: ${{ templates.key }}
      files: ${{ templates.declaring }}
    next:
      known:
        when: result.measurement != null
        set:
          measurement: "${{ merge(result.measurement, {'tests': result.test_records}) }}"
        to: measured
      unknown: { to: open }

  # With the packages of the change, an error that an upgrade brought would be in the base too.
  open:
    do: git.worktree
    with:
      copy_dependencies: ${{ size(templates.declaring) > 0 }}
      ignored: ${{ templates.ignored }}
    say: Measuring the base, ${{ templates.short }}.
    on_error: &failed
      set:
        problem: ${{ trim(error.message + ' ' + error.hint) }}
      to: discard
    next: rewind

  rewind:
    do: git.worktree_rewind
    with:
      path: ${{ steps.open.path }}
      commit: ${{ inputs.base.commit }}
    on_error: *failed
    next: measure

  measure:
    call: measure-rewound
    in: ${{ steps.open.path }}
    with:
      replaced: ${{ steps.rewind.replaced }}
      named: ${{ inputs.named }}
      output: ${{ inputs.output }}
      discover: ${{ inputs.discover }}
      prepare: ${{ policy.prepare }}
      timeout: ${{ policy.timeout }}
    on_error: *failed
    next:
      done:
        when: result.outcome == 'measured'
        set:
          measurement: ${{ result.outputs.measurement }}
        to: remember
      not_possible:
        set:
          problem: ${{ result.message }}
        to: discard

  # What the environment or a time-out did to it may not happen again.
  remember:
    if: >-
      policy.remember && size(vars.measurement.environment) == 0 && !vars.measurement.hiding.exists(d, has(d.interrupted))
    do: check.remember
    with:
      key: ${{ templates.key }}
      files: ${{ templates.declaring }}
      measurement: ${{ vars.measurement }}
      test_records: ${{ vars.measurement.tests }}
    on_error:
      say: The base's measurement could not be kept. ${{ error.message }}
    next: discard

  discard:
    if: has(steps.open)
    do: git.discard
    with:
      path: ${{ steps.open.path }}
    next: conclude

  conclude:
    next:
      known: { when: vars.measurement != null, to: measured }
      unknown: { to: unmeasured }

  measured:
    outcome: measured
    outputs:
      measurement: ${{ vars.measurement }}
      remembered: ${{ !has(steps.measure) }}
      terms: ${{ templates.terms }}
      declaring: ${{ templates.declaring }}

  unmeasured:
    outcome: unmeasured
    exit: 1
    say: The base, ${{ templates.short }}, could not be measured. ${{ vars.problem }}
    outputs:
      declaring: ${{ templates.declaring }}
