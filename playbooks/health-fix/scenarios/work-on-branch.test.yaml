# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: work-on-branch
defaults:
  inputs: { name: fixes, create: false }
scenarios:
  another branch is checked out:
    expect: { outcome: ready, outputs: { branch: fixes }, calls: { git.branch: 1 } }

  the current branch needs nothing:
    given:
      git.status: { branch: fixes }
    expect: { outcome: ready, outputs: { notes: [] }, never: git.branch }

  one that does not exist is left for later:
    given:
      git.branch: { status: missing }
    expect: { outcome: missing }

  uncommitted work may be in the way:
    given:
      git.branch: { status: blocked }
    expect: { outcome: blocked, outputs: { branch: "" } }

  outside a repository there is no branch:
    given:
      git.status: { repository: false }
    expect: { outcome: blocked, never: git.branch }

  a dry run says which files it measures:
    dry_run: true
    expect: { outputs: { notes: [{ contains: A real run works on the branch fixes }] }, never: git.branch }

  a dry run only assumes a new branch:
    dry_run: true
    inputs: { name: fixes, create: true }
    expect: { outcome: ready, rules: [check_out.only_assumed] }
