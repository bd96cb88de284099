# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: account-for-change
format: 1
internal: true
description: Says which errors a change fixed, which new ones it only brought to light, and which it caused.

inputs:
  before: Measurement! # From before the change.
  after: { type: Measurement!, properties: { new: list<ClassedDiagnostic> }, description: What has been found now. }
  hunks: { type: list<Hunk>, default: [], description: "Where the change wrote, as git.hunks gives it." }
  growth: { type: integer, default: 0, description: How many more lines it added than it removed. }

policy:
  # While a name does not resolve, a checker says nothing of how it is used.
  masking_codes:
    - "TS{2304,2305,2306,2307,2503,2552,2614,2688,2724,2792,2834,2835,7016}"
    - "{import-not-found,import-untyped,name-defined,no-untyped-def}"
    - "{unresolved-import,unresolved-reference,reportMissingImports,reportUndefinedVariable}"
    - "E0{405,412,422,425,432,433,583}"
  # The same, for checkers that have no codes.
  masking_messages: '^(undefined: |could not import |cannot find (symbol|package))'

tables:
  origins:
    worse_than_before:
      when: item in vars.worse
      then: { origin: caused }
    next_in_line:
      when: item.fingerprint in vars.next_errors.map(d, d.fingerprint)
      then: { origin: uncovered }
    written_by_the_change:
      when: item.kind != 'test' && templates.was_written(item) && !inputs.before.hiding.exists(d, d.file == item.file)
      then: { origin: caused }
    was_hidden:
      when: conditions.got_further && (item.kind in ['finding', 'test'] || !(item.file in vars.edited))
      then: { origin: uncovered }
    past_the_first_failure:
      when: item.kind == 'test' && size(inputs.after.mended_tests) > 0 && size(inputs.after.broken_tests) == 0
      then: { origin: uncovered }
    # In other files too, if the change can have done nothing else.
    name_now_resolves:
      when: >-
        item.kind == 'finding' && size(vars.unmasked) > 0
        && (item.file in vars.unmasked || size(inputs.hunks) <= size(vars.unmasked))
      then: { origin: uncovered }
    next_stage:
      when: item.source in vars.cleared && item.file != '' && !(item.file in vars.edited)
      then: { origin: uncovered }
    caused:
      then: { origin: caused }

schema:
  vars:
    unmasked: list<string>
    cleared: list<string>
    next_errors: list<ClassedDiagnostic>
    worse: list<ClassedDiagnostic>
  outputs:
    gone: list<ClassedDiagnostic>!
    uncovered: list<ClassedDiagnostic>!
    caused: list<ClassedDiagnostic>!
    harm: list<Harm>!
    met: list<string>! # What the checks that stop at their first error have said so far.

vars:
  gone: >-
    ${{ cel.bind(left, inputs.after.all.countBy(d, d.fingerprint), inputs.before.errors.filter(d, !(d.fingerprint in left))) }}
  unmasked: [] # For each name that now resolves, its file.
  cleared: [] # The commands that ran whole, and whose earlier errors have all gone.
  next_errors: []
  worse: [] # Unreadable errors that have changed, and for the worse.
  edited: ${{ inputs.hunks.map(hunk, hunk.file).distinct() }}

conditions:
  got_further: >-
    size(inputs.after.hiding) < size(inputs.before.hiding) || inputs.after.unchecked < inputs.before.?unchecked.orValue(0)

