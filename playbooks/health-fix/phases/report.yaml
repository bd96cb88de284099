# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  choose_outcome:
    next:
      unverified: { when: "!vars.verified", to: unverified }
      nothing_fixed: { when: "!conditions.green && !vars.improved", to: fail }
      errors_remain: { when: "!conditions.green", to: partial }
      only_environment: { when: size(vars.now.environment) > 0, to: environment }
      all_clear: { to: pass }

  unverified:
    outcome: partial
    exit: 1
    say: Fixed ${{ plural(vars.fixed, 'error') }}, but the files as they now are could not be checked.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

vars:
  notes: [] # For the end of the final message.

schema:
  vars: { notes: list<string> }
  outputs:
    initial: integer
    remaining: integer
    environment: integer
    ignored: integer
    old: integer
    rounds: integer
    fixed_by: { fixer: integer, recipes: integer, memory: integer, agent: integer }
    agent_calls: integer
    blockers: list<string>
    commit: string?
    not_checked: list<Unchecked>
    set_aside: list<string>
    flaky: list<string>
    title: string
    summary: string
    pull_request: string?

templates:
  outputs:
    value:
      initial: ${{ vars.initial }}
      remaining: ${{ size(vars.now.errors) }}
      environment: ${{ size(vars.now.environment) }}
      rounds: ${{ vars.round }}
      fixed_by:
        fixer: ${{ templates.fixed_by('fixer') }}
        recipes: ${{ templates.fixed_by('recipe') }}
        memory: ${{ templates.fixed_by('memory') }}
        agent: ${{ templates.fixed_by('agent') }}
      agent_calls: ${{ templates.agent_calls }}
      blockers: ${{ vars.blockers }}
      commit: ${{ vars.commit }}
      not_checked: ${{ templates.left_out }}
      set_aside: ${{ templates.set_aside.map(one, one.path) }}
      flaky: ${{ vars.flaky }}
      ignored: ${{ size(vars.now.ignored) }}
      old: ${{ size(vars.now.old) }}
      title: ${{ templates.title }}
      summary: ${{ templates.summary }}
      pull_request: ${{ vars.pull_request }}
  # Only a dry run's first measurement is real.
  left_out: "${{ run.dry_run ? templates.measurement(steps.measure_first.outputs).not_checked : vars.now.not_checked }}"
  set_aside: "${{ conditions.green ? [] : vars.set_aside.distinct().slice(-3) }}"

  # The first line of the final message.
  all_clear: |-
    ${{ if run.dry_run && steps.measure_first.outputs.errors.exists(d, d.fingerprint == 'placeholder') }}
    No check was run, since a write that a dry run skips comes first.
    ${{ else if run.dry_run && (vars.initial > 0 || vars.now.unchecked > 0) }}
    The checks that a dry run can run found ${{ plural(vars.initial, 'error') }}.
    ${{ else if has(inputs.only) }}
    ${{ templates.what_was_fixed }}: none of those listed is left${{ if size(vars.now.old) > 0 }} but old ones${{ end }}${{ templates.but_for_ignored }}.
    ${{ else }}
    ${{ templates.what_was_fixed }}: ${{ templates.checks }} reports no${{ if has(inputs.since) }} new${{ end }} errors${{ templates.since }}${{ templates.but_for_ignored }}.
    ${{ end }}
  what_was_fixed: |-
    ${{ if vars.fixed == 0 && size(vars.flaky) > 0 }}
    Nothing was fixed, and a test is flaky
    ${{ else if vars.initial == 0 }}
    Nothing to fix
    ${{ else if vars.fixed == 0 && has(steps.measure_anew) }}
    Someone else fixed it meanwhile
    ${{ else }}
    Fixed ${{ plural(vars.fixed, 'error') }}${{ templates.origins }}
    ${{ end }}
  but_for_ignored: ${{ if size(vars.now.ignored) > 0 }} outside ignore_paths${{ end }}
  fixed_first: "${{ if vars.fixed > 0 }}Fixed ${{ plural(vars.fixed, 'error') }}. ${{ end }}"
  total: ${{ vars.fixed + size(vars.now.errors) }}
  # What was fixed and what is left add up to what there was at first and what came to light.
  origins: |-
    ${{ if templates.total < vars.initial && size(vars.flaky) > 0 }}
     (${{ vars.initial - templates.total }} more went with no edit)
    ${{ else if templates.total > vars.initial }}
     (${{ vars.initial }} at first, and ${{ templates.total - vars.initial }} that came to light)
    ${{ end }}

  # The rest of it. Each remark that has something to say gets a line.
  notes: ${{ templates.remarks.flatten().map(remark, remark != '', '\n' + remark).join('') }}
  remarks:
    value:
      - ${{ if vars.fixed > 0 && !run.dry_run }}${{ templates.shares }}${{ end }}
      - ${{ if size(templates.left_out) > 0 }}Not checked:${{ templates.some_of(templates.why_not_checked) }}${{ end }}
      - ${{ vars.now.hiding.map(d, d.kind == 'unreadable', d.suggestion).distinct() }}
      - ${{ if size(templates.why_not_attempted) > 0 }}Left for you:${{ templates.some_of(templates.why_not_attempted) }}${{ end }}
      - ${{ if size(vars.flaky) > 0 }}Flaky, with another result on the same files:${{ templates.some_of(vars.flaky) }}${{ end }}
      - >-
        ${{ if size(vars.now.ignored) > 0 }}Left out by ignore_paths:
        ${{ plural(size(vars.now.ignored), 'error') }}${{ templates.listed(vars.now.ignored) }}${{ end }}
      - "${{ if size(vars.now.old) > 0 }}Left as they were: ${{ plural(size(vars.now.old), 'old error') }}.${{ end }}"
      - "${{ if vars.rejection != '' }}The reviewer rejected a fix: ${{ vars.rejection }}${{ end }}"
      - ${{ templates.set_aside.map(one, one.note) }}
      - ${{ vars.notes }}
  why_not_checked: "${{ templates.left_out.map(one, one.what.truncate(100) + ': ' + one.why.truncate(200)) }}"
  why_not_attempted: >-
    ${{ cel.bind(held, templates.held,
        cel.bind(reasons, vars.now.errors.map(d, d.fingerprint in held, held[d.fingerprint]).countBy(why, why),
        reasons.map(why, plural(reasons[why], 'error') + ': ' + why))) }}

  # Words that every phase uses.
  actor: |-
    ${{ if vars.editor == 'fixer' }}
    Built-in fixes
    ${{ else if vars.editor == 'recipe' }}
    Recipe ${{ vars.recipe.name }}
    ${{ else if vars.editor == 'memory' }}
    The learned patch
    ${{ else }}
    Round ${{ vars.round }}${{ if vars.file.orValue('') != '' }}, ${{ vars.file }}${{ end }}
    ${{ end }}
  headline:
    params: [d]
    text: >-
      ${{ if d.file == '' }}${{ d.source }}${{ else }}${{ d.file }}${{ if d.line > 0 }}:${{ d.line }}${{ end }}${{ end }}:
      ${{ trim(d.code + ' ' + d.message.split('\n')[0].replace(' Its output ends:', '')).truncate(160) }}
  test_names:
    params: [tests]
    text: ${{ tests.slice(0, 3).map(test, test.name.truncate(100)).join(', ') }}${{ if size(tests) > 3 }} and more${{ end }}
  # A test that broke is named apart.
  caused: >-
    ${{ templates.judged.caused.filter(d, d.kind != 'test' || size(templates.judged.broken_tests) == 0).slice(0, 3)
        .map(d, templates.headline(d).replaceMatches(r'\.$', '')) }}
  it_caused: ${{ if size(templates.caused) > 0 }} It caused ${{ templates.caused.join('; ') }}.${{ end }}

  # Lists: up to five lines, each after a line break.
  errors_left: ${{ templates.listed(vars.now.errors) }}
  missing: ${{ templates.listed(vars.now.environment) }}
  listed: { params: [errors], text: "${{ templates.some_of(errors.map(d, templates.headline(d))) }}" }
  some_of:
    params: [lines]
    text: ${{ lines.slice(0, 5).map(line, '\n  ' + line).join('') }}${{ templates.more(size(lines) - 5) }}
  more:
    params: [count]
    text: |-
      ${{ if count > 0 }}

        and ${{ count }} more
      ${{ end }}
