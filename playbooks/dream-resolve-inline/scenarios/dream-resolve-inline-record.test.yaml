# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-record
scenarios:
  the decision and the amendment are one commit, and the blast radius is the counted one:
    inputs:
      brain: /brain
      folders: [decisions]
      conflict: { task_id: t, type: CONTRACT, contract: contracts/a.md, discovered_by: step 3 }
      truth:
        { at: "", says: x, conforming_service: A, deltas: [], services: [
          &a { name: a, version: "1", assertion: Bills first., deltas: [], disagreements: [] }, { <<: *a, name: b } ] }
      evidence: { items: [], related: [D001] }
      plan: { strategy: ADAPT, why: Because., edge_cases: [], obligations: { migration_plan: Backfill. }, counterfactuals: [{ strategy: ADAPT, blast_radius: 2 }] }
      analysis:
        { root_cause: x, justification: x, changes: [], affected_services: [a, b], migration_plan: Split on a space., counterfactuals: { ADAPT: { blast_radius: 0 } } }
      amendment: { path: contracts/a.md, content: new, expect: old }
    given: { reserve: [{ id: D088, sequence: 2 }] }
    expect:
      outputs:
        record:
          analysis: { counterfactuals: [{ blast_radius: 2 }] }
          resolution: { migration_needed: true, migration_plan: "Backfill.\nSplit on a space." }
      with:
        commit:
          message: "decision: resolve cross-service conflict CR-t-2 via ADAPT"
          files: [{ path: decisions/D088.md }, { path: contracts/a.md, content: new }]
