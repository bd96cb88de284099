# yaml-language-server: $schema=../../../schemas/phase.schema.json
# What was fixed, in words: for the commit's message, the pull request and the outputs.
policy:
  # The most causes or errors that a commit's message or a summary lists in one place.
  most_listed: 20

vars:
  mended: [] # The errors that kept changes took away.
  self_made: [] # The fingerprints of those that they caused, whose mending is no news.
  doubted: [] # What needed review, and what became of it.

schema:
  policy:
    most_listed: { type: integer, minimum: 1 }
  vars: { mended: list<Mended>, self_made: list<string>, doubted: list<string> }

templates:
  # ── By cause ──
  # The first line of a test's message is only its name.
  complaint:
    params: [d]
    text: |-
      ${{ if d.kind == 'test' }}
      Failing tests
      ${{ else }}
      ${{ trim(d.code + ' ' + d.message.split('\n')[0].replace(' Its output ends:', '')).truncate(200) }}
      ${{ end }}
  as_mended:
    params: [d]
    value:
      fingerprint: ${{ d.fingerprint }}
      by: ${{ vars.editor }}
      place: ${{ if d.file == '' }}${{ d.source }}${{ else }}${{ d.file }}${{ end }}
      complaint: ${{ templates.complaint(d) }}
  # A later change, a hook or a rebase may have brought one back.
  mended: >-
    ${{ cel.bind(left, (vars.now.all.map(d, d.fingerprint) + vars.self_made).countBy(print, print),
        vars.mended.filter(one, !(one.fingerprint in left)).groupBy(one, one.fingerprint).values().map(times, times.slice(-1)[0])) }}
  # Errors of one cause differ only in the names and numbers that they quote.
  shape:
    params: [one]
    text: ${{ one.complaint.replaceMatches(r'''(?<!\w)('.*?('|…$)(?!\w)|"[^"]*"|`[^`]*`|\d+\b)''', '…') }}
  cause:
    params: [alike, places]
    text: |-
      - ${{ if alike.all(one, one.complaint == alike[0].complaint) }}${{ alike[0].complaint }}${{ else }}${{ templates.shape(alike[0]) }}${{ end }}
        ${{ size(alike) }} in ${{ places.slice(0, 5).join(', ') }}${{ if size(places) > 5 }} and ${{ size(places) - 5 }} more${{ end }}
  by_cause:
    params: [errors]
    text: >-
      ${{ templates.bounded(errors.groupBy(one, templates.shape(one)).values().sortBy(alike, -size(alike))
          .map(alike, templates.cause(alike, alike.map(one, one.place).distinct()))) }}
  bounded:
    params: [lines]
    text: |-
      ${{ lines.slice(0, policy.most_listed).map(line, line.truncate(600)).join('\n') }}
      ${{ if size(lines) > policy.most_listed }}
      and ${{ size(lines) - policy.most_listed }} more
      ${{ end }}
  causes: ${{ templates.by_cause(templates.mended) }}

  # ── The summary ──
  title: ${{ if vars.improved }}${{ templates.message_in_force.trim().split('\n')[0].truncate(250) }}${{ else }}Nothing was fixed${{ end }}
  summary: { file: ../prompts/summary.md }
  # In a code block, what a tool or a user wrote mentions nobody and links nothing.
  quoted: { params: [lines], text: "${{ fence(templates.bounded(lines)) }}" }
  of_the_branch: ${{ if has(inputs.since) }} that this branch introduced${{ end }}
  mender:
    params: [by]
    text: "${{ {'fixer': 'the built-in fixer', 'recipe': 'recipes', 'memory': 'a learned patch'}[?by].orValue('the agent') }}"
  fixed_by: { params: [by], text: "${{ vars.fixed_by[?by].orValue(0) }}" }
  # The budget does not count what the `manual` agent is asked.
  agent_calls: ${{ max(run.spent.agent_calls, size(vars.attempts) + vars.questions) }}
  share: { params: [by], text: "By ${{ templates.mender(by) }}: ${{ templates.fixed_by(by) }}. " }
  shares: >-
    ${{ ['fixer', 'recipe', 'memory', 'agent'].map(by, templates.fixed_by(by) > 0, templates.share(by)).join('') }}Calls
    to the agent: ${{ templates.agent_calls }}.
  to_review: >-
    ${{ distinct(vars.doubted + templates.why_not_attempted + vars.flaky.map(name, 'Flaky: ' + name)
        + [vars.rejection].map(why, why != '', 'The reviewer rejected a fix: ' + why)) }}
