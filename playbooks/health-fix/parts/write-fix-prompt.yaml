# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: write-fix-prompt
format: 1
internal: true
description: >-
  Writes the prompt for one attempt at some errors: causes first, identical failures folded, the code around them and
  the commands that show them. However many there are, it lists a batch and points to a file.

inputs:
  errors: { type: array, required: true, description: The errors to fix. }
  jobs: { type: array, default: [], description: The `jobs` of the measurement that found them. }
  sent: { type: array, default: [], description: "The fingerprints in earlier prompts, once for each time." }
  signals: { type: array, default: [], description: What read-signals gave. }
  approaches: { type: array, items: { type: string }, default: [], description: "What has failed, and how." }
  skills: { type: array, default: [], description: Notes from earlier runs. }
  research: { type: array, items: { type: string }, default: [], description: What research found. }
  excerpts: { type: array, default: [], description: "Code around the errors, each with its `file`, first `line` and `source`." }
  assessment: { type: string, default: "", description: The agent's last self-assessment. }
  allow_test_edits: { type: boolean, default: false, description: "Whether the agent may change tests, for a prompt of your own." }

policy:
  # The most errors that one prompt lists, and the most that it names of the tests that fail alike.
  most_errors: 40
  most_tests_alike: 5
  # The most commands that it gives.
  most_commands: 8
  # The most of the caller's excerpts in one prompt, and the most characters of each. With 0 it shows no code at all.
  most_excerpts: 8
  longest_excerpt: 4000
  # The code that is read from the files: its characters in all, and those of one line.
  code_budget: 8000
  longest_line: 200
  # The lines on either side of an error, and on either side of a failure inside its test.
  lines_around: 2
  lines_of_test: 12
  # The tools whose findings come before those of linters.
  compilers: [tsc, vue-tsc, svelte-check, mypy, pyright, ty, go-build, cargo-check]
  # A missing module or export, which comes before what may follow from it.
  missing_imports:
    - ^(TS(1192|2305|2306|2307|2459|2460|2613|2614|2724|2792)|E043[23]) # tsc and rustc
    - (?i)(cannot find|could not (resolve|import)|no) (module|package)|unresolved.import|import-not-found|MissingImports
    - '(?i)cannot import name|unknown import symbol|does not provide an export|module \S+ has no (attribute|member)|undefined: \w+\.\w'

vars:
  batch: [] # The errors that the prompt lists, in its order.
  error_file: ""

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
  # The first line of a test's message is its name.
  has_title: { params: [d], text: "${{ d.kind == 'test' && d.message.contains('\\n') }}" }
  complaint: { params: [d], text: "${{ templates.has_title(d) ? d.message.split('\\n', 2)[1] : d.message }}" }
  # Errors of one failure say the same, and are folded. Failures of one cause have one code, or differ in literals only.
  failure: { params: [d], text: "${{ d.tool + ' ' + d.code + ' ' + templates.complaint(d).replaceMatches('0x[0-9a-f]{6,}', '0x') }}" }
  cause:
    params: [d]
    text: >-
      ${{ d.tool + ' ' + (d.code != '' ? d.code : templates.complaint(d).split('\n')[0].replaceMatches(r"""\d+|'[^']*'|"[^"]*"|`[^`]*`""", '_')) }}
  failures: ${{ inputs.errors.groupBy(d, templates.failure(d)) }}
  precedence: { params: [d], text: "${{ [d.stage, !policy.missing_imports.exists(missing, (d.code + ' ' + templates.complaint(d)).matches(missing))] }}" }

  # Each error with how many of those that share its key stand before it, under a name.
  counted:
    params: [groups, name]
    text: "${{ groups.map(key, groups[key].indices().map(i, merge(groups[key][i], {name: i}))).flatten() }}"
  # The first error of each failure: those sent least often, then causes before symptoms, then the commonest.
  queue: >-
    ${{ cel.bind(times, inputs.sent.countBy(print, print), cel.bind(failures, steps.classify.groupBy(d, templates.failure(d)),
        failures.map(key, cel.bind(d, failures[key][0], merge(d, {'size': size(failures[key]), 'precedence': templates.precedence(d),
          'times': min(failures[key].map(one, times[?one.fingerprint].orValue(0)))})))
        .sortBy(d, [d.times, d.precedence, -d.size]))) }}
  # Every stage gets a place, then every cause, then the other failures of each cause in turn.
  chosen_failures: >-
    ${{ cel.bind(queue, templates.queue, cel.bind(leaders, queue.groupBy(d, d.stage), templates.counted(queue.groupBy(d, templates.cause(d)), 'turn')
        .sortBy(d, [d.fingerprint != leaders[string(d.stage)][0].fingerprint, d.turn, d.times, d.precedence, -d.size])))
        .slice(0, policy.most_errors).sortBy(d, [d.precedence, -d.size]) }}
  # The room that is left goes to their further places, in turn.
  chosen: >-
    ${{ cel.bind(failures, templates.failures, cel.bind(firsts, templates.chosen_failures, firsts.indices().map(n,
          cel.bind(alike, failures[templates.failure(firsts[n])].slice(0, firsts[n].kind in ['test', 'collection'] ? max(1, policy.most_tests_alike) : policy.most_errors),
            alike.indices().map(turn, {'error': alike[turn], 'failure': n, 'turn': turn}))))).flatten()
        .sortBy(one, one.turn).slice(0, policy.most_errors).sortBy(one, one.failure).map(one, one.error) }}
  # One for each failure in the batch: the errors that it names, and all that it stands for.
  entries: >-
    ${{ cel.bind(failures, templates.failures, cel.bind(named, vars.batch.groupBy(d, templates.failure(d)),
        named.map(key, {'named': named[key], 'all': failures[?key].orValue(named[key])}))) }}

  place: { params: [d], text: "${{ d.file == '' ? d.source : d.file + (has(d.cell) ? ', cell ' + string(d.cell) : '') + (d.line > 0 ? ':' + string(d.line) : '') }}" }
  line:
    params: [d]
    text: "${{ templates.place(d) }}: ${{ trim(d.code + ' ' + d.message.truncate(d.kind == 'finding' ? 600 : 4000)) }}"
  folded:
    params: [d, entry, room]
    text: |-
      ${{ trim(d.code + ' ' + templates.complaint(d)).truncate(d.kind == 'finding' ? 600 : min(room, 4000)) }}
        ${{ d.kind == 'test' ? string(size(entry.all)) + ' tests fail with this' : string(size(entry.all)) + ' times' }}:${{
        entry.named.map(one, '\n  ' + templates.place(one) + (templates.has_title(one) ? ': ' + one.message.split('\n')[0].truncate(200) : '')).distinct().join('')
        }}${{ size(entry.all) > size(entry.named) ? '\n  and ' + string(size(entry.all) - size(entry.named)) + ' more' : '' }}
  entry:
    params: [entry, room]
    text: "${{ size(entry.all) == 1 ? templates.line(entry.named[0]).truncate(room) : templates.folded(entry.named[0], entry, room) }}"
  # A job that passes may still have warnings that are to be fixed.
  commands: >-
    ${{ inputs.jobs.filter(job, job.count > 0 && vars.batch.exists(d, d.source == job.source && (!job.passed || d.severity != 'error')))
        .map(job, job.command.truncate(1000)).distinct().slice(0, policy.most_commands) }}
  # The first place of every failure is shown before the second of any. A test is taken from the end of its line, which
  # is inside the test even where its runner reports the line that declares it.
  places: >-
    ${{ templates.counted(vars.batch.filter(d, d.file != '' && d.line > 0).groupBy(d, templates.failure(d)), 'turn').sortBy(d, d.turn).map(d,
        merge(merge({'path': d.file, 'line': d.line}, has(d.cell) ? {'cell': d.cell} : {}),
          d.kind == 'test' ? {'depth': 'function', 'column': 100000} : {'depth': 'line', 'column': max(0, d.?column.orValue(0)), 'parses': true})) }}
  section: { params: [title, parts], text: "${{ size(parts) == 0 ? '' : '\\n\\n## ' + title + '\\n\\n' + parts.join('\\n').trim() }}" }
  excerpts: ${{ cel.bind(files, vars.batch.map(d, d.file), inputs.excerpts.filter(e, e.file in files)).distinct().slice(0, policy.most_excerpts) }}
  brief: { file: ../prompts/error-brief.md }
  prompt: { file: ../prompts/fix-errors.md }

start: classify
states:
  classify:
    table: stages
    each: ${{ inputs.errors }}
    set:
      # An override may have chosen a batch of its own.
      batch: "${{ size(vars.batch) > 0 ? vars.batch : templates.chosen }}"
    next:
      code_to_show: { when: policy.most_excerpts > 0 && size(templates.places) > 0, to: read_code }
      no_code: { to: weigh }

  read_code:
    do: code.scopes
    with:
      places: ${{ templates.places }}
      context_lines: ${{ policy.lines_around }}
      classes: false
      listing:
        budget: ${{ policy.code_budget }}
        reach: ${{ max(policy.lines_around, policy.lines_of_test) }}
        longest_line: ${{ policy.longest_line }}
    on_error: code_unread
    next: weigh

  code_unread:
    say: The prompt goes without the code around the errors. ${{ error.message }}
    next: weigh

  weigh:
    next:
      too_many_to_list: { when: size(inputs.errors) > size(vars.batch), to: list_all }
      all_fit: { to: written }

  list_all:
    do: file.attach
    with:
      name: errors.txt
      hide_secrets: true
      content: ${{ inputs.errors.map(d, templates.line(d) + '\n').join('') }}
    set:
      error_file: ${{ result.path }}
    next: written

  written:
    outcome: written
    outputs:
      prompt: ${{ templates.prompt }}
      brief: ${{ templates.brief }}
      sent: ${{ templates.entries.map(entry, entry.all).flatten().map(d, d.fingerprint) }}
