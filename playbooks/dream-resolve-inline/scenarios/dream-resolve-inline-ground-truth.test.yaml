# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-ground-truth
defaults:
  policy: { max_assessments: 2, min_quotation: 12 }
  inputs:
    brain: /brain
    contracts: [contracts/**]
    conflict: &conflict
      { task_id: t, type: CONTRACT, discovered_by: step 3, contract: contracts/a.md, at: "", services: [
        &orders { name: orders, path: orders, consumer: false, has_payload: true, observed: {}, assertion: "", production: false,
          cycle: [], stored_data: "", performance_note: "", improvement: "" },
        { <<: *orders, name: billing } ] }
  given:
    read_contract: [{ text: "An order is **billed**\nbefore it is shipped." }]
    compare: [{ payloads: [&a { name: orders, conforms: true, side: 1, other_version: "" }, &b { name: billing, conforms: false, side: 2, other_version: "" }] }]

scenarios:
  A conforms:
    expect: { outcome: established, outputs: { conforming_service: A }, never: [assess] }
  B conforms:
    dry_run: true
    given: { compare: [{ payloads: [{ <<: *a, conforms: false }, { <<: *b, conforms: true }] }] }
    expect: { outputs: { conforming_service: B } }
  neither conforms:
    given: { compare: [{ payloads: [{ <<: *a, conforms: false }, *b] }] }
    expect: { outputs: { conforming_service: neither } }
  both conform, and disagree:
    given: { compare: [{ payloads: [*a, { <<: *b, conforms: true }] }] }
    expect: { outputs: { conforming_service: both } }
  each conforms to a version:
    given: { compare: [{ payloads: [*a, { <<: *b, other_version: v2 }] }] }
    expect: { outputs: { conforming_service: both-different-versions } }
  payloads that conform and agree are no conflict:
    given: { compare: [{ payloads: [*a, { <<: *a, name: billing }] }] }
    expect: { outcome: unknown, rules: [find_conflict.none] }

  a missing contract is answered with those that there are:
    given: { read_contract: [{ exists: false }], list_contracts: [{ paths: [contracts/b.md] }] }
    expect: { outcome: unknown, outputs: { reason: "There is no locked contract: the brain has no contracts/a.md. It has contracts/b.md." } }
  an unlocked contract is no ground truth:
    given: { read_contract: [{ status: Unlocked }] }
    expect: { outcome: unknown, rules: [check_lock.not_locked], never: [read_spec] }
  a contract with no status is locked when the spec is:
    given: { read_contract: [{ status: "" }], read_spec: [{ status: LOCKED }] }
    expect: { outcome: established }
  and not when the spec is a draft:
    given: { read_contract: [{ status: "" }], read_spec: [{ status: Draft (to be locked) }] }
    expect: { outcome: unknown, rules: [check_lock.spec_not_locked] }

  words are assessed, and a made-up quotation is rejected:
    inputs: &words
      conflict:
        <<: *conflict
        services: [{ <<: *orders, has_payload: false, assertion: Bills first. }, { <<: *orders, name: billing, has_payload: false, assertion: Ships first. }]
    given:
      compare: &nothing [{ payloads: [] }]
      agent.ask:
        - reply: { quotation: Shipping may come first., services: &judged [{ name: orders, conforms: true, side: 1 }, { name: billing, conforms: false, side: 2 }] }
        - reply: { quotation: &quoted billed before it is shipped, services: *judged }
    expect:
      outputs: { conforming_service: A, says: *quoted }
      rules: [assess.quotation_not_in_contract, assess.quoted]
  a word is no quotation, and every service must be judged:
    inputs: *words
    given: { compare: *nothing, agent.ask: [{ reply: { quotation: order, services: *judged } }, { reply: { quotation: *quoted, services: [] } }] }
    expect: { outcome: unknown, rules: [assess.quotation_too_short, assess.service_left_out, reject_assessment.spent] }
  an agent that does not answer settles nothing:
    inputs: *words
    given: { compare: *nothing, agent.ask: [{ ok: false }] }
    expect: { outcome: unknown, calls: { agent.ask: 2 } }
  a dry run does not ask:
    inputs: *words
    dry_run: true
    given: { compare: *nothing }
    expect: { outcome: unassessed, never: [agent.ask] }
