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
