# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: locate-named-file
format: 1
internal: true
description: Finds the project's file behind a path that a tool printed.

inputs:
  path: { type: string, required: true, description: As it was printed. }
  folder: { type: string, default: ., description: Where the tool ran. }

vars:
  # A command may have changed folder and come back, so the project's root is the second guess.
  guesses: "${{ inputs.path.startsWith('/') ? [inputs.path] : [inputs.folder + '/' + inputs.path, inputs.path] }}"

schema:
  vars: { guesses: list<string> }
  outputs: { path: string }

start: look
states:
  look:
    do: file.exists
    with:
      path: ${{ vars.guesses[0] }}
    on_error: guess_again # It leads outside the project.
    next:
      is_a_file: { when: result.kind == 'file', to: found }
      is_not: { to: guess_again }

  guess_again:
    set:
      guesses: ${{ vars.guesses.slice(1) }}
    next:
      one_more: { when: size(vars.guesses) > 0, to: look }
      none_left: { to: absent }

  found:
    outcome: found
    outputs:
      path: ${{ vars.guesses[0] }}
  absent: { outcome: absent }
