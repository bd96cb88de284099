# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: report-bug
defaults:
  inputs:
    fix_id: fix-feature-001-001
    name: Tokens expire
    description: Tokens expire
    feature: &feature { id: feature-001, name: Sessions, issue: 7, branch: feature/sessions, related_files: [] }
  policy: { labels: [bugfix, claude-harness] }
  given:
    tracker.describe: { name: github }
    tracker.create: { id: "12", tracker: github }
scenarios:
  the issue has its labels, and the feature's issue is told:
    expect:
      outputs: { number: 12 }
      with:
        tracker.create: { title: "fix: Tokens expire", labels: [bugfix, claude-harness, "linked-to:feature-001"] }
        tracker.comment: { id: "7", body: "Bug fix created: #12 - Tokens expire" }

  another tracker gets nothing:
    given:
      tracker.describe: { name: beads }
    expect: { outputs: { number: null }, never: tracker.create }

  a feature without an issue is named by its id:
    inputs: { feature: { <<: *feature, issue: null } }
    expect:
      { with: { tracker.create: { body: { contains: "Feature: feature-001 - Sessions" } } }, never: tracker.comment }

  a comment that fails does not stop the fix:
    given:
      tracker.comment: { error: There is no issue 7. }
    expect: { outputs: { number: 12 }, says: There is no issue 7. }

  nor does an issue that is refused:
    given:
      tracker.create: { error: Issues are off. }
    expect: { outputs: { number: null }, says: Issues are off. }

  an issue that stayed local has no number:
    given:
      tracker.create: { id: "1", tracker: local }
    expect: { outputs: { number: null, local_id: "1" }, never: tracker.comment }

  a dry run shows the comment too:
    dry_run: true
    given:
      tracker.create: { tracker: local }
    expect: { outputs: { number: null }, calls: { tracker.comment: 1 } }

  a dry run gives no id to close:
    dry_run: true
    inputs: { feature: { <<: *feature, issue: null } }
    given:
      tracker.create: { tracker: local }
    expect: { outputs: { number: null, local_id: null } }

  a bug that has no feature is linked to nothing:
    inputs: { whole_project: true, feature: { <<: *feature, id: bug, issue: null } }
    expect: { with: { tracker.create: { body: Tokens expire, labels: [bugfix] } }, never: tracker.comment }
