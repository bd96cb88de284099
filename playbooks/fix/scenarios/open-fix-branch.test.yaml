# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: open-fix-branch
defaults:
  inputs: { name: fix/a }
  policy: { max_names: 3 }
scenarios:
  a name that is taken gets a number:
    given:
      git.branch: [{ status: exists }, { status: checked_out }]
    expect: { outputs: { branch: fix/a-2 } }

  a branch named fix leaves a name without a slash:
    given:
      git.branch: [{ status: blocked }, { status: checked_out }]
    expect: { outputs: { branch: fix-a } }

  the search for a name ends:
    given:
      git.branch: { status: exists }
    expect: { outcome: blocked, calls: { git.branch: 3 } }

  outside a repository there is no branch:
    given:
      git.status: { repository: false }
    expect: { outcome: ready, outputs: { branch: null } }

  a rebase in progress blocks it:
    given:
      git.status: { operation: rebase }
    expect: { outcome: blocked, never: git.branch }

  a fix that is on its branch stays there:
    inputs: { is_new: false }
    given:
      git.status: { branch: fix/a }
    expect: { outcome: ready, never: git.branch }

  a fix goes back to its branch:
    inputs: { is_new: false }
    expect: { with: { git.branch: [{ name: fix/a, create: false }] } }

  a branch that is gone is made again:
    inputs: { is_new: false }
    given:
      git.branch: [{ status: missing }, { status: checked_out }]
    expect: { rules: [go_back.gone, create.checked_out] }

  uncommitted work in the way blocks it:
    inputs: { is_new: false }
    given:
      git.branch: { status: blocked }
    expect: { outcome: blocked }
