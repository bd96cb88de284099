# yaml-language-server: $schema=../../../../schemas/phase.schema.json
tables:
  # The prompt goes from the lowest stage to the highest, since each may be the cause of the later ones.
  stages:
    hides_others:
      when: "!(item.kind in ['finding', 'test'])"
      then: { stage: 1 }
    test:
      when: item.kind == 'test'
      then: { stage: 4 }
    compiler:
      when: item.tool in policy.compilers || item.code.matches(r'^E0\d{3}$') # Clippy passes on those of rustc.
      then: { stage: 2 }
    lint:
      then: { stage: 3 }

templates:
  # ── Which errors are alike ──
  # The first line of a test's message is its name.
  has_title: { params: [d], text: "${{ d.kind == 'test' && d.message.contains('\\n') }}" }
  complaint:
    params: [d]
    text: ${{ if templates.has_title(d) }}${{ d.message.split('\n', 2)[1] }}${{ else }}${{ d.message }}${{ end }}
  # Errors of one failure say the same, and are folded.
  failure:
    params: [d]
    text: ${{ d.tool }} ${{ d.code }} ${{ templates.complaint(d).replaceMatches('0x[0-9a-f]{6,}', '0x') }}
  failures: ${{ inputs.errors.groupBy(d, templates.failure(d)) }}
  # Failures of one cause have one code, or differ in literals only.
  cause:
    params: [d]
    text: |-
      ${{ if d.code != '' }}
      ${{ d.tool }} ${{ d.code }}
      ${{ else }}
      ${{ d.tool }} ${{ templates.complaint(d).split('\n')[0].replaceMatches(r'''\d+|'[^']*'|"[^"]*"|`[^`]*`''', '_') }}
      ${{ end }}

  # ── Which of them the prompt lists ──
  is_missing_import:
    params: [d]
    text: ${{ policy.missing_imports.exists(missing, (d.code + ' ' + templates.complaint(d)).matches(missing)) }}
  # The errors of all these groups, each with its `turn` in its own.
  in_turns:
    params: [groups]
    text: "${{ groups.values().map(group, group.indices().map(i, merge(group[i], {'turn': i}))).flatten() }}"
  standing:
    params: [alike, times_sent]
    value:
      times: ${{ min(alike.map(d, times_sent[?d.fingerprint].orValue(0))) }}
      precedence: ["${{ alike[0].stage }}", "${{ !templates.is_missing_import(alike[0]) }}"]
      size: ${{ size(alike) }}
  # The first error of each failure: those sent least often, then causes before symptoms, then the commonest.
  queue: >-
    ${{ cel.bind(times_sent, inputs.sent.countBy(print, print),
          steps.classify.groupBy(d, templates.failure(d)).values()
            .map(alike, merge(alike[0], templates.standing(alike, times_sent)))
            .sortBy(d, [d.times, d.precedence, -d.size])) }}
  # Every stage gets a place, then every cause, then the other failures of each cause in turn.
  chosen_failures: >-
    ${{ cel.bind(queue, templates.queue,
        cel.bind(leaders, queue.groupBy(d, d.stage).values().map(stage, stage[0].fingerprint),
          templates.in_turns(queue.groupBy(d, templates.cause(d)))
            .sortBy(d, [!(d.fingerprint in leaders), d.turn, d.times, d.precedence, -d.size])
            .slice(0, policy.most_errors)
            .sortBy(d, [d.precedence, -d.size]))) }}
  most_alike:
    params: [d]
    text: "${{ d.kind in ['test', 'collection'] ? max(1, policy.most_tests_alike) : policy.most_errors }}"
  # The room that is left goes to their further places, in turn.
  chosen: >-
    ${{ cel.bind(failures, templates.failures,
        cel.bind(groups, templates.chosen_failures.map(d, failures[templates.failure(d)].slice(0, templates.most_alike(d))),
          groups.indices().map(n, groups[n].indices().map(turn, {'error': groups[n][turn], 'failure': n, 'turn': turn})).flatten()
            .sortBy(one, one.turn)
            .slice(0, policy.most_errors)
            .sortBy(one, one.failure)
            .map(one, one.error))) }}
  # One for each failure in the batch: the errors that it names, and all that it stands for.
  entries: >-
    ${{ cel.bind(failures, templates.failures,
        cel.bind(named, vars.batch.groupBy(d, templates.failure(d)),
          named.map(key, {'named': named[key], 'all': failures[?key].orValue(named[key])}))) }}

states:
  classify:
    table: stages
    each: ${{ inputs.errors }}
    set:
      # An override may have chosen a batch of its own.
      batch: ${{ vars.batch.orValue(templates.chosen) }}
    next: read_code
