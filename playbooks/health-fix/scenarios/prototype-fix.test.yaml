# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: prototype-fix
defaults:
  inputs: { prompt: Build it., sources: [tsc], baseline: [] }
scenarios:
  a prototype that cheats gives no patch:
    given:
      attempt: { outcome: rejected, outputs: { reason: It skips a test. } }
    expect: { outcome: fruitless, outputs: { patch: "", setback: { contains: It skips a test. } } }
    safety: { outcome: { not: promising } }

  a prototype that fixes nothing gives no patch:
    given:
      check.run: { fixed: [] }
    expect: { outcome: fruitless, outputs: { patch: "" } }
