# yaml-language-server: $schema=../schemas/scenario.schema.json
playbook: recall-fixes
defaults:
  inputs:
    errors: [{ code: TS2322, message: Wrong type. }]
  policy: { least_score: 0.6 }
scenarios:
  only close matches are used, and a stale patch is not tried again:
    given:
      memory.search:
        entries:
          - { name: fresh, score: 1, patch: a patch }
          - { name: stale, score: 1, patch: a patch, stale: true }
          - { name: unlike, score: 0.3, patch: a patch }
    expect:
      outputs: { patches: [{ name: fresh }], skills: [{ name: fresh }, { name: stale }] }

  skills that cannot be read do not stop a run:
    given:
      memory.search: { error: No permission. }
    expect: { outcome: recalled, says: No permission. }