templates:
  was_written:
    params: [d]
    text: >-
      ${{ inputs.hunks.exists(hunk,
            hunk.file == d.file && (hunk.line == 0 || (hunk.line <= d.line && d.line <= hunk.end_line))) }}
  ran_whole: { params: [source], text: "${{ inputs.after.jobs.exists(job, job.source == source && job.?tool == '') }}" }
  # The errors that are the only one of a check which may stop at its first: a command that ran whole, or a parser.
  lone:
    params: [measurement]
    text: >-
      ${{ measurement.errors.groupBy(d, d.source).values().map(errors, size(errors) == 1, errors[0]).filter(d,
          !(d.kind in ['finding', 'test']) || templates.ran_whole(d.source)) }}
  # Without what differs from one run to the next.
  steady:
    params: [d]
    text: >-
      ${{ d.message.replaceMatches(r'(?i)[\d.]+ ?(ms|s|secs?|seconds)\b|\d+:\d\d:\d\d\S*|0x[0-9a-f]+|\S*/tmp/\S+|\bpid\W+\d+', '') }}
  words: { params: [d], text: "${{ hash([d.source, d.file, d.line, d.code, templates.steady(d)]) }}" }

  # ── What an unreadable error says of the change ──
  # Each `file` and `line` that its output names. The line is 0 where there is none.
  named:
    params: [d]
    text: >-
      ${{ d.message.split('\n').slice(1).join('\n').findAll(r'[\w./-]+\.[A-Za-z]\w*(?:(?::|\(|"?,? line )\d+)?').map(place,
          {'file': place.findAll(r'^(?:\./)?([\w./-]+)')[0], 'line': int(place.findAll(r'[:( ](\d+)$')[?0].orValue('0'))}) }}
  # A line that the change wrote, or else the file that the output ends on, if the change was the first to bring that up.
  blamed:
    params: [d, was]
    text: >-
      ${{ cel.bind(old, templates.named(was), cel.bind(now, templates.named(d),
          now.filter(place, place.line > 0 && !(place in old) && templates.was_written(place))
          + now.slice(-1).filter(place,
              place.line == 0 && place.file in vars.edited && !old.exists(one, one.file == place.file)))) }}
  broke_down: { params: [d, was], text: "${{ has(d.interrupted) && !has(was.interrupted) }}" }
  still_says:
    params: [d, was]
    text: >-
      ${{ cel.bind(old, templates.steady(was).split('\n').slice(1), cel.bind(now, templates.steady(d).split('\n'),
          size(old) > 0 && old.all(line, line in now))) }}
  worse: >-
    ${{ templates.lone(inputs.after).map(d, d.kind == 'unreadable', templates.lone(inputs.before).map(was,
        was.source == d.source && was.kind == d.kind && templates.words(was) != templates.words(d)
          && (size(templates.blamed(d, was)) > 0 || templates.broke_down(d, was)),
        merge(d, templates.blamed(d, was)[?0].orValue({})))).flatten() }}

  # ── Whether a check that stops at its first error has moved on ──
  met: ${{ distinct(inputs.before.?met.orValue([]) + templates.lone(inputs.before).map(d, templates.words(d))) }}
  is_further:
    params: [d, was]
    text: >-
      ${{ d.source == was.source && (d.kind == was.kind || d.kind in ['finding', 'test'])
      && (d.file != was.file || d.line == 0 || d.line > was.line + inputs.growth) && (d.line == 0 || !templates.was_written(d))
      && !(d.kind == 'unreadable' && (templates.still_says(d, was) || templates.worse.exists(one, one.source == d.source))) }}
  # Another error can take the very place of one whose line was deleted.
  was_deleted:
    params: [d]
    text: ${{ inputs.hunks.exists(hunk, hunk.file == d.file && hunk.line == d.line && hunk.end_line < hunk.line) }}
  next_errors: >-
    ${{ templates.lone(inputs.after).filter(d, templates.lone(inputs.before).exists(was,
          templates.is_further(d, was) && (templates.was_deleted(was) || !(templates.words(d) in templates.met)))) }}
  passed_by: ${{ templates.lone(inputs.before).filter(was, vars.next_errors.exists(d, d.source == was.source)) }}

  # ── The harm, in words ──
  caused: ${{ steps.classify.filter(d, d.origin == 'caused') }}
  # A test that broke is named once, as a test.
  caused_errors: ${{ templates.caused.filter(d, d.kind != 'test' || size(inputs.after.broken_tests) == 0) }}
  headline:
    params: [d]
    text: "${{ if d.file != '' }}${{ d.file }}:${{ d.line }}: ${{ end }}${{ d.code }} ${{ d.message.split('\\n')[0] }}"
  error_harm:
    params: [d]
    value: { file: "${{ d.file }}", line: "${{ d.line }}", text: "${{ templates.headline(d).trim().truncate(160) }}" }
  test_harm:
    params: [test, what]
    value: { file: "${{ test.file }}", line: 0, text: "the test ${{ test.name }} ${{ what }}" }

start: find_openings
states:
  find_openings:
    set:
      unmasked: >-
        ${{ vars.gone.map(d, glob(d.code, policy.masking_codes) || d.message.matches(policy.masking_messages), d.file) }}
      cleared: >-
        ${{ cel.bind(gone, vars.gone.countBy(d, d.source), cel.bind(had, inputs.before.errors.countBy(d, d.source),
            gone.filter(source, gone[source] == had[source] && templates.ran_whole(source)))) }}
      worse: ${{ templates.worse }}
    next: find_next_errors

  find_next_errors:
    if: size(inputs.hunks) > 0
    set:
      next_errors: ${{ templates.next_errors }}
    next: classify

  classify:
    table: origins
    each: ${{ distinct(inputs.after.new + vars.next_errors + vars.worse) }}
    next: accounted

  accounted:
    outcome: accounted
    outputs:
      gone: ${{ distinct(vars.gone + templates.passed_by) }}
      uncovered: ${{ steps.classify.filter(d, d.origin == 'uncovered') }}
      caused: ${{ templates.caused }}
      harm: >-
        ${{ inputs.after.broken_tests.map(test, templates.test_harm(test, 'to fail'))
            + inputs.after.lost_tests.map(test, templates.test_harm(test, 'not to run'))
            + (templates.caused_errors + inputs.after.introduced_environment).map(d, templates.error_harm(d)) }}
      met: ${{ templates.met }}
