# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: fanout-propose
defaults:
  inputs:
    branch: { repo: null, path: ., branch: fixbook/b/result, commit: abcdef1, landed: 1, in_the_way: [] }
    playbook: health-fix
    subject: "chore: health-fix"
scenarios:
  a lone item's own title and summary are used:
    inputs:
      items:
        - &item
          number: 1
          label: shop
          repo: null
          ref: null
          inputs: {}
          status: landed
          message: Fixed.
          rounds: 1
          run: r1
          outcome: pass
          outputs: { title: "fix: 2 errors", summary: "### Fixed by the agent" }
          worker: null
          saved: []
          branch: null
          commit: abcdef1
          verified: true
    expect:
      outputs: { outcome: opened, title: "fix: 2 errors", body: "fixbook ran `health-fix`.\n\n### Fixed by the agent\n" }

  outputs that are not text are passed over, and so are more labels than a title holds:
    inputs:
      items:
        - { <<: *item, label: a label that is so long that no title of a pull request has room for it, outputs: { title: 1, summary: [] } }
    expect:
      outputs: { title: "chore: health-fix 1 item", body: "fixbook ran `health-fix`.\n\n```\nFixed.\n```\n" }
