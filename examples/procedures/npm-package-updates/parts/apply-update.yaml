playbook: apply-update
format: 1
internal: true
description: Runs one npm command, has the agent repair what that breaks, and commits it all or takes it all back.

inputs:
  npm: list<string>! # The arguments for npm.
  title: string! # The commit message.
  scripts: list<string>! # The scripts that must pass.
policy:
  # How often the agent may try to repair one update.
  max_repairs: 2
vars:
  repairs: 0
templates:
  repair: { file: ../prompts/repair.md }

start: install
states:
  install:
    steps:
      - { name: before, do: git.snapshot }
      - { name: npm, do: install.run, with: { command: npm "$@", args: "${{ inputs.npm }}", folder: . } }
    next:
      failed: { when: "!result.ok", to: undo }
      nothing_new: { when: size(result.files) == 0, to: unchanged }
      installed: { to: verify }

  verify:
    each: ${{ inputs.scripts }}
    parallel: 3
    do: shell.run
    with: { argv: [npm, run, "${{ item }}"], writes: [] }
    next:
      green: { when: "result.all(script, script.ok)", to: commit }
      spent: { when: vars.repairs >= policy.max_repairs || run.finishing, say: The scripts still fail., to: undo }
      red: { set: { repairs: "${{ vars.repairs + 1 }}" }, to: repair }

  repair:
    call: inspected-edit
    with: { task: repair, prompt: "${{ templates.repair }}" }
    next:
      made: { when: result.outcome == 'accepted', to: verify }
      refused: { say: "${{ result.message }}", to: verify }

  commit:
    do: git.commit
    with: { message: "${{ inputs.title }}", since: "${{ steps.before.id }}" }
    next:
      committed: { when: result.status == 'committed', to: updated }
      refused: { say: "${{ result.detail }}", to: undo }

  undo:
    steps:
      - { call: go-back, with: { snapshot: "${{ steps.before.id }}" } }
    outcome: undone
    exit: 1
    say: "${{ inputs.title }}: taken back."
  unchanged: { outcome: unchanged, say: "${{ inputs.title }}: nothing to do." }
  updated: { outcome: updated, say: "${{ inputs.title }}: committed." }

invariants:
  commit-only-when-green: { before: git.commit, require: verify.green, since: [install.run, agent.edit] }
