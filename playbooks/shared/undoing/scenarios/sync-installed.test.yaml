# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: sync-installed
defaults:
  inputs: { since: before }
  given:
    install.stale:
      installs: [&npm { ecosystem: javascript, folder: ., changed: [package.json], present: [package-lock.json], is_locked: true }]
scenarios:
  with no snapshot nothing is looked at:
    inputs: { since: "" }
    expect: { outcome: agrees, outputs: { files: [] }, never: install.stale }

  with the same declarations nothing is installed:
    given: { install.stale: { installs: [] } }
    expect: { outcome: agrees, never: install.run }

  after a kept edit the lock file follows:
    given: { install.run: { files: [package-lock.json] } }
    expect:
      outputs: { files: [package-lock.json] }
      says: Installed the dependencies again, after the change to package.json.
      with: { install.run: { command: npm install --no-audit --no-fund } }

  after an undone edit it stays:
    inputs: { undone: true }
    expect: { with: { install.run: { command: { contains: --no-save }, keep: [package-lock.json, npm-shrinkwrap.json, pnpm-lock.yaml, yarn.lock, bun.lock, bun.lockb] } } }

  each package manager is known by its files:
    given:
      install.stale:
        installs:
          - { ecosystem: javascript, present: [pnpm-lock.yaml] }
          - { ecosystem: javascript, present: [bun.lockb] }
          - { ecosystem: javascript, present: [yarn.lock], package_manager: yarn@4.1.0 }
          - { ecosystem: javascript, present: [yarn.lock] }
          - { ecosystem: python, present: [uv.lock, .venv/pyvenv.cfg], extras: [dev] }
          - { ecosystem: python, present: [poetry.lock, .venv/pyvenv.cfg] }
          - { ecosystem: python, present: [venv/pyvenv.cfg, venv/bin/pip], requirements: [-r, requirements.txt], dropped: [a, b] }
          - { ecosystem: python, present: [.venv/pyvenv.cfg] }
          - { ecosystem: go }
          - { ecosystem: go, install: "" }
          - { ecosystem: rust, present: [Cargo.lock, .cargo/config.toml] }
          - { ecosystem: rust, install: "", is_locked: true }
    expect:
      with:
        install.run:
          - { command: { contains: pnpm install } }
          - { command: bun install }
          - { command: yarn install --no-immutable }
          - { command: yarn install --non-interactive }
          - { command: { contains: uv sync }, env: { EXTRAS: --extra=dev } }
          - { command: { contains: poetry install } }
          - { command: { contains: -m pip install }, args: [-r, requirements.txt], env: { DROPPED: a b } }
          - { command: { contains: uv pip install } }
          - { command: go mod tidy; go mod vendor, keep: [] }
          - { command: go mod tidy }
          - { command: cargo vendor }
          - { command: cargo update --workspace }

  an install that is not the project's own is left alone:
    inputs: { undone: true }
    given:
      install.stale:
        installs:
          - { <<: *npm, is_borrowed: true }
          - { ecosystem: python, install: "" }
          - { ecosystem: go, install: "" }
          - { ecosystem: with-no-commands }
    expect: { outcome: agrees, never: install.run, says: "Did not install after the change to package.json: the packages here are links" }

  the policy turns it off:
    policy: { install: false }
    expect: { outcome: agrees, never: install.run, says: sync-installed.install is false }

  a failure is told in short, and ends the installing:
    given:
      install.stale: { installs: [*npm, *npm] }
      install.run: { ok: false, output: "resolving\nnpm error No matching version for dep@9\nnpm error A complete log is in /x" }
    expect:
      outcome: failed
      calls: { install.run: 1 }
      outputs: { reason: "Installing what package.json declares failed: npm error No matching version for dep@9" }
