# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: inherit-verification
format: 1
internal: true
description: Chooses the commands that verify a fix. What a feature says in words is set aside, and never run.

inputs:
  statements: { type: list<Statement>, required: true, description: "The feature's `verification`, from harness.find." }
  project: { type: list<Statement>, default: [], description: The same for the whole project. }
  verify: { type: string, default: "", description: A command in place of the test command. }
  test_pattern: { type: string, default: "", description: A filter for the test runner. }
  whole_project: { type: boolean, default: false, description: "The bug has no feature, so all that the project checks is wanted." }

policy:
  # Words that make text a sentence. Those in quotes, in a comment or after an option do not count.
  sentence_words: >-
    the an that this it is are was be has have should must can will does sure and or not no to of on with without
    when after before still again manually correctly cleanly works returns shows errors
  # Words that report how a check went, or that there is none.
  result_words: >-
    success successful successfully succeeds succeeded pass passes passed passing fails failed failing ok green
    compiles builds verified skipped pending manual none n/a tbd todo
  # Programs that are everyday verbs too. An entry that starts with one is a command only if it has an option or a path.
  everyday_words: >-
    test open find look see view compare edit read write install import link sort split join cut paste print set
    reset clear export time watch wait mail users
  # Programs that a `custom` entry never runs, since a sentence that was taken for one would do harm.
  harmful_words: >-
    kill reboot shutdown halt login
  # The package.json scripts to run, besides the tests, when neither the feature nor the harness's config has a command.
  fallback_scripts: [build, lint, typecheck]
  # The tools that are shown under Typecheck when they are found in the project. The others are shown under Lint.
  type_checkers: [tsc, vue-tsc, svelte-check, mypy, pyright, basedpyright, ty]

types:
  SortedStatement:
    type: Statement
    properties: { kind: command | words | missing }

schema:
  vars: { commands: list<SortedStatement>, filtered_tests: string?, absent: list<string> }
  outputs: { type: Verification, properties: { reason: string } }

vars:
  commands: []
  filtered_tests: null # The test command, when there is a --test-pattern.
  absent: [] # The checks that were found in the project, and whose tool is not installed.

tables:
  statements:
    # Where `verificationCommands` exists, it holds the real ones.
    superseded:
      when: item.field == 'verification' && item.has_rival
      then: { kind: words }
    outside_the_slots:
      when: "!(item.slot in templates.slots) && item.slot != 'custom'"
      then: { kind: words }
    shell_construct:
      when: item.slot != 'custom' && item.text.matches('(?s)^(for|if|while) .*[;\\n] *(do|then)\\s')
      then: { kind: command }
    past_result:
      when: templates.has_word(item.text, policy.result_words) || item.text.matches('[✅❌✓✔✗]')
      then: { kind: words }
    sentence:
      when: templates.has_word(item.text, policy.sentence_words) || conditions.written_like_prose
      then: { kind: words }
    everyday_verb:
      when: item.program in policy.everyday_words.split(' ') && !item.text.matches('\\s-|/|\\w\\.\\w|=')
      then: { kind: words }
    harmful_verb:
      when: item.slot == 'custom' && item.program in policy.harmful_words.split(' ')
      then: { kind: words }
    real_program:
      when: item.installed
      then: { kind: command }
    no_program:
      when: item.slot == 'custom' || !item.program.matches('^[a-z_./~$]')
      then: { kind: words }
    # The build may make it.
    project_path:
      when: item.program.matches('[/$]')
      then: { kind: command }
    not_installed:
      then: { kind: missing }

conditions:
  # An acceptance command comes on top of the others, and does not stand in for them.
  has_commands: vars.commands.exists(s, s.slot != 'acceptance')
  # It ends in a full stop, has an aside in brackets, or has a word in another script that is no path.
  written_like_prose: >-
    templates.bare(item.text).matches('[a-zA-Z][.!?]$|\\w \\(')
    || templates.bare(item.text).split(' ').exists(word, word.matches('[^ -~]') && !word.matches('[/.]\\w'))

