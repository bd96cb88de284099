playbook: ./npm-package-updates.yaml
defaults:
  given:
    manifest: { data: { scripts: { lint: eslint ., test: mocha } } }
    apply-update/npm: { files: [package.json] }
    list_majors:
      stdout: |
        { "chalk": { "current": "4.1.2", "wanted": "4.1.2", "latest": "5.3.0", "type": "dependencies" },
          "mocha": { "current": "9.2.0", "wanted": "9.2.0", "latest": "10.0.0", "type": "devDependencies" } }

scenarios:
  the picked majors get a commit each, tools first:
    given:
      choose: chalk, mocha
    expect:
      outcome: pass
      with:
        git.commit:
          - { message: Update minor and patch versions }
          - { message: Update mocha to v10.0.0 }
          - { message: Update chalk to v5.3.0 }

  no major is taken unasked:
    expect: { outcome: pass, calls: { agent.ask: 2, git.commit: 1 } }

  a name that is not on the list is asked for again:
    given:
      choose: [moca, mocha]
    expect: { outcome: pass, says: "Update mocha to v10.0.0: committed." }

  held packages are not even researched:
    policy: { hold: ["*"] }
    given:
      apply-update/npm: { files: [] }
    expect: { outcome: pass, says: nothing to do, never: [agent.ask, git.commit] }

  the agent repairs what an update breaks:
    given:
      apply-update/verify: [{ ok: false, stdout: chalk is not a function }, { ok: true }]
    expect:
      outcome: pass
      with: { agent.edit: { prompt: { contains: chalk is not a function } } }

  a repair that cheats is refused, and the next is told why:
    given:
      apply-update/verify: [{ ok: false }, { ok: false }, { ok: false }, { ok: false }, { ok: true }]
      apply-update/repair: [{ outcome: rejected, message: It skips a test. }, { outcome: accepted }]
    expect:
      outcome: pass
      with: { apply-update/repair: { prompt: { contains: It skips a test. } } }

  minor versions that cannot be repaired end the run:
    given:
      apply-update/verify: { ok: false }
    expect: { outcome: incomplete, calls: { agent.edit: 2, go-back: 1 }, never: [git.commit, list_majors] }

  a major that will not install does not stop the next:
    given:
      choose: chalk mocha
      apply-update/npm: [{ files: [] }, { ok: false }, { files: [package.json] }]
    expect: { outcome: incomplete, says: "Update chalk to v5.3.0: committed.", calls: { git.commit: 1 } }

  an update that cannot be committed is taken back:
    given:
      git.commit: { status: refused }
    expect: { outcome: incomplete, rules: [git.commit, git.restore] }

  a project with nothing to verify by is refused:
    given:
      manifest: { data: {} }
    expect: { outcome: error, never: install.run }

  so is one that does not install:
    given:
      install: { ok: false }
    expect: { outcome: error, says: npm ci failed. }
