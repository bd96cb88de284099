# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: ask-for-recipe
format: 1
internal: true
description: Asks the agent for a recipe that repeats its change, and tests the answer against that change.

inputs:
  since: string! # A snapshot from before the change.
  until: string! # One with it.
  fixed: list<Diagnostic>! # What it fixed.
  others: list<Diagnostic>! # The errors of that kind that are left.
  outline: list<string>! # The syntax around its edits.
  tier: string!
  tries: integer!

policy:
  # The most characters of a diff, and the most errors of each list, that the prompt shows.
  longest_diff: 6000
  most_errors: 8

types:
  RecipeReply:
    recipe: string! # Its YAML, or empty if no recipe would be right.

vars:
  tries: 0
  answer: ""
  feedback: ""

schema:
  outputs:
    recipes: list<result<recipe.verify>.recipe>! # One, or none.
    calls: integer!

templates:
  prompt: { file: ../prompts/write-recipe.md }
  listing:
    params: [errors]
    text: >-
      ${{ fence(errors.slice(0, policy.most_errors).map(d, [d.file, d.line, d.column].join(':') + ': '
          + trim(d.code + ' ' + d.message.split('\n')[0].truncate(400))).join('\n')) }}
  shown: { params: [patch], text: "${{ fence(patch.truncate(policy.longest_diff), 'diff') }}" }

start: take_patch
states:
  take_patch:
    do: git.patch
    with: { whose: own, since: "${{ inputs.since }}", until: "${{ inputs.until }}" }
    next: ask

  ask:
    do: agent.ask
    with:
      prompt: ${{ templates.prompt }}
      task: write-recipe
      tier: ${{ inputs.tier }}
      reply_schema: RecipeReply
      ask_again: false
    set:
      tries: ${{ vars.tries + 1 }}
      answer: ${{ result.reply.?recipe.orValue('') }}
    next:
      answered: { when: result.ok && trim(vars.answer) != '', to: verify }
      declined: { to: none }

  verify:
    do: recipe.verify
    with: { since: "${{ inputs.since }}", until: "${{ inputs.until }}", fixed: "${{ inputs.fixed }}", reply: "${{ vars.answer }}" }
    on_error: none
    next:
      malformed:
        when: size(result.problems) > 0
        set: { feedback: "${{ result.problems.slice(0, 5).join('\\n') }}" }
        to: try_again
      not_for_these:
        when: result.is_for == 0
        set: { feedback: "Its `language` and `for` take none of the errors that you fixed." }
        to: try_again
      matches_nothing:
        when: result.recipe == null
        set:
          feedback: >-
            It changed nothing at the errors that you fixed. No rule matches code that holds the error's line and column,
            or no single declaration matches, or the fix does not parse.
        to: try_again
      strays:
        when: result.strays
        set:
          feedback: |-
            It does something that your change did not:

            ${{ templates.shown(result.patch) }}
        to: try_again
      # Part of a change may be needed only once, which only its author can say.
      falls_short:
        when: vars.tries == 1 && inputs.tries > 1 && result.matched == size(inputs.fixed) && size(result.falls_short_in) > 0
        set:
          feedback: |-
            Your change did more in ${{ result.falls_short_in.slice(0, 5).join(', ') }}. If no other error needs that, give the same recipe again. It does only this:

            ${{ templates.shown(result.patch) }}
        to: try_again
      repeats_the_change: { to: written }

  try_again:
    next:
      tries_left: { when: vars.tries < inputs.tries, to: ask }
      spent: { to: none }

  written:
    outcome: written
    say: The agent wrote the recipe ${{ steps.verify.?recipe.name }}.
    outputs:
      recipes: ["${{ steps.verify.recipe }}"]
      calls: ${{ vars.tries }}
  none:
    outcome: none
    exit: 1
    say: The agent gave no recipe that repeats its fix.${{ if trim(vars.answer) != '' }} ${{ vars.feedback.split('\n')[0].replaceMatches(':$', '.') }}${{ end }}
    outputs: { recipes: [], calls: "${{ vars.tries }}" }
