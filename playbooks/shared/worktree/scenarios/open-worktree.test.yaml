# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: open-worktree
defaults:
  policy: { prepare: "" }
scenarios:
  what is too large to copy is named:
    given:
      git.worktree: { path: /copy, too_large: [data/] }
    expect: { outcome: opened, outputs: { path: /copy }, says: data/, never: shell.run }

  the tree is prepared when the policy says how:
    policy: { prepare: make }
    expect: { outcome: opened, with: { shell.run: { argv: [sh, -c, make] } } }

  one that cannot be prepared is removed:
    policy: { prepare: make }
    given:
      shell.run: { ok: false, stderr: No rule. }
    expect: { outcome: failed, says: No rule., calls: { git.discard: 1 } }

  one that cannot be made is a failure that says why:
    given:
      git.worktree: { error: No room. }
    expect: { outcome: failed, says: No room. }
