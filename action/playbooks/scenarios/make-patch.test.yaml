playbook: ../make-patch.yaml
defaults:
  inputs: { base: base }
scenarios:
  a fix is handed over:
    given: { ci.fixbook: &fixed { outputs: { commit: fix, title: Fix, summary: Fixed. } } }
    expect: { outcome: pass, with: { ci.pack: { head: head, commit: fix, summary: Fixed. } } }
  a pause keeps what is fixed:
    given:
      fix: { outcome: paused, message: "The budget is spent.\nTo go on: fixbook resume" }
      finish: { outcome: fail, outputs: { commit: null, title: Fix, summary: None. } }
    expect:
      outcome: errors_left
      exit: 0
      with: { ci.pack: { commit: "", summary: "None.\n\nThe run was ended early. The budget is spent." } }
  a secret is not handed over:
    given: { ci.fixbook: *fixed, ci.pack: { path: "", secret: MODEL_KEY } }
    expect: { outcome: error, says: MODEL_KEY }
  an error hands nothing over:
    given: { ci.fixbook: { outcome: error, message: No checks. } }
    expect: { outcome: error, says: No checks., never: ci.pack }
