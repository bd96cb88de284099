# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: read-signals
defaults:
  inputs: { errors: [], stalled: false, thrash_edits: 3, same_error_attempts: 3, loop_window: 6 }
scenarios:
  three calls made twice are a LOOP:
    inputs:
      attempts:
        - &flat { setback: changed no file., undone: false, files: [], sent: [], calls: [read a, edit a, run tsc] }
        - *flat
    expect: { outputs: { signals: [{ name: LOOP }] } }

  five calls cannot hold a LOOP:
    inputs:
      attempts: [{ <<: *flat, calls: [edit a, edit a, edit a, edit a, edit a] }]
    expect: { outputs: { signals: [] } }

  calls that have left the window are forgotten:
    inputs:
      attempts: [*flat, *flat, { <<: *flat, calls: [read b] }]
    expect: { outputs: { signals: [] } }

  the third edit of a file is THRASH:
    inputs:
      attempts: [&edit { <<: *flat, calls: [], files: [a.ts] }, *edit, *edit]
    expect: { outputs: { signals: [{ name: THRASH, advice: { contains: a.ts } }] } }

  SAME ERROR goes by fingerprint:
    inputs:
      errors: [{ fingerprint: one, message: Bad. }, { fingerprint: two, message: Bad. }]
      attempts: [&sent { <<: *flat, calls: [], sent: [one] }, *sent, *sent]
    expect: { outputs: { signals: [{ name: SAME ERROR, advice: { contains: 1 error outlasted } }] } }

  an error that waits its turn while others are fixed is not SAME ERROR:
    inputs:
      errors: [{ fingerprint: one, message: Bad. }]
      attempts: [&better { <<: *sent, setback: "" }, *better, *better]
    expect: { outputs: { signals: [{ name: PROGRESS }] } }

  an attempt that a rule or a reviewer stopped is REJECTED, whatever its setback says:
    inputs:
      attempts: [&undone { <<: *flat, setback: was not wanted., undone: true, refused: true }]
    expect: { outputs: { signals: [{ name: REJECTED, advice: { contains: The last attempt was not wanted. } }] } }

  any other that was undone is REGRESSING:
    inputs:
      attempts: [{ <<: *undone, setback: was rejected by the compiler., refused: false }]
    expect: { outputs: { signals: [{ name: REGRESSING }] } }
