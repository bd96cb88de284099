# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  commits_in_edit: null # Whether such commits are part of the edit, or the user's own. Null until that is decided.

schema:
  vars: { commits_in_edit: boolean }

conditions:
  commits_stay: vars.commits_in_edit == true

templates:
  moves: ${{ steps.?inspect.staying.orValue(steps.?edit.?staying.orValue([])).join(', ') }}
  staying: ${{ templates.moves.slice(0, 1).upperAscii() }}${{ templates.moves.slice(1) }}
  # The caller must not go on, since its next measurement would pass with the edit.
  irreversible: >-
    ${{ if conditions.commits_stay && vars.verdict == 'reject' }}${{ templates.staying }} came with an edit that was not
    accepted, and this run cannot take it back. See that it holds none of that edit.${{ end }}

states:
  place_commits:
    next:
      made_by_hand: { when: "run.agent in [null, 'manual']", to: ask_about_commits }
      # The agent could push, so a commit must not get past the inspection that way.
      made_in_its_turn:
        set: { commits_in_edit: true }
        say: ${{ templates.staying }} came during the agent's turn. That stays, and is inspected with the edit.
        to: inspect

  ask_about_commits:
    approve: |-
      While the run waited, this was done in git, and it stays whatever you answer:
      ${{ for move in steps.inspect.staying }}
        ${{ move }}
      ${{ end }}
      Is it your own work, apart from the edit that was asked for? If not, it is inspected as part of the edit.
    set:
      commits_in_edit: ${{ !result.approved }}
    next: inspect
