# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-justify
defaults:
  policy: { max_asks: 2 }
  inputs:
    brain: /brain
    conflict: { services: [], eval_text: "" }
    truth: { summary: "", text: "" }
    evidence: { items: [], output: "" }
    plan: { strategy: REVERT, summary: "", affected: [orders, billing, shipping], must_change: [billing] }

scenarios:
  a justification from the contract passes:
    given:
      agent.ask:
        - reply: &sound
            justification: The contract says user_id, and the latest commit to billing renamed it.
            affected_services: [orders, billing, shipping]
            changes: [{ service: billing, change: Read user_id. }]
    expect: { outcome: justified }
  so does one that turns the rationalisations down:
    given: { agent.ask: [{ reply: { <<: *sound, justification: "This is not cosmetic, and can't be deferred. Not because billing is newer." } }] }
    expect: { outcome: justified }
  recency:
    given: { agent.ask: [{ reply: { <<: *sound, justification: Just pick the newer service's version. } }] }
    expect: { outcome: stopped, rules: [red_flags.recency], calls: { agent.ask: 1 } }
  forcing a match:
    given: { agent.ask: [{ reply: { <<: *sound, justification: Force both sides to match. } }] }
    expect: { outcome: stopped, rules: [red_flags.forced_match] }
  counting tests:
    given: { agent.ask: [{ reply: { <<: *sound, justification: The service with more tests is probably right. } }] }
    expect: { outcome: stopped, rules: [red_flags.test_count] }
  a deferral, even of one change:
    given: { agent.ask: [{ reply: { <<: *sound, changes: [{ service: billing, change: We'll fix it in the next sprint. }] } }] }
    expect: { outcome: stopped, rules: [red_flags.deferral] }
  close enough:
    given: { agent.ask: [{ reply: { <<: *sound, justification: "It's not a big deal, they are close enough." } }] }
    expect: { outcome: stopped, rules: [red_flags.close_enough] }
  leaving it to consumers:
    given: { agent.ask: [{ reply: { <<: *sound, justification: Let the downstream consumer handle the mismatch. } }] }
    expect: { outcome: stopped, rules: [red_flags.downstream_handles_it] }
  a rationalisation that a project has added:
    policy: { rationalisations: { seniority: the architect said } }
    given: { agent.ask: [{ reply: { <<: *sound, justification: The architect said so. } }] }
    expect: { outcome: stopped, rules: [red_flags.added_by_policy] }
  an affected service left out:
    given: { agent.ask: [{ reply: { <<: *sound, affected_services: [orders, billing] } }] }
    expect: { outputs: { reason: "Red flag: the resolution leaves out shipping. It must cover every affected service." } }
  a service that must change and is given no change:
    given: { agent.ask: [{ reply: { <<: *sound, changes: [] } }] }
    expect: { outcome: stopped, rules: [red_flags.service_left_out] }
  no answer:
    given: { agent.ask: [{ ok: false }] }
    expect: { outcome: stopped, calls: { agent.ask: 2 } }
  every flag is reported at once:
    given: { agent.ask: [{ reply: { <<: *sound, justification: It is cosmetic. Fix it later., affected_services: [orders, billing] } }] }
    expect: { outputs: { flags: [{ name: deferral }, { name: close_enough }, { name: left out shipping }] } }
  a name is no rationalisation:
    given: { agent.ask: [{ reply: { <<: *sound, justification: "The deferred payments job reads it, as does `cosmetics`." } }] }
    expect: { outcome: justified }
  a concession is suspected at first:
    given: { agent.ask: [&conceding { reply: { <<: *sound, justification: "It may look cosmetic, but it breaks readers. Although billing is newer, it is wrong." } }] }
    expect: { outputs: { flags: [{ name: recency }, { name: close_enough }] } }
  and does not stand once it has been put back:
    inputs: { put_back: &put_back [{ name: recency, finding: It says newer. }, { name: close_enough, finding: It says cosmetic. }] }
    given: { agent.ask: [*conceding] }
    expect: { outcome: justified, with: { agent.ask: { prompt: { contains: "- It says cosmetic." } } } }
  a rationalisation that is repeated stands:
    inputs: { put_back: *put_back }
    given: { agent.ask: [{ reply: { <<: *sound, justification: The difference is cosmetic. } }] }
    expect: { outcome: stopped, rules: [red_flags.close_enough] }
