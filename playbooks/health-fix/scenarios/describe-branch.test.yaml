# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: describe-branch
defaults:
  inputs:
    base: &base
      { commit: 1a2b3c, snapshot: base, now: tip, files: [a.ts, b.ts], commits: [{ id: 4d5e6f, subject: "Rename ``` name" }] }
    errors:
      - { fingerprint: one, source: tsc, tool: tsc, kind: finding, severity: error, file: a.ts, line: 3, code: TS2339,
          message: "Property 'title' does not exist on type 'Promise<Book>'." }

scenarios:
  a branch that has changed nothing is not described:
    inputs: { base: { <<: *base, files: [] } }
    expect: { outputs: { text: "" }, calls: { change.related: 0 } }

  the commits are quoted in a fence that they cannot close:
    expect:
      with: { change.related: { since: base, until: tip, names: [title, Book], places: [{ file: a.ts, line: 3 }] } }
      calls: { install.changelog: 0 }
      outputs: { text: { contains: "````\nRename ``` name\n````" } }

  where the diff does not fit, the hunk that removed a name comes first:
    policy: { diff_budget: 12 }
    given:
      read_diff:
        - hunks:
            - { file: a.ts, status: modified, distance: 0, text: +other }
            - { file: b.ts, was: "", status: modified, distance: -1, is_imported: true, names: [title], changed_names: [title], text: -title }
    expect:
      outputs: { text: { contains: "```diff\nb.ts (modified)\n-title\n```\n\nThere was no room for 1 more hunk." } }

  a dependency comes with its two versions and its unmet peers:
    given:
      read_dependencies:
        - dependencies:
            - &upgrade
              { name: shelf, was: shelf, change: upgraded, from: 1.0.0, to: 2.1.0, declared_from: ^1, declared_to: ^2,
                installed: 2.1.0, manifests: [package.json],
                unmet_peers: [{ package: shelf-ui, version: 1.4.0, peer: shelf, range: ^1, found: 2.1.0 }] }
    expect:
      outputs:
        text:
          contains: |-
            shelf: upgraded from 1.0.0 to 2.1.0, in package.json
              Unmet peer: shelf-ui 1.4.0 needs shelf ^1, and 2.1.0 is installed.

  of a long changelog, what breaks and what the errors name is kept:
    policy: { changelog_budget: 40 }
    given:
      read_dependencies: [{ dependencies: [{ <<: *upgrade, changelog: /shelf/CHANGELOG.md }] }]
      read_changelogs:
        - entries:
            - { version: 2.1.0, text: "- Faster." }
            - { version: 2.1.0, heading: "", text: "- A Book sorts.", names: [Book] }
            - { version: 2.0.0, heading: Breaking changes, text: "- ESM only." }
            - { version: 2.0.0, heading: Fixes, text: "- Fewer leaks in it." }
    expect:
      outputs: { text: { contains: "```\n# 2.1.0\n- A Book sorts.\n# 2.0.0 Breaking changes\n- ESM only.\n```" } }
