# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: fanout
format: 1
internal: true
description: Runs a playbook for many items, each in a work tree of its own, and lands the results one at a time.

inputs:
  playbook: { type: string, required: true, description: The playbook to run for each item. }
  items: { type: array, items: { type: object }, required: true, description: "Each has number, label, repo, ref and inputs." }
  set: { type: object, default: {}, description: Changes to that playbook's policy. }
  jobs: { type: integer, minimum: 1, description: How many items are under way at once. }
  agent: { type: string, description: "The agent to use, in place of the config's." }
  queue: { type: string, description: The Redis that workers take the items from. }
  verify: { type: string, default: "", description: A command that verifies each landing. }
  copy: { type: array, items: { type: string }, default: [], description: More globs for the policy's `copy`. }

policy:
  # How many items run at once on this machine, when --jobs does not say. A queue is given them all.
  jobs: 4
  # The playbook that verifies each result on top of those before it.
  verifier: verify-landing
  # Push each result branch to `origin`.
  push: false
  # Uncommitted files that every item gets, even where git ignores them. Only these travel to a worker.
  copy:
    - docs/findings.json
    - docs/plan.slices.yml
    - docs/resolutions/**
    - .substrate/**
    - .claude-harness/**
    - .fixbook/config.{yaml,yml}
    - .fixbook/playbooks/**
  # On this machine, also copy every other untracked file that git does not ignore.
  copy_untracked: true
  # Link in the dependencies that your checkout has installed. Without that, `prepare` must install them.
  link_dependencies: true
  # New files that are no part of a result, even where git does not ignore them.
  never_commit:
    - "**/{node_modules,.venv,venv,__pycache__,.pytest_cache,.ruff_cache}/**"
    - "**/{*.tsbuildinfo,.coverage,.eslintcache}"
    - coverage/**
  # Results that are saved beside the journal when git ignores them, since no commit can hold them.
  keep_ignored: [docs/resolutions/**, .claude-harness/**, .fixbook/issues/**]
  # How a fresh clone gets its dependencies, by the lock file that it has. "" does nothing.
  install:
    package-lock.json: npm ci
    pnpm-lock.yaml: pnpm install --frozen-lockfile
    yarn.lock: yarn install --frozen-lockfile
    uv.lock: uv sync --frozen
  # A shell command to run in each new work tree, such as a build that the tests need.
  prepare: ""
  # The time allowed to each of those commands, and to a push.
  timeout: 30m
  # Policy that holds in every item, whatever a config says. An item's own branch is not worth pushing.
  overrule:
    health-fix: { push: false }
  # How the commit's subject begins, by playbook. The item's label follows.
  subjects:
    resolve-finding: "fix: resolve"

vars:
  items: [] # How each item has fared.
  branches: []
  pushes: []

templates:
  jobs: "${{ inputs.?jobs.orValue(has(inputs.queue) ? size(inputs.items) : policy.jobs) }}"
  subject: "${{ policy.subjects[?steps.open.name].orValue('chore: ' + steps.open.name) }}"
  with_status: { params: [statuses], text: "${{ vars.items.filter(one, one.status in statuses) }}" }
  to_run_again: ${{ templates.with_status(['conflict', 'broken']) }}
  landed: ${{ templates.with_status(['landed']) }}
  left: ${{ vars.items.filter(one, !(one.status in ['landed', 'unchanged'])) }}

  indented: { params: [text], text: "${{ text.split('\\n').map(line, trim(line) != '', '\\n    ' + line).slice(0, 8).join('') }}" }
  item_left:
    params: [one]
    text: >-
      ${{ '\n  ' + one.label }}: ${{ one.status }}${{ one.run == null ? '' : ' (run ' + one.run + ')' }}${{
      templates.indented(one.message) }}${{ one.branch == null ? '' : '\n    Its work is on ' + one.branch }}
  result_branch:
    params: [b]
    text: >-
      ${{ '\n  ' + b.branch }} has ${{ plural(b.landed, 'result') }}${{ b.repo == null ? '' : ', in ' + b.path }}
  how_to_merge:
    params: [b]
    text: >-
      To take them, run git merge ${{ b.branch }}${{ size(b.in_the_way) == 0 ? '' :
      '\nFirst move aside these uncommitted files, of which it has changed copies:' + templates.indented(b.in_the_way.join('\n')) }}
  not_pushed: ${{ vars.pushes.filter(push, !push.pushed) }}
  unchecked: ${{ templates.landed.filter(one, !one.verified) }}
  saved: ${{ vars.items.map(one, one.saved).flatten() }}
  notes:
    value:
      - "${{ size(templates.left) == 0 ? '' : 'Not landed:' + templates.left.map(one, templates.item_left(one)).join('') }}"
      - "${{ size(vars.branches) == 0 ? '' : 'Results:' + vars.branches.map(b, templates.result_branch(b)).join('') }}"
      - >-
        ${{ size(templates.unchecked) == 0 ? '' : plural(size(templates.unchecked), 'result')
        + ' landed unverified, since there are no tests to run. Next time, give --verify.' }}
      - "${{ size(templates.saved) == 0 ? '' : 'Git ignores these results, so they were saved:' + templates.indented(templates.saved.join('\\n')) }}"
      - ${{ templates.not_pushed.map(push, 'A result branch could not be pushed:' + templates.indented(push.detail)).join('\n') }}
      - "${{ size(vars.pushes) > size(templates.not_pushed) ? 'Pushed ' + plural(size(vars.pushes) - size(templates.not_pushed), 'branch', 'branches') + '.' : '' }}"
      - ${{ vars.branches.map(b, b.repo == null, templates.how_to_merge(b)).join('') }}
  unchanged: ${{ size(templates.with_status(['unchanged'])) }}
  summary: |-
    Landed ${{ size(templates.landed) }} of ${{ plural(size(vars.items), 'item') }}${{
    templates.unchanged == 0 ? '' : '; ' + string(templates.unchanged) + ' needed no change' }}.${{
    templates.notes.map(note, note != '', '\n\n' + note).join('') }}
  outputs:
    value:
      items: ${{ vars.items }}
      counts: ${{ vars.items.countBy(one, one.status) }}
      branches: ${{ vars.branches }}

start: open
finally: clean_up
states:
  open:
    do: batch.open
    with:
      playbook: ${{ inputs.playbook }}
      verifier: ${{ policy.verifier }}
      items: ${{ inputs.items }}
      set: ${{ inputs.set }}
      overrule: ${{ policy.overrule }}
      agent: ${{ inputs.?agent }}
      queue: ${{ inputs.?queue }}
      workspace:
        copy: ${{ policy.copy + inputs.copy }}
        copy_untracked: ${{ policy.copy_untracked }}
        link_dependencies: ${{ policy.link_dependencies }}
        never_commit: ${{ policy.never_commit }}
        keep_ignored: ${{ policy.keep_ignored }}
        install: ${{ policy.install }}
        prepare: ${{ policy.prepare }}
        timeout: ${{ policy.timeout }}
    next: first_round

  first_round:
    each: ${{ inputs.items }}
    parallel: ${{ templates.jobs }}
    call: fanout-item
    with:
      item: ${{ item }}
      subject: ${{ templates.subject }}
      verify: ${{ inputs.verify }}
    set:
      items: ${{ result.map(call, call.outputs) }}
    next:
      some_to_run_again: { when: size(templates.to_run_again) > 0, to: second_round }
      all_settled: { to: close }

  # One at a time in each repository, so that the new base is still the newest when the item lands.
  second_round:
    each: ${{ values(templates.to_run_again.groupBy(one, one.repo.orValue(''))) }}
    parallel: ${{ templates.jobs }}
    call: fanout-again
    with:
      earlier: ${{ item }}
      subject: ${{ templates.subject }}
      verify: ${{ inputs.verify }}
    set:
      items: >-
        ${{ (vars.items.filter(one, !(one.status in ['conflict', 'broken'])) + result.map(call, call.outputs.items).flatten())
            .sortBy(one, one.number) }}
    next: close

  close:
    do: batch.close
    set:
      branches: ${{ result.branches }}
    next:
      push_wanted: { when: policy.push, to: push }
      keep_local: { to: choose_outcome }

  push:
    each: ${{ vars.branches }}
    parallel: 4
    do: batch.push
    with:
      branch: ${{ item }}
    set:
      pushes: ${{ result }}
    next: choose_outcome

  choose_outcome:
    next:
      all_through: { when: size(templates.left) == 0 && size(templates.not_pushed) == 0, to: done }
      none_through: { when: size(templates.left) == size(vars.items), to: failed }
      some_through: { to: partial }

  done: { outcome: done, say: "${{ templates.summary }}", outputs: "${{ templates.outputs }}" }
  partial: { outcome: partial, exit: 1, say: "${{ templates.summary }}", outputs: "${{ templates.outputs }}" }
  failed: { outcome: failed, exit: 1, say: "${{ templates.summary }}", outputs: "${{ templates.outputs }}" }

  clean_up:
    do: batch.close

invariants:
  work-trees-are-removed: { after: batch.open, require: batch.close }
  push-only-when-asked: { before: batch.push, assert: policy.push }
