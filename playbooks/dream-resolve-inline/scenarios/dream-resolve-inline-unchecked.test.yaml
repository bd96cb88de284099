# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-ground-truth
scenarios:
  payloads that could not be checked are assessed:
    policy: { max_assessments: 2, min_quotation: 12 }
    inputs:
      brain: /brain
      contracts: [contracts/**]
      conflict:
        { task_id: t, type: CONTRACT, discovered_by: step 3, contract: contracts/a.proto, at: Order, services: [
          &orders { name: orders, path: orders, consumer: false, has_payload: true, observed: { id: 1 }, assertion: "",
            production: false, cycle: [], stored_data: "", performance_note: "", improvement: "" },
          { <<: *orders, name: billing, observed: { id: x } } ] }
    given:
      read_contract: [{ text: "message Order { int32 id = 1; }" }]
      compare: [{ payloads: [] }]
      agent.ask:
        - reply: { quotation: int32 id = 1;, services: [{ name: orders, conforms: true, side: 1 }, { name: billing, conforms: false, side: 2 }] }
    expect: { outcome: established, outputs: { conforming_service: A }, rules: [compare.words, assess.quoted] }
