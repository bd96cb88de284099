# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-ask
defaults:
  inputs: { brain: /brain, task: question, prompt: Why?, reply_schema: {} }

scenarios:
  an answer is passed on:
    given: { ask: [{ reply: { why: because } }] }
    expect: { outcome: answered, outputs: { reply: { why: because } } }
  an answer that came with a change to the brain is not:
    given: { inspect_brain: [{ files: [contracts/a.md] }] }
    expect: { outcome: unanswered, rules: [inspect_brain.edited_brain] }
  a failed call is no answer:
    given: { ask: [{ ok: false }] }
    expect: { outcome: unanswered, rules: [inspect_brain.failed] }
  the brain is put back after an error:
    given: { ask: [{ error: missing-tool }] }
    expect: { outcome: error, calls: { brain.put_back: 1 } }
  the agent is not asked while the brain is unwatched:
    given: { watch_brain: [{ error: git-failed }] }
    expect: { outcome: error, never: [agent.ask, brain.put_back] }