templates:
  slots: { value: [build, tests, lint, typecheck, acceptance] }
  # Without what a command may say freely: quotations, comments, what it echoes, and the value of an option.
  bare:
    params: [text]
    text: >-
      ${{ text.replaceMatches('(?<=^|[\\s=])("[^"]*"|\'[^\']*\')|\\s#.*|\\becho\\s[^;&|]*', '_')
          .replaceMatches('\\s--?\\w\\S*(\\s+[^\\s-]\\S*)?', '').replaceMatches('\\s+', ' ') }}
  words_of:
    params: [text]
    text: ${{ templates.bare(text).lowerAscii().replaceMatches('[,:!]+( |$)', ' ').split(' ') }}
  has_word:
    params: [text, words]
    text: ${{ templates.words_of(text).exists(word, word in words.split(' ')) }}
  to_sort:
    params: [statements]
    text: >-
      ${{ cel.bind(has_rival, statements.exists(s, s.field == 'verificationCommands'),
          statements.map(s, merge(s, {'has_rival': has_rival}))) }}
  commands_in:
    params: [sorted]
    text: ${{ sorted.filter(s, s.kind != 'words' && !(s.slot == 'tests' && inputs.verify != '')) }}
  acceptance: ${{ vars.commands.filter(s, s.slot == 'acceptance') }}
  # The config's, but for an acceptance command where the feature has its own.
  of_project: >-
    ${{ templates.commands_in(steps.sort_project).filter(s, s.slot != 'acceptance' || size(templates.acceptance) == 0) }}
  # A job that needs another's output, or a list of files, cannot be said as one command.
  found_jobs: >-
    ${{ steps.discover.outputs.?plan.?jobs.orValue([])
        .filter(job, job.role == 'check' && !job.writes && size(job.needs) == 0 && !has(job.launch.files))
        .filter(job, size(templates.in_slot(templates.slot_of(job))) == 0) }}
  found_checks:
    params: [are_installed]
    text: >-
      ${{ templates.found_jobs.indices().map(i, steps.find_programs[i].installed == are_installed, templates.found_jobs[i])
          .map(job, {'slot': templates.slot_of(job), 'text': templates.from_root(job)}) }}
  slot_of: { params: [job], text: "${{ if job.tool in policy.type_checkers }}typecheck${{ else }}lint${{ end }}" }
  from_root:
    params: [job]
    text: |-
      ${{ if job.folder in ['', '.'] }}
      ${{ job.command }}
      ${{ else }}
      (cd ${{ shellWord(job.folder) }} && ${{ job.command }})
      ${{ end }}
  missing: ${{ vars.commands.filter(s, s.?kind == 'missing') }}
  in_slot: { params: [slot], text: "${{ vars.commands.map(s, s.slot == slot, s.text) }}" }
  joined:
    params: [slot]
    text: "${{ size(templates.in_slot(slot)) == 0 ? null : templates.in_slot(slot).join(' && ') }}"
  tests: "${{ inputs.verify != '' ? inputs.verify : templates.joined('tests') }}"
  not_checked: >-
    ${{ steps.sort_own.filter(s, s.kind == 'words' && !vars.commands.exists(command, command.text == s.text))
        .map(s, templates.with_slot(s)).distinct() }}
  with_slot:
    params: [s]
    text: "${{ if !(s.slot in ['', 'custom', 'notChecked']) }}${{ s.slot }}: ${{ end }}${{ s.text }}"
  nobody_has: ${{ if inputs.whole_project }}The project has no${{ else }}Neither the feature nor the project has a${{ end }}
  how_to_install:
    params: [s]
    text: |-
      The ${{ s.slot }} command, `${{ s.text }}`, needs "${{ s.program }}", which is not installed.
      Install it, or correct `${{ s.field }}` under .claude-harness/${{ if s.slot == 'tests' }}, or give --verify${{ end }}.

