# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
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

# Whoever asks health-fix for a pull request gets one for each repository, and none for each item.
conditions:
  wants_pull_requests: policy.pull_request.orValue(size(templates.asked) > 0)
  proposes: conditions.wants_pull_requests && (policy.push || templates.asked.exists(one, one.?push == true))

templates:
  asked: ${{ steps.?open.?asked.orValue([]) }}
  will_not_push: >-
    ${{ if conditions.wants_pull_requests && !conditions.proposes }}pull_request is on, but no pull request is opened
    for a branch that is not pushed. Set fanout.push=true.${{ end }}

states:
  open:
    do: batch.open
    with:
      playbook: ${{ inputs.playbook }}
      verifier: ${{ policy.verifier }}
      items: ${{ inputs.items }}
      set: ${{ inputs.set }}
      overrule: ${{ policy.overrule }}
      take_over: { playbook: health-fix, key: pull_request, along: [push] }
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
    say:
      - ${{ templates.will_not_push }}
      - if: conditions.proposes && templates.asked.exists(one, one.?pull_request_base.orValue('') != '')
        text: A batch does not use pull_request_base. Its pull requests lead to the branch that the items start from, their "ref".
    next: first_round
