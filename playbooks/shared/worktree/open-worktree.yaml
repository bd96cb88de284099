# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: open-worktree
format: 1
internal: true
description: Makes the private work tree of `run --worktree`, or of a call with `isolate`.

policy:
  # Link in the dependencies that your work tree has installed. Without that, `prepare` must install them.
  link_dependencies: true
  # The other files that git ignores, such as .env and generated code, are copied. Globs start at the top of the work tree.
  ignored:
    # Caches and logs, which no check needs.
    skip:
      - "**/{__pycache__,.pytest_cache,.mypy_cache,.ruff_cache,.tox,.nox,.cache,.turbo,.gradle,.pnpm-store}"
      - "**/{.eslintcache,*.tsbuildinfo,*.log,.coverage}"
      - "**/{coverage,.next/cache,target/debug,target/release}"
    # Linked in place of being copied, so what a check writes there is written to yours.
    link: []
    # A file or folder of more megabytes is left out. Each file counts as at least 16 kB.
    max_mb: 200
  # Files that are part of the result even where git ignores them.
  results: [docs/resolutions/**, .claude-harness/**, .substrate/**]
  # A shell command to run in the new work tree, such as a build that the tests need.
  prepare: ""
  # The time allowed to that command.
  timeout: 30m

vars:
  problem: ""

schema:
  policy:
    ignored: { skip: list<string>, link: list<string>, max_mb: number }
  outputs: { path: string, source: string } # The private work tree, and the one that it was made from.

start: copy
states:
  copy:
    do: git.worktree
    with:
      link_dependencies: ${{ policy.link_dependencies }}
      ignored: ${{ policy.ignored }}
      results: ${{ policy.results }}
    say:
      if: size(result.too_large) > 0
      text: >-
        Too large for the private work tree: ${{ result.too_large.slice(0, 5).join(', ') }}.
        If a check needs one, see open-worktree.ignored in the policy.
    on_error:
      set:
        problem: ${{ trim(error.message + '\n' + error.hint) }}
      to: failed
    next:
      to_prepare: { when: policy.prepare != '', to: prepare }
      as_it_is: { to: opened }

  prepare:
    call: verify-landing
    in: ${{ steps.copy.path }}
    with:
      landed: []
      command: ${{ policy.prepare }}
    policy:
      timeout: ${{ policy.timeout }}
    next:
      prepared: { when: result.outcome == 'passed', to: opened }
      not_prepared:
        set:
          problem: |-
            ${{ result.message }}
            Mend that, or change open-worktree.prepare in the policy.
        to: discard

  discard:
    do: git.discard
    with:
      path: ${{ steps.copy.path }}
    next: failed

  opened:
    outcome: opened
    outputs:
      path: ${{ steps.copy.path }}
      source: ${{ steps.copy.source }}

  failed:
    outcome: failed
    exit: 1
    say: "The private work tree could not be made. ${{ vars.problem }}"
