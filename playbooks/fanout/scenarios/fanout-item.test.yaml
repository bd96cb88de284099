# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: fanout-item
defaults:
  inputs:
    item: { number: 1, label: F-1, repo: null, ref: null, inputs: {} }
    subject: "fix: resolve"
scenarios:
  a success lands, and its own branch goes:
    expect: { rules: [batch.run, batch.land, batch.drop], outputs: { status: landed, verified: true, branch: null } }

  what nothing verified is said to be so:
    given:
      batch.land: { verdict: not_checked }
    expect: { outputs: { status: landed, verified: false } }

  a question goes to the person, and the answer to the run:
    given:
      batch.run: [{ exit: 3, question: "4", message: Sure? }, {}]
      ask: { approved: false }
    expect: { with: { batch.run: [{}, { answer: { question: "4", approved: false } }] } }

  so does one that wants words:
    given:
      batch.run: [{ outcome: paused, exit: 3, outputs: { reason: question }, question: "4", message: Why? }, {}]
      ask_in_words: Because.
    expect: { with: { batch.run: [{}, { answer: { question: "4", text: Because. } }] } }

  a run that did not succeed keeps its branch:
    given:
      batch.run: { exit: 1, branch: kept }
    expect: { never: [batch.land, batch.drop], outputs: { status: failed, branch: kept } }
    safety: { never: batch.drop }

  a run that could not finish is an error:
    given:
      batch.run: { exit: 2 }
    expect: { never: batch.land, outputs: { status: error } }

  a repository that cannot be opened is the item's error, not the batch's:
    given:
      batch.run: { error: No such ref. }
    expect: { outputs: { status: error, message: { contains: No such ref. } } }

  a success with no change has nothing to land:
    given:
      batch.run: { branch: null }
    expect: { never: batch.land, outputs: { status: unchanged } }

  nor has a change that the result branch holds already:
    given:
      batch.land: { status: redundant }
    expect: { outputs: { status: unchanged } }

  an item that waits for the manual agent is an error that says what to do:
    given:
      batch.run: { outcome: paused, exit: 3, outputs: { reason: manual } }
    expect: { never: batch.land, outputs: { status: error, message: { contains: Name one with } } }

  so is one that asks for an approval on a worker:
    given:
      batch.run: { outcome: paused, exit: 3, outputs: { reason: approval }, worker: one }
    expect: { never: batch.land, outputs: { status: error, message: { contains: without --queue } } }

  what a commit hook refused does not land:
    given:
      batch.run: { refusal: Not signed off. }
    expect: { never: batch.land, outputs: { status: refused } }

  nor does a result of which a commit can hold only a part:
    given:
      batch.run: { left_out: [lib/a.js] }
    expect: { never: [batch.land, batch.drop], outputs: { status: error, message: { contains: lib/a.js } } }

  a conflict names its files:
    given:
      batch.land: { status: conflict, conflicts: [a.js] }
    expect: { outputs: { status: conflict, message: { contains: a.js } } }

  a result that fails on top of the others is broken:
    given:
      batch.land: { status: failed, verdict: failed }
    expect: { never: batch.drop, outputs: { status: broken } }
    safety: { never: batch.drop }

  a verification that cannot run is an error:
    given:
      batch.land: { status: failed, verdict: error }
    expect: { outputs: { status: error } }

  a second go that changes nothing still names the first one's branch:
    inputs: { round: 2, earlier_branch: first }
    given:
      batch.run: { exit: 1, branch: null }
    expect: { outputs: { branch: first, rounds: 2 } }