start: sort_own
states:
  # The commands come from the first that has any: the feature, the harness's config, the project itself.
  sort_own:
    table: statements
    each: ${{ templates.to_sort(inputs.statements) }}
    set:
      commands: ${{ templates.commands_in(result) }}
    next:
      has_commands:
        when: conditions.has_commands || (inputs.verify != '' && !inputs.whole_project)
        to: project_acceptance
      has_none: { to: sort_project }

  project_acceptance:
    if: size(templates.acceptance) == 0
    table: statements
    each: ${{ templates.to_sort(inputs.project).filter(s, s.slot == 'acceptance') }}
    append:
      commands: ${{ templates.commands_in(result) }}
    next: filter_tests

  sort_project:
    table: statements
    each: ${{ templates.to_sort(inputs.project) }}
    set:
      commands: ${{ templates.acceptance + templates.of_project }}
    next:
      has_commands: { when: conditions.has_commands, to: filter_tests }
      has_none: { to: find_scripts }

  find_scripts:
    do: check.detect
    set:
      commands: >-
        ${{ templates.acceptance + policy.fallback_scripts.filter(name, name in result.script_commands)
            .map(name, {'slot': name, 'text': result.script_commands[name]}) }}
    next: find_checks

  # The config's checks go by their names. Tools fill the slots that no script has.
  find_checks:
    if: inputs.whole_project
    steps:
      - { name: discover, call: choose-checks, with: { discover: true } }
      - name: find_programs
        do: harness.installed
        each: ${{ templates.found_jobs }}
        with: { command: "${{ item.command }}", folder: "${{ item.folder }}" }
    set:
      absent: ${{ templates.found_checks(false).map(s, templates.with_slot(s) + ' (not installed)') }}
    append:
      commands: >-
        ${{ templates.found_checks(true)
            + steps.find_scripts.commands.map(name, name != 'test', {'slot': 'custom', 'text': name}) }}
    next: find_tests

  find_tests:
    do: test.command
    next:
      found:
        when: result.command != null
        append:
          commands: { slot: tests, text: "${{ result.command }}" }
        to: filter_tests
      only_scripts: { when: size(vars.commands) > 0 || inputs.verify != '', to: filter_tests }
      nothing: { to: no_command }

  filter_tests:
    do: test.command
    with:
      command: ${{ templates.tests }}
      pattern: ${{ inputs.test_pattern }}
    next:
      program_missing: { when: size(templates.missing) > 0, to: not_installed }
      no_pattern: { when: inputs.test_pattern == '', to: chosen }
      nothing_to_filter: { when: result.command == null, to: no_command }
      filtered:
        when: result.narrowed
        set:
          filtered_tests: ${{ result.command }}
        to: chosen
      takes_no_filter:
        set:
          filtered_tests: ${{ result.command }}
        say: "`${{ result.command }}` cannot be given --test-pattern, so all of it will run."
        to: chosen

  chosen:
    outcome: chosen
    outputs:
      commands:
        build: ${{ templates.joined('build') }}
        tests: ${{ vars.filtered_tests.orValue(templates.tests) }}
        lint: ${{ templates.joined('lint') }}
        typecheck: ${{ templates.joined('typecheck') }}
        acceptance: ${{ templates.joined('acceptance') }}
        custom: ${{ templates.in_slot('custom') }}
      # What `commands.tests` is made of.
      test_selection:
        command: ${{ templates.tests }}
        pattern: ${{ inputs.test_pattern }}
      not_checked: ${{ templates.not_checked + vars.absent }}

  no_command:
    outcome: unusable
    exit: 1
    outputs:
      reason: |-
        ${{ if inputs.test_pattern == '' }}
        ${{ templates.nobody_has }} command that could verify the fix.
        ${{ else }}
        ${{ templates.nobody_has }} test command to filter.
        ${{ end }}
        Give one, as in --verify 'npm test'.

  not_installed:
    outcome: unusable
    exit: 1
    outputs:
      reason: ${{ templates.how_to_install(templates.missing[0]) }}

invariants:
  prose-is-never-a-command: { before: chosen, assert: "vars.commands.all(s, s.?kind.orValue('command') == 'command')" }
