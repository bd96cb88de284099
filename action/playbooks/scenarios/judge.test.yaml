playbook: ../judge.yaml
defaults:
  inputs: { base: base }
scenarios:
  a pass:
    given: { ci.fixbook: { outputs: { verdict: pass, markdown: Fine., annotations: "" } } }
    expect: { outcome: pass, exit: 0, outputs: { summary: Fine. } }
  a failure fails the step:
    given: { ci.fixbook: { outcome: fail, outputs: { verdict: fail, markdown: Bad., annotations: "" } } }
    expect: { outcome: fail, exit: 1, with: { file.write: { content: Bad. } } }
  a review does not:
    given: { ci.fixbook: &review { outcome: review, outputs: { verdict: review, markdown: Look., annotations: "" } } }
    expect: { outcome: review, exit: 0 }
  unless it is asked to:
    inputs: { base: base, fail_on: review }
    given: { ci.fixbook: *review }
    expect: { outcome: review, exit: 1 }
  an error replaces an earlier verdict:
    given: { ci.fixbook: { outcome: error, message: No tsc. } }
    expect: { outcome: error, exit: 2, with: { file.write: { content: { contains: No tsc. } } } }
