# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: choose-checks
format: 1
internal: true
description: Decides which checks to run, from what the caller named, else from its output, else from the project.

inputs:
  named: { type: array, items: { type: string }, default: [], description: The checks that the caller named. }
  output: { type: string, default: "", description: Output of checks that the caller ran. }

policy:
  # The package.json scripts to run when the project has no checker that fixbook knows, and no `checks` in its config.
  fallback_scripts: [typecheck, lint, build, test]

vars:
  sources: ${{ inputs.named }}

conditions:
  output_has_test_failures: steps.read_output.diagnostics.exists(d, d.tool in ['vitest', 'jest', 'node:test'])

start: read_output
states:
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
          sources: "${{ steps.read_output.sources + ['test' in result.commands ? 'test' : result.script_commands.test] }}"
        to: chosen
      from_output:
        when: size(steps.read_output.sources) > 0
        set:
          sources: ${{ steps.read_output.sources }}
        to: chosen
      configured:
        when: size(result.sources) > 0 || size(result.commands) > 0
        set:
          sources: ${{ distinct(result.sources + result.commands) }}
        to: chosen
      scripts:
        when: policy.fallback_scripts.exists(name, name in result.script_commands)
        set:
          sources: ${{ policy.fallback_scripts.map(name, name in result.script_commands, result.script_commands[name]) }}
        to: chosen
      nothing_found: { to: none }

  chosen:
    outcome: chosen
    outputs:
      sources: ${{ vars.sources }}
      reported: ${{ steps.read_output.diagnostics }}
  none:
    outcome: none
    exit: 1
