# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-strategy
defaults:
  now: "2026-04-10T12:00:00Z"
  policy: { sunset_days: 90, deprecation_days: 90, shim_days: 30, migration_days: 30 }

scenarios:
  a clear deviation is reverted:
    inputs: { services: [&a { name: a, conforms: true, side: 1 }, &b { name: b, conforms: false, side: 2 }] }
    expect: { outputs: { strategy: REVERT, must_change: [b], edge_cases: [] } }
  an improvement is adopted:
    inputs: { services: [*a, { <<: *b, improvement: Ids must be text. }] }
    expect: { outputs: { strategy: ADAPT, must_change: [a] } }
  two versions live side by side until a sunset:
    inputs: { services: [*a, { <<: *b, other_version: v2 }] }
    expect: { outputs: { strategy: VERSION, obligations: { sunset_date: "2026-07-09" } } }
  neither conforming is mediated:
    inputs: { services: [{ <<: *a, conforms: false }, *b] }
    expect: { outputs: { strategy: MEDIATE, must_change: [a, b] } }
  a contract that all have left in the same way is brought up to date:
    inputs: { services: [{ <<: *b, name: a }, *b] }
    expect: { outputs: { strategy: ADAPT, must_change: [] } }
  an ambiguous contract takes the format of its consumers:
    inputs: { services: [*a, { <<: *b, conforms: true }, { name: c, consumer: true, conforms: true, side: 2 }] }
    expect: { outputs: { strategy: ADAPT, winners: [b, c], must_change: [a], edge_cases: [ambiguous_contract] } }
  production wins over an improvement, which is put off to a date:
    inputs: { services: [{ <<: *a, production: true }, { <<: *b, improvement: It is better. }] }
    expect: { outputs: { strategy: REVERT, edge_cases: [service_in_production], obligations: { version_migration_date: "2026-05-10" } } }
  so does a consumer in production that gives no payload:
    inputs: { services: [*a, { <<: *b, improvement: It is better. }, { name: c, consumer: true, conforms: true, side: 0, production: true }] }
    expect: { outputs: { strategy: REVERT, must_change: [b] } }
  production wins over the contract:
    inputs: { services: [*a, { <<: *b, production: true }] }
    expect: { outputs: { strategy: ADAPT, must_change: [a] } }
  production on both sides keeps both:
    inputs: { services: [{ <<: *a, production: true }, { <<: *b, production: true }] }
    expect: { outputs: { strategy: VERSION } }
  correctness wins over speed, however many rely on it:
    inputs: { services: [*a, { <<: *b, performance_note: ten times as fast }, &c { <<: *b, name: c, consumer: true }] }
    expect: { outputs: { strategy: REVERT, must_change: [b, c], edge_cases: [third_service, speed_against_correctness] } }
  stored data is migrated:
    inputs: { services: [*a, { <<: *b, stored_data: whole names }] }
    expect: { outputs: { strategy: ADAPT, must_change: [b], obligations: { deprecation_date: "2026-07-09" } } }
  a third service tips the balance:
    inputs: { services: [*a, *b, *c] }
    expect: { outputs: { strategy: ADAPT, must_change: [a], edge_cases: [third_service] } }
  so does one that a revert broke:
    inputs:
      services: [*a, *b, { name: c, consumer: true, conforms: true, side: 0 }]
      setback: { changed: [b], broken: [c] }
    expect: { outputs: { strategy: ADAPT, winners: [b, c] } }
  a cycle is broken with a shim, in three steps:
    inputs: { services: [*a, { <<: *b, cycle: [c] }, { <<: *c, cycle: [b] }, { <<: *a, name: d }] }
    expect:
      outputs:
        strategy: REVERT
        obligations: { shim_removal_date: "2026-05-10" }
        steps: [{ must_change: [b] }, { must_change: [c] }, { must_change: [b] }]
