# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
# An edit that is to mend a branch must not revert it.
playbook: inspected-edit
defaults:
  inputs: { prompt: Fix the errors., caller_reviews: true, branch: { snapshot: base, failing: [src/a.ts] } }
  policy: { min_branch_share: 0.5 }

scenarios:
  the agent is told of the rule, and may take back a little where the errors are:
    given:
      inspect: [{ branch_reverted: [&little { file: src/b.ts, was: src/a.ts, share: 0.4, undoes_hunk: true }] }]
    expect:
      with:
        agent.edit: { rules: { contains: takes back what the branch changed } }
        change.inspect: { branch_base: base }
      calls: { install.changes: 0 }
      outputs: { verdict: accept }

  taking back much of a file needs review, at the lines that came back:
    given:
      inspect:
        - files: [src/a.ts, src/c.ts]
          branch_reverted:
            - &much { file: src/a.ts, was: src/a.ts, share: 0.5, restored: [{ file: src/a.ts, line: 7, text: "old();" }] }
    expect:
      outputs:
        verdict: review
        doubts:
          - rule: reverted_branch
            what: It takes back what the branch did, in src/a.ts:7 (old();).
            places: [{ file: src/a.ts, line: 7 }]

  so does one hunk in a file that has no error:
    given:
      inspect: [{ branch_reverted: [{ <<: *little, was: src/b.ts, removes_more: true }] }]
    expect:
      outputs: { doubts: [{ rule: reverted_branch, places: [{ file: src/b.ts, line: 0 }] }] }

  so does a dependency that goes back, whose lock file stays out with it:
    given:
      inspect: [{ files: [package.json, src/a.ts, yarn.lock] }]
      branch_versions: [&upgrade { dependencies: [{ name: zod, change: upgraded }] }]
      edit_versions: [{ dependencies: [{ name: zod, was: zod, change: downgraded, from: 4.1.0, to: 3.25.0 }] }]
    expect:
      outputs:
        doubts:
          - what: It takes back what the branch did, as zod is downgraded from 4.1.0 to 3.25.0.
            places: [{ file: package.json, line: 0 }, { file: yarn.lock, line: 0 }]

  a further upgrade does not, nor a change to another dependency:
    given:
      inspect: [{ files: [package.json] }]
      branch_versions: [*upgrade]
      edit_versions: [{ dependencies: [{ was: zod, change: upgraded }, { was: ajv, change: downgraded }] }]
    expect: { outputs: { verdict: accept } }

  a revert of the latest commit too is one doubt:
    given: { inspect: [&both { branch_reverted: [*much], commits_reverted: [{ share: 1 }] }] }
    expect: { outputs: { doubts: [{ rule: reverted_branch }] } }

  unless the policy rejects that:
    policy: { levels: { reverted_commits: reject } }
    given: { inspect: [*both] }
    expect: { outcome: rejected, outputs: { rule: reverted_commits } }
