name: fixbook
description: Judge a pull request against its base, or repair what it broke.

inputs:
  mode:
    description: "`gate` judges the change. `repair` fixes the errors that it brought, in two jobs."
    default: gate
  stage:
    description: For `repair`. `fix` makes a patch, with a read-only token. `deliver` pushes it, in a job of its own.
    default: fix
  install:
    description: The command that installs the project's dependencies, such as `npm ci`.
  args:
    description: More flags for `fixbook run`, such as `--agent claude --budget usd=5`.
  working-directory:
    description: The project's folder, from the workspace.
    default: .
  base:
    description: The branch or full commit id to compare with. By default the event says.
  fail-on:
    description: For `gate`. `fail`, or `review` to fail the step for that verdict too.
    default: fail
  comment:
    description: Keep one comment on the pull request up to date. By default `false` for `gate`, and `true` for `repair`.
  delivery:
    description: For `deliver`. `push` to the branch, or open a `pull-request` into it.
    default: push
  token:
    description: For fetching, pushing and commenting. No step that runs the project's code is given it.
    default: ${{ github.token }}
  fixbook:
    description: An installed fixbook program, by name or path. By default the action builds its own.

outputs:
  outcome:
    description: The gate's verdict, health-fix's outcome, what became of the patch, or why nothing was done.
    value: ${{ steps.gate.outputs.outcome || steps.fix.outputs.outcome || steps.deliver.outputs.outcome || steps.prepare.outputs.outcome }}
  base:
    description: The commit that the change was compared with.
    value: ${{ steps.prepare.outputs.base }}
  result:
    description: The path of a file with the `--json` result of the gate or of health-fix.
    value: ${{ steps.gate.outputs.result || steps.fix.outputs.result }}
  commit:
    description: The repair that was pushed.
    value: ${{ steps.deliver.outputs.commit }}
  pull-request:
    description: The address of the pull request that holds the repair, if one was opened or updated.
    value: ${{ steps.deliver.outputs.pull_request }}

# Each `node "$FIXBOOK_MAIN" NAME` runs action/playbooks/NAME.yaml, with the variables FIXBOOK_WITH_* as its inputs.
runs:
  using: composite
  steps:
    - name: Find or build fixbook
      id: fixbook
      shell: bash
      env:
        INSTALLED: ${{ inputs.fixbook }}
      run: bash "$GITHUB_ACTION_PATH/action/locate.sh"

    - name: Read the event, and fetch the base
      id: prepare
      shell: bash
      env:
        FIXBOOK_MAIN: ${{ steps.fixbook.outputs.main }}
        GH_TOKEN: ${{ inputs.token }}
        FIXBOOK_WITH_MODE: ${{ inputs.mode }}
        FIXBOOK_WITH_STAGE: ${{ inputs.stage }}
        FIXBOOK_WITH_BASE: ${{ inputs.base }}
        FIXBOOK_WITH_FOLDER: ${{ inputs.working-directory }}
      run: node "$FIXBOOK_MAIN" prepare

    # The next three steps run the project's code. They get no token, not even one that the workflow gives every step.
    - name: Install the project's dependencies
      if: steps.prepare.outputs.base && inputs.install
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GH_TOKEN: ""
        GITHUB_TOKEN: ""
        INSTALL: ${{ inputs.install }}
      run: bash -e -o pipefail -c "$INSTALL"

    - name: Judge the change
      id: gate
      if: steps.prepare.outputs.outcome == 'gate'
      shell: bash
      env:
        FIXBOOK_MAIN: ${{ steps.fixbook.outputs.main }}
        GH_TOKEN: ""
        GITHUB_TOKEN: ""
        FIXBOOK_WITH_FOLDER: ${{ inputs.working-directory }}
        FIXBOOK_WITH_BASE: ${{ steps.prepare.outputs.base }}
        FIXBOOK_WITH_ARGS: ${{ inputs.args }}
        FIXBOOK_WITH_FAIL_ON: ${{ inputs.fail-on }}
      run: node "$FIXBOOK_MAIN" judge

    - name: Fix what the branch broke
      id: fix
      if: steps.prepare.outputs.outcome == 'fix'
      shell: bash
      env:
        FIXBOOK_MAIN: ${{ steps.fixbook.outputs.main }}
        GH_TOKEN: ""
        GITHUB_TOKEN: ""
        FIXBOOK_WITH_FOLDER: ${{ inputs.working-directory }}
        FIXBOOK_WITH_BASE: ${{ steps.prepare.outputs.base }}
        FIXBOOK_WITH_ARGS: ${{ inputs.args }}
      run: node "$FIXBOOK_MAIN" make-patch

    - name: Comment with the verdict
      if: ${{ !cancelled() && steps.gate.outputs.result && inputs.comment == 'true' }}
      shell: bash
      env:
        FIXBOOK_MAIN: ${{ steps.fixbook.outputs.main }}
        GH_TOKEN: ${{ inputs.token }}
        FIXBOOK_WITH_FOLDER: ${{ inputs.working-directory }}
      run: node "$FIXBOOK_MAIN" post-verdict

    - name: Hand the patch over
      if: steps.fix.outputs.handover
      uses: actions/upload-artifact@v7
      with:
        name: fixbook-repair
        path: ${{ steps.fix.outputs.handover }}
        overwrite: true

    # By pattern, since a name that is missing is an error, and the first job may have had nothing to do.
    - name: Take the patch
      if: steps.prepare.outputs.outcome == 'deliver'
      uses: actions/download-artifact@v8
      with:
        pattern: fixbook-repair
        merge-multiple: true
        path: ${{ runner.temp }}/fixbook-received

    - name: Check the patch, and push it
      id: deliver
      if: steps.prepare.outputs.outcome == 'deliver'
      shell: bash
      env:
        FIXBOOK_MAIN: ${{ steps.fixbook.outputs.main }}
        GH_TOKEN: ${{ inputs.token }}
        FIXBOOK_WITH_RECEIVED: ${{ runner.temp }}/fixbook-received
        FIXBOOK_WITH_DELIVERY: ${{ inputs.delivery }}
        FIXBOOK_WITH_COMMENT: ${{ inputs.comment }}
      run: node "$FIXBOOK_MAIN" deliver
