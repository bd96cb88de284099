# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: sync-installed
format: 1
internal: true
description: >-
  After an edit that changed a manifest or a lock file, or the undoing of one, makes what is installed agree with it.

inputs:
  since:
    type: string
    required: true
    description: A snapshot of the files that the install may reflect. With '', nothing is done.
  undone: { type: boolean, default: false, description: "The edit was undone, so no lock file may change." }
  quiet: { type: boolean, default: false, description: "The files are a copy, so an install there is no news." }

policy:
  # With false nothing is installed, and the run says what is out of step.
  install: true
  # How long each install may take.
  timeout: 10m
  # What an install may change. Any other change meanwhile is someone else's.
  writes:
    - "**/{package.json,package-lock.json,npm-shrinkwrap.json,pnpm-*.yaml,*.lock,bun.lockb,.pnp.*,go.mod,go.sum,go.work.sum}"
    - "**/{node_modules,.yarn,.venv,venv,*.egg-info,vendor}/**"
  # What declares dependencies, and what shows that a project has an install of its own.
  ecosystems:
    javascript:
      manifests:
        package.json:
          [dependencies, devDependencies, optionalDependencies, peerDependencies, overrides, resolutions, workspaces,
           catalog, catalogs, patchedDependencies, pnpm.overrides, pnpm.patchedDependencies, pnpm.packageExtensions]
        pnpm-workspace.yaml: [packages, catalog, catalogs, overrides, patchedDependencies, packageExtensions]
      locks: [package-lock.json, npm-shrinkwrap.json, pnpm-lock.yaml, yarn.lock, bun.lock, bun.lockb]
      installs: [node_modules, .pnp.cjs]
      markers: [.yarnrc.yml, .pnp.cjs, node_modules/.yarn-state.yml, node_modules/.yarn-integrity, node_modules/.modules.yaml]
    python:
      manifests:
        pyproject.toml:
          [project.dependencies, project.optional-dependencies, dependency-groups, tool.uv.sources, tool.uv.workspace,
           tool.uv.dev-dependencies, tool.uv.override-dependencies, tool.uv.constraint-dependencies,
           tool.poetry.dependencies, tool.poetry.dev-dependencies, tool.poetry.group]
        "*requirements*.txt": []
        "requirements/*.txt": []
      locks: [uv.lock, poetry.lock]
      installs: [.venv, venv]
      markers: [.venv/pyvenv.cfg, venv/pyvenv.cfg, .venv/bin/pip, venv/bin/pip]
    go:
      manifests: { go.mod: [] }
      locks: [go.sum]
      installs: [vendor/modules.txt]
    rust:
      manifests:
        Cargo.toml: [dependencies, dev-dependencies, build-dependencies, target, patch, workspace.dependencies, workspace.members]
      locks: [Cargo.lock]
      installs: [vendor]
      markers: [.cargo/config.toml, .cargo/config]
  # For each package manager: `follow` lets the lock file follow the manifest, and `frozen` installs what it says. With
  # no lock file, `follow` is run, and the one that it makes is removed. An empty command is nothing to do.
  commands:
    npm:
      follow: npm install --no-audit --no-fund
      frozen: npm install --no-audit --no-fund --no-save
    pnpm:
      follow: pnpm install --no-frozen-lockfile --config.confirmModulesPurge=false
      frozen: pnpm install --frozen-lockfile --config.confirmModulesPurge=false
    yarn:
      follow: yarn install --non-interactive
      frozen: yarn install --non-interactive --pure-lockfile
    berry:
      follow: yarn install --no-immutable
      frozen: yarn install --immutable
    bun:
      follow: bun install
      frozen: bun install --frozen-lockfile
    # Python's commands are given $VIRTUAL_ENV, the installed $EXTRAS as options, the $DROPPED packages, and as "$@" the
    # requirements that changed.
    uv:
      follow: '[ -z "$DROPPED" ] || uv pip uninstall $DROPPED; uv sync --inexact --all-packages $EXTRAS'
      frozen: '[ -z "$DROPPED" ] || uv pip uninstall $DROPPED; uv sync --inexact --all-packages --frozen $EXTRAS'
    poetry:
      # Poetry 1 needs --no-update, and Poetry 2 refuses it.
      follow: >-
        poetry lock --no-update 2>/dev/null || poetry lock;
        [ -z "$DROPPED" ] || poetry run pip uninstall --yes $DROPPED; poetry install --no-interaction $EXTRAS
      frozen: '[ -z "$DROPPED" ] || poetry run pip uninstall --yes $DROPPED; poetry install --no-interaction $EXTRAS'
    pip:
      follow: &pip >-
        [ -z "$DROPPED" ] || "$VIRTUAL_ENV/bin/python" -m pip uninstall --yes $DROPPED;
        [ $# = 0 ] || "$VIRTUAL_ENV/bin/python" -m pip install --no-input --disable-pip-version-check "$@"
      frozen: *pip
    uv_pip:
      follow: &uv_pip '[ -z "$DROPPED" ] || uv pip uninstall $DROPPED; [ $# = 0 ] || uv pip install "$@"'
      frozen: *uv_pip
    go_vendor: { follow: go mod tidy; go mod vendor, frozen: go mod vendor }
    go: { follow: go mod tidy, frozen: "" }
    cargo_vendor: { follow: cargo vendor, frozen: cargo vendor --locked }
    cargo: { follow: cargo update --workspace, frozen: "" }

types:
  # A folder whose install is out of step, and how to mend that.
  Install:
    type: item<result<install.stale>.installs>
    properties: { manager: string, command: string, keep: list<string>, env: map<string> }

vars:
  due: []

schema:
  vars: { due: list<Install> }
  outputs: { due: list<Install>!, files: list<string>, reason: string }

tables:
  # Which package manager looks after an install. The first rule that holds decides.
  managers:
    go_vendor: { when: item.ecosystem == 'go' && item.install != '', then: { manager: go_vendor } }
    go: { when: item.ecosystem == 'go', then: { manager: go } }
    cargo_vendor:
      when: item.ecosystem == 'rust' && item.install != '' && templates.has(item, '.cargo/*')
      then: { manager: cargo_vendor }
    cargo: { when: item.ecosystem == 'rust' && item.is_locked, then: { manager: cargo } }
    # Whatever this project runs with is outside it, and is not ours to change.
    not_its_own:
      when: item.install == '' || item.ecosystem == 'rust' || (item.ecosystem == 'python' && !templates.has(item, '*/pyvenv.cfg'))
      then: { manager: "" }
    uv: { when: "templates.has(item, 'uv.lock')", then: { manager: uv } }
    poetry: { when: "templates.has(item, 'poetry.lock')", then: { manager: poetry } }
    pip: { when: "templates.has(item, '*/bin/pip')", then: { manager: pip } }
    uv_pip: { when: item.ecosystem == 'python', then: { manager: uv_pip } }
    pnpm: { when: "templates.uses(item, 'pnpm@', '{pnpm-lock.yaml,*/.modules.yaml}')", then: { manager: pnpm } }
    bun: { when: "templates.uses(item, 'bun@', 'bun.lock*')", then: { manager: bun } }
    berry:
      when: templates.uses(item, 'yarn@(?!1[.])', '{.yarnrc.yml,.pnp.cjs,*/.yarn-state.yml}')
      then: { manager: berry }
    yarn: { when: "templates.uses(item, 'yarn@', '{yarn.lock,*/.yarn-integrity}')", then: { manager: yarn } }
    npm: { when: item.ecosystem == 'javascript', then: { manager: npm } }
    # For an ecosystem that the config adds, with commands under the same name.
    its_own: { then: { manager: "${{ item.ecosystem }}" } }

  # What to run, and which lock files to `keep` as they are, or absent. Each rule that holds amends those before it.
  plans:
    follow_the_manifest:
      then:
        command: ${{ policy.commands[?item.manager].?follow.orValue('') }}
        keep: ${{ templates.locks(item).filter(lock, !(lock in item.present)) }}
    # Go cannot do without the lock file that its first dependency brings.
    go_may_gain_a_lock:
      when: "!inputs.undone && item.ecosystem == 'go'"
      then: { keep: [] }
    frozen:
      when: inputs.undone && (item.is_locked || item.ecosystem == 'go')
      then:
        command: ${{ policy.commands[?item.manager].?frozen.orValue('') }}
    locks_stay:
      when: inputs.undone && item.is_locked
      then:
        keep: ${{ templates.locks(item) }}
    python:
      when: item.ecosystem == 'python'
      then:
        env:
          VIRTUAL_ENV: ${{ item.install }}
          UV_PROJECT_ENVIRONMENT: ${{ item.install }}
          UV_PYTHON: ${{ item.install }}/bin/python
          DROPPED: ${{ item.dropped.join(' ') }}
          EXTRAS: ${{ item.extras.map(extra, '--extras=' + extra).join(' ') }}
    uv_spells_extras_otherwise:
      when: item.ecosystem == 'python' && item.manager == 'uv'
      then:
        env: "${{ merge(item.env, {'EXTRAS': item.extras.map(extra, '--extra=' + extra).join(' ')}) }}"

templates:
  has: { params: [one, pattern], text: "${{ one.present.exists(file, glob(file, pattern)) }}" }
  # `packageManager` in package.json counts before the files that are there.
  uses:
    params: [one, name, pattern]
    text: >-
      ${{ one.ecosystem == 'javascript'
          && (one.package_manager == '' ? templates.has(one, pattern) : one.package_manager.matches('^' + name)) }}
  locks: { params: [one], text: "${{ policy.ecosystems[?one.ecosystem].?locks.orValue([]) }}" }
  changed: { params: [installs], text: "${{ installs.map(one, one.changed).flatten().join(', ').truncate(200) }}" }
  borrowed: ${{ steps.choose_managers.filter(one, one.is_borrowed) }}
  last: ${{ steps.run_installs[size(steps.run_installs) - 1] }}
  lines: ${{ templates.last.output.split('\n').map(line, line.trim()).filter(line, line != '' && !line.contains('complete log')) }}
  errors: ${{ templates.lines.filter(line, line.matches(r'(?i)\berr(or)?\b|ERR_')) }}
  # Its lines that speak of an error, or else its last.
  complaint: >-
    ${{ (size(templates.errors) > 0 ? templates.errors.slice(0, 4) : templates.lines.slice(-4)).join(' ').truncate(400) }}

start: consider
states:
  consider:
    next:
      nothing_to_compare: { when: inputs.since == '' || run.dry_run, to: agrees }
      compare: { to: find_stale }

  find_stale:
    do: install.stale
    with:
      since: ${{ inputs.since }}
      undone: ${{ inputs.undone }}
      ecosystems: ${{ policy.ecosystems }}
    next:
      as_declared: { when: size(result.installs) == 0, to: agrees }
      declared_otherwise: { to: choose_managers }

  choose_managers:
    table: managers
    each: ${{ steps.find_stale.installs }}
    say:
      if: size(templates.borrowed) > 0
      text: >-
        Did not install after the change to ${{ templates.changed(templates.borrowed) }}:
        the packages here are links to those of another folder.
    next: plan

  plan:
    table: plans
    match: all
    each: ${{ steps.choose_managers.filter(one, !one.is_borrowed) }}
    set:
      due: ${{ result.filter(one, one.command != '') }}
    next:
      nothing_of_its_own: { when: size(vars.due) == 0, to: agrees }
      turned_off:
        when: "!policy.install"
        say: >-
          Did not install after the change to ${{ templates.changed(vars.due) }},
          since the policy sync-installed.install is false.
        to: agrees
      due: { to: run_installs }

  run_installs:
    each: ${{ vars.due }}
    do: install.run
    with:
      command: ${{ item.command }}
      folder: ${{ item.folder }}
      args: ${{ item.requirements }}
      env: ${{ item.?env }}
      keep: ${{ item.keep }}
      writes: ${{ policy.writes }}
      timeout: ${{ policy.timeout }}
    until: "!result.ok"
    next:
      installed:
        when: templates.last.ok
        say:
          if: "!inputs.quiet"
          text: >-
            Installed the dependencies again, after ${{ if inputs.undone }}undoing ${{ end }}the change to
            ${{ templates.changed(vars.due) }}.
        to: agrees
      refused: { to: failed }

  agrees:
    outcome: agrees
    outputs:
      files: ${{ steps.?run_installs.orValue([]).map(one, one.files).flatten().distinct() }}
      due: ${{ vars.due }}
  failed:
    outcome: failed
    exit: 1
    outputs:
      due: ${{ vars.due }}
      reason: >-
        Installing what ${{ templates.changed([vars.due[size(steps.run_installs) - 1]]) }} declares
        ${{ if templates.last.timed_out }}took more than ${{ policy.timeout }}.${{
        else }}failed: ${{ templates.complaint }}${{ end }}

invariants:
  only-when-allowed: { before: install.run, assert: "policy.install && !run.dry_run && vars.due.all(one, !one.is_borrowed)" }
