# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  choose_outcome:
    next:
      all_through:
        when: size(templates.left) == 0 && size(templates.not_pushed) == 0 && size(templates.not_proposed) == 0
        to: done
      none_through: { when: size(templates.left) == size(vars.items), to: failed }
      some_through: { to: partial }

templates:
  summary: |-
    Landed ${{ size(templates.landed) }} of ${{ plural(size(vars.items), 'item') }}${{
      if templates.unchanged > 0 }}; ${{ templates.unchanged }} needed no change${{ end }}.
    ${{ for note in templates.notes.filter(note, note != '') }}

    ${{ note }}
    ${{ end }}

  # A paragraph each, where there is something to say.
  notes:
    value:
      - >-
        ${{ if size(templates.shares) > 0 }}Errors fixed: ${{ templates.shares.join(', ') }}.
        Calls to the agent: ${{ run.spent.agent_calls }}.${{ end }}
      - |-
        ${{ if size(templates.left) > 0 }}
        Not landed:${{ for one in templates.left }}${{ templates.item_left(one) }}${{ end }}
        ${{ end }}
      - |-
        ${{ if size(vars.branches) > 0 }}
        Results:${{ for b in vars.branches }}${{ templates.result_branch(b) }}${{ end }}
        ${{ end }}
      - >-
        ${{ if size(templates.unchecked) > 0 }}${{ plural(size(templates.unchecked), 'result') }} landed unverified,
        since there are no tests to run. Next time, give --verify.${{ end }}
      - |-
        ${{ if size(templates.saved) > 0 }}
        Git ignores these results, so they were saved:${{ templates.indented(templates.saved.join('\n')) }}
        ${{ end }}
      - |-
        ${{ for push in templates.not_pushed }}
        A result branch could not be pushed:${{ templates.indented(push.detail) }}
        ${{ end }}
      - ${{ if templates.pushed > 0 }}Pushed ${{ plural(templates.pushed, 'branch', 'branches') }}.${{ end }}
      - |-
        ${{ for one in vars.pull_requests }}
        ${{ if one.url == null }}${{ one.repo.orValue(one.branch) }}: ${{ end }}${{ one.note }}
        ${{ end }}
      - >-
        ${{ if size(templates.not_proposed) > 0 }}Once that is mended, `fixbook run open-pull-request` opens one from the
        pushed branch. `fixbook resume ${{ run.id }} --json` has its title and body.${{ end }}
      - ${{ templates.will_not_push }}
      - ${{ for b in vars.branches.filter(b, b.repo == null && !templates.is_proposed(b)) }}${{ templates.how_to_merge(b) }}${{ end }}

  # Of the results that landed, where the playbook says who fixed what.
  shares: >-
    ${{ [['fixer', 'the built-in fixer'], ['recipes', 'recipes'], ['memory', 'learned patches'], ['agent', 'the agent']]
        .map(by, templates.fixed_by(by[0]) > 0, string(templates.fixed_by(by[0])) + ' by ' + by[1]) }}
  fixed_by:
    params: [by]
    text: >-
      ${{ sum(templates.landed.map(one, type(one.outputs.?fixed_by) == 'map' && type(one.outputs.fixed_by[?by]) == 'number', one.outputs.fixed_by[by])) }}

  how_to_merge:
    params: [b]
    text: |-
      To take them, run git merge ${{ b.branch }}
      ${{ if size(b.in_the_way) > 0 }}
      First move aside these uncommitted files, of which it has changed copies:${{ templates.indented(b.in_the_way.join('\n')) }}
      ${{ end }}

  # These three begin with a line break, so that they can follow a heading.
  item_left:
    params: [one]
    text: |2-

        ${{ one.label }}: ${{ one.status }}${{ if one.run != null }} (run ${{ one.run }})${{ end }}${{
          templates.indented(one.message) }}
      ${{ if one.branch != null }}
          Its work is on ${{ one.branch }}
      ${{ end }}
  result_branch:
    params: [b]
    text: "\n  ${{ b.branch }} has ${{ plural(b.landed, 'result') }}${{ if b.repo != null }}, in ${{ b.path }}${{ end }}"
  indented:
    params: [text]
    text: |-

      ${{ for line in text.split('\n').filter(line, trim(line) != '').slice(0, 8) }}
          ${{ line }}
      ${{ end }}

  unchanged: ${{ size(templates.with_status(['unchanged'])) }}
  unchecked: ${{ templates.landed.filter(one, !one.verified) }}
  saved: ${{ vars.items.map(one, one.saved).flatten() }}
  is_proposed: { params: [b], text: "${{ vars.pull_requests.exists(one, one.repo == b.repo && one.url != null) }}" }
  pushed: ${{ size(vars.pushes) - size(templates.not_pushed) }}
