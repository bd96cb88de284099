# yaml-language-server: $schema=../../../../../schemas/phase.schema.json
vars:
  obstacle: "" # Why the files or the dependencies could not be put back.

templates:
  diagnosis_prompt: { file: ../../../prompts/diagnose-attempt.md }
  answered:
    params: [field, otherwise]
    text: |-
      ${{ if steps.diagnose.reply[?field].orValue('').trim() != '' }}
      ${{ steps.diagnose.reply[field] }}
      ${{ else }}
      ${{ otherwise }}
      ${{ end }}

  # Every reason why another attempt would be wasted.
  obstacle: >-
    ${{ [vars.obstacle, vars.unreviewed, templates.leftover, templates.edit.?irreversible.orValue(''),
         templates.edit.?install_problem.orValue(''), templates.needs].filter(text, text != '').join(' ') }}
  needs: ${{ templates.edit.?needs.orValue([]).map(line, 'The agent needs ' + line).join(' ') }}
  leftover: |-
    ${{ if size(templates.left) > 0 }}
    The attempt is partly still in ${{ templates.left.slice(0, 5).join(', ') }}, since someone else has changed the same lines.
    ${{ end }}
  left: >-
    ${{ steps.?restore.left.orValue([]) + steps.?withdraw.outputs.?left.orValue([]) + steps.?put_away.outputs.?left.orValue([]) }}

states:
  # It passed its checks, so there is nothing to diagnose.
  withdraw:
    call: go-back
    with:
      snapshot: ${{ templates.edit.snapshot }}
    next:
      back: { when: result.outcome == 'back', to: consider_parts }
      stuck:
        set:
          obstacle: ${{ result.message }}
        to: consider_parts

  restore:
    do: git.restore
    with:
      snapshot: ${{ templates.edit.snapshot }}
    next:
      # A person is not made to answer a question after every attempt.
      ask_why: { when: "policy.diagnose && !(run.agent in [null, 'manual'])", to: diagnose }
      errors_say_why: { to: reinstall }

  diagnose:
    do: agent.ask
    with:
      prompt: ${{ templates.diagnosis_prompt }}
      task: diagnose-attempt
      reply_schema:
        type: object
        properties: { root_cause: { type: string }, prevention: { type: string } }
        required: [root_cause, prevention]
      ask_again: ${{ policy.ask_again }}
    set:
      root_cause: ${{ templates.answered('root_cause', vars.root_cause).truncate(600) }}
      prevention: ${{ templates.answered('prevention', vars.prevention).truncate(600) }}
    on_error: reinstall
    next: reinstall

  reinstall:
    call: sync-installed
    with:
      since: ${{ steps.restore.replaced }}
      undone: true
    set:
      obstacle: ${{ result.outputs.?reason.orValue('') }}
    next: consider_parts
