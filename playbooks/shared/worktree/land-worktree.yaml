# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: land-worktree
format: 1
internal: true
description: >-
  Merges the result of a private work tree into the tree that it was made from, as that now is. One that does not fit
  stays on a branch. The message and the outputs become those of the run or the call.

inputs:
  path: { type: string, required: true, description: What open-worktree gave. }
  key: { type: string, default: "", description: "The key of the call's step, or '' for a whole run." }
  inputs: { type: map<any>, default: {}, description: The inputs of the playbook that worked there. }
  policy: { type: map<any>, default: {}, description: Its policy. }
  failed: { type: boolean, default: false, description: It came to no outcome. }
  exit: { type: integer, default: 0, description: The exit code of its outcome. }
  message: { type: string, default: "", description: Its message. }
  outputs: { type: map<any>, default: {}, description: Its outputs. }

policy:
  # With false, every result stays on a branch.
  merge: true
  # Check the merged files first, when yours have changed meanwhile.
  check: true
  # A shell command for that, in place of the playbook's own checks.
  command: ""
  # How often to merge and check while the files keep changing. After that, the run says which were not checked.
  tries: 3
  # Merge into a branch that you switched to even when it lacks the commit that the run started from.
  any_branch: false
  # New files that are no part of a result, even where git does not ignore them.
  never_merge:
    - "**/{node_modules,.venv,venv,__pycache__,.pytest_cache,.ruff_cache}/**"
    - "**/{*.tsbuildinfo,.coverage,.eslintcache}"
    - coverage/**

vars:
  message: ${{ inputs.message }}
  outputs: ${{ inputs.outputs }}
  checked: false # The merged files were checked, or are the very ones that the playbook left.
  caveats: [] # What a merged result was not checked with.
  reason: "" # Why it is not merged.

schema:
  vars: { outputs: map<any>, caveats: list<string> }
  outputs: { worktree: WorktreeReport! } # Beside the playbook's own.

conditions:
  is_whole_run: inputs.key == ''
  # A playbook that gave up has no verdict for a merge to spoil.
  claims_success: inputs.exit == 0 || (has(inputs.outputs.blockers) && has(inputs.outputs.remaining))

start: merge
phases:
  merge:
    description: Work out the merge, and see whether anything speaks against it. Your files are not touched yet.
    file: phases/merge.yaml

  check:
    description: If your files have changed meanwhile, check the merged ones. Only what the merge broke keeps it out.
    file: phases/check.yaml

  land:
    description: Write the merge into your work tree and install what it needs, or start again if you were quicker.
    file: phases/land.yaml

  keep:
    description: Put a result that cannot be merged on a branch or in a patch, and say how to take it.
    file: phases/keep.yaml

states:
  unchanged:
    outcome: unchanged
    say: ${{ vars.message }}
    outputs: ${{ templates.outputs('unchanged') }}

  merged:
    outcome: merged
    say:
      - ${{ vars.message }}
      - { if: conditions.is_whole_run, text: "${{ templates.merged }}" }
      - ${{ vars.caveats.join('\n') }}
      - ${{ steps.reinstall.outputs.?reason.orValue('') }}
    outputs: ${{ templates.outputs('merged') }}

  unmerged:
    outcome: unmerged
    exit: 1
    say:
      - ${{ vars.message }}
      - ${{ trim(templates.kept) }}
    outputs: ${{ templates.outputs('kept') }}

templates:
  some: { params: [paths], text: "${{ paths.slice(0, 5).join(', ') }}${{ if size(paths) > 5 }} and more${{ end }}" }
  outputs: { params: [status], text: "${{ merge(vars.outputs, {'worktree': templates.report(status)}) }}" }
  report:
    params: [status]
    value:
      status: ${{ status }}
      files: ${{ steps.?merge.files.orValue([]) }}
      verified: ${{ status == 'merged' && vars.checked }}
      reason: ${{ vars.reason }}
      branch: ${{ steps.?keep.branch }}
      patch: ${{ steps.?keep.patch }}

invariants:
  # By state, since a check may make and discard a tree of its own, as for the base of a branch.
  no-work-is-dropped:
    before: [settle, discard_unchanged, discard_kept]
    require: [merge.nothing_done, land.landed, land.partly_unchecked, keep]
  land-only-what-fits:
    before: git.worktree_land
    since: git.worktree_merge
    require:
      - merge.same_files
      - merge.nothing_to_uphold
      - merge.check_not_wanted
      - check_merged.holds
      - check_merged.no_checks
      - check_alone.same_errors
      - check_alone.failed_anyway
