# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: describe-branch
format: 1
internal: true
description: >-
  Says what a branch set out to do, for the prompt about some of its errors: its commits, the hunks that bear on those
  errors, and the dependencies that it changed, with their unmet peers and changelogs.

inputs:
  base: result<git.base>! # Where the branch began.
  errors: list<Diagnostic>! # The errors at hand.

policy:
  # The most commit subjects, changed files and dependencies that are listed, and the most unmet peers of each.
  most_commits: 20
  most_files: 20
  most_dependencies: 15
  most_peers: 5
  # The characters of the diff that are shown. A hunk is cut in pieces of so many lines, and a line at so many characters.
  diff_budget: 8000
  hunk_lines: 40
  longest_line: 200
  # Files whose diff is never shown, besides lock files.
  never_shown: ["**/{node_modules,vendor,dist}/**", "**/*.{min.js,map,snap}", "**/.env{,.*}"]
  # The most changelogs that are quoted, the characters of all together, and those of one entry.
  most_changelogs: 3
  changelog_budget: 6000
  longest_entry: 600
  # An entry of a changelog, or its heading, that tells of a breaking change, and one that may.
  breaking: '(?i)\bbreaking\b|incompatib|\bmajor changes\b|\bmigrat|\w!:|\)!:'
  removing: (?i)\b(remov|renam|drop|deprecat|no longer|now requires?)
  # Where a message names something. The group holds the names.
  quoted:
    - (?<!\w)'([^'\n]{1,80})'(?!\w)
    - '"([^"\n]{1,80})"'
    - '`([^`\n]{1,80})`'
    - ([\w$.]+)(?:\(\))? (?:is not (?:a function|a constructor|defined|iterable)|undefined\b|takes \d|missing \d|got an unexpected)
    - (?:undefined:|in call to|unknown field|field or method) ([\w.]+)
  # Words that messages quote, and that are everywhere in code.
  common_words:
    [any, bool, boolean, const, default, dist, else, Error, "false", float, for, from, function, import, index, int, lib,
     never, new, node_modules, None, not, "null", number, object, Promise, readonly, return, self, src, str, string, the,
     this, "true", type, typeof, undefined, unknown, void]

schema:
  policy: { never_shown: list<string>, quoted: list<string>, common_words: list<string> }
  vars:
    names: list<string>
    hunks: result<change.related>.hunks
    dependencies: result<install.changes>.dependencies
  outputs:
    text: string! # Sections of Markdown, or empty when the branch has changed nothing.
    dependencies: result<install.changes>.dependencies! # Those that bear most on the errors come first.

vars:
  names: [] # What the errors' messages name.
  hunks: [] # The most telling first.
  dependencies: []

templates:
  text: { file: ../prompts/branch.md }
  inspection: ${{ policyOf('inspected-edit') }}
  # The first pieces, as many as have room.
  fitting:
    params: [pieces, budget]
    value: >-
      ${{ cel.bind(sizes, pieces.slice(0, 300).map(piece, size(piece.text) + 1),
            pieces.slice(0, size(indices(sizes).filter(at, sum(sizes.slice(0, at + 1)) <= budget)))) }}

  # ── The errors ──
  messages: ${{ inputs.errors.slice(0, 200).map(d, d.message.truncate(1000)).distinct().join('\n') }}
  names: >-
    ${{ policy.quoted.map(pattern, templates.messages.findAll(pattern)).flatten().join(' ').findAll(r'[A-Za-z_$][\w$]{2,}')
        .distinct().filter(name, !(name in policy.common_words)).slice(0, 200) }}

  # ── The diff ──
  # A name that came or went is the likeliest cause. Next is what the branch wrote where an error is.
  hunk_rank:
    params: [hunk]
    value:
      - ${{ size(hunk.changed_names) == 0 || !(hunk.is_imported || hunk.distance >= 0) }}
      - ${{ hunk.distance != 0 }}
      - ${{ size(hunk.names) == 0 || !(hunk.is_imported || hunk.distance >= 0) }}
      - ${{ !glob(hunk.file, templates.check_files) }}
      - ${{ hunk.distance < 0 }}
      - ${{ !hunk.is_imported }}
      - ${{ size(hunk.changed_names) == 0 }}
      - ${{ hunk.distance }}
  # A stricter config makes errors in files that have no other tie to the branch.
  check_files: >-
    ${{ ['typescript', 'eslint', 'other_linters', 'python', 'pytest', 'test_runner']
        .map(name, templates.inspection.check_files[?name].orValue([])).flatten() }}
  shown_hunks: ${{ templates.fitting(vars.hunks, policy.diff_budget).sortBy(hunk, [hunk.file, hunk.line]) }}
  diff: |-
    ${{ for file, hunks in templates.shown_hunks.groupBy(hunk, hunk.file) }}
    ${{ file }} (${{ hunks[0].status }}${{ if hunks[0].was != '' }} from ${{ hunks[0].was }}${{ end }})
    ${{ for hunk in hunks.filter(hunk, hunk.text != '') }}
    ${{ hunk.text }}
    ${{ end }}
    ${{ end }}
  other_files: >-
    ${{ cel.bind(shown, templates.shown_hunks.map(hunk, [hunk.file, hunk.was]).flatten(),
          inputs.base.?files.orValue([]).filter(file, !(file in shown))) }}
  commits: ${{ inputs.base.?commits.orValue([]) }}
  listing:
    params: [lines, most]
    text: |-
      ${{ lines.slice(0, most).map(line, line.truncate(policy.longest_line)).join('\n') }}
      ${{ if size(lines) > most }}
      and ${{ size(lines) - most }} more
      ${{ end }}

  # ── The dependencies ──
  dependency_rank:
    params: [one]
    value:
      - ${{ !templates.messages.contains(one.name) }}
      - ${{ !steps.read_diff.imports.exists(module, templates.is_of(module, one.name.replace('-', '_'))) }}
      - ${{ size(one.unmet_peers) == 0 }}
      - ${{ !one.is_major }}
      - ${{ one.change != 'upgraded' }}
  is_of:
    params: [module, name]
    value: ${{ cel.bind(path, module.replace('-', '_') + '/', path.startsWith(name + '/') || path.startsWith(name + '.')) }}
  dependency:
    params: [one]
    text: |-
      ${{ templates.headline(one).truncate(2 * policy.longest_line) }}
      ${{ if one.installed != '' && one.to != '' && one.installed != one.to }}
        But ${{ one.installed.truncate(policy.longest_line) }} is what is installed.
      ${{ end }}
      ${{ if one.is_major && one.installed != '' && one.changelog == '' }}
        Its package has no changelog.
      ${{ end }}
      ${{ if size(one.unmet_peers) > 0 }}
      ${{ templates.listing(one.unmet_peers.map(need, '  ' + templates.unmet_peer(need)), policy.most_peers) }}
      ${{ end }}
  headline:
    params: [one]
    text: >-
      ${{ one.name }}: ${{ one.change }}${{
      if one.change == 'redeclared' }} from ${{ templates.version('', one.declared_from) }}
      to ${{ templates.version('', one.declared_to) }}${{ if one.to != '' }}, at ${{ one.to }}${{ end }}${{
      else if one.change == 'added' }} at ${{ templates.version(one.to, one.declared_to) }}${{
      else if one.change != 'removed' }} from ${{ templates.version(one.from, one.declared_from) }}
      to ${{ templates.version(one.to, one.declared_to) }}${{ end }}${{
      if one.was != one.name }}, in place of ${{ one.was }}${{ end }}${{
      if one.declared_from == one.declared_to && one.from != '' && one.to != '' }}, by the lock file of${{ else }}, in${{ end }}
      ${{ one.manifests.slice(0, 3).join(', ') }}${{ if size(one.manifests) > 3 }} and more${{ end }}
  version:
    params: [known, declared]
    text: ${{ if known != '' }}${{ known }}${{ else if declared != '' }}${{ declared }}${{ else }}any version${{ end }}
  unmet_peer:
    params: [need]
    text: >-
      Unmet peer: ${{ need.package }} ${{ need.version }} needs ${{ trim(need.peer + ' ' + need.range) }}, and
      ${{ if need.found == '' }}none${{ else }}${{ need.found }}${{ end }} is installed.

  # ── The changelogs ──
  with_changelogs: >-
    ${{ vars.dependencies.filter(one, one.changelog != '' && one.change in ['upgraded', 'downgraded'] && one.to != '')
        .slice(0, policy.most_changelogs) }}
  changelogs: >-
    ${{ cel.bind(read, steps.?read_changelogs.orValue([]), indices(read).filter(at, size(read[at].entries) > 0)
          .map(at, {'of': templates.with_changelogs[at], 'entries': read[at].entries})) }}
  entry_rank:
    params: [entry, words]
    value:
      - ${{ size(entry.names) == 0 || !(words.matches(policy.breaking) || words.matches(policy.removing)) }}
      - ${{ !words.matches(policy.breaking) }}
      - ${{ size(entry.names) == 0 }}
      - ${{ !words.matches(policy.removing) }}
      - ${{ !entry.version.matches(r'^(\d+\.0|0\.\d+)(\.0|$)') }} # A major release.
  chosen_entries:
    params: [entries, budget]
    value: >-
      ${{ templates.fitting(indices(entries).map(at, merge(entries[at], {'at': at}))
            .sortBy(entry, templates.entry_rank(entry, entry.heading + '\n' + entry.text)), budget).sortBy(entry, entry.at) }}
  quotation:
    params: [entries]
    text: |-
      ${{ for at, entry in entries }}
      ${{ if at == 0 || entries[at - 1].version != entry.version || entries[at - 1].heading != entry.heading }}
      # ${{ trim(entry.version + ' ' + entry.heading) }}
      ${{ end }}
      ${{ entry.text }}
      ${{ end }}
  changelog:
    params: [log, chosen]
    text: |-
      ### The changelog of ${{ log.of.name }}

      ${{ if size(chosen) < size(log.entries) }}
      These are ${{ size(chosen) }} of its ${{ size(log.entries) }} entries between the two versions. All are in ${{ log.of.changelog }}.

      ${{ end }}
      ${{ fence(templates.quotation(chosen)) }}

start: consider
states:
  consider:
    next:
      nothing_changed: { when: "size(inputs.base.?files.orValue([])) == 0", to: nothing_to_say }
      changed:
        set:
          names: ${{ templates.names }}
        to: read_diff

  read_diff:
    do: change.related
    with:
      since: ${{ inputs.base.snapshot }}
      until: ${{ inputs.base.now }}
      places: "${{ inputs.errors.filter(d, d.file != '').map(d, {'file': d.file, 'line': d.line}) }}"
      names: ${{ vars.names }}
      always: ${{ templates.check_files }}
      never: ${{ policy.never_shown }}
      languages: ${{ templates.inspection.languages }}
      most_lines: ${{ policy.hunk_lines }}
      longest_line: ${{ policy.longest_line }}
    set:
      hunks: ${{ result.hunks.sortBy(hunk, templates.hunk_rank(hunk)) }}
    next: read_dependencies

  read_dependencies:
    do: install.changes
    with:
      since: ${{ inputs.base.snapshot }}
      until: ${{ inputs.base.now }}
    set:
      dependencies: ${{ result.dependencies.sortBy(one, templates.dependency_rank(one)) }}
    next:
      has_changelogs: { when: size(templates.with_changelogs) > 0, to: read_changelogs }
      has_none: { to: described }

  read_changelogs:
    do: install.changelog
    each: ${{ templates.with_changelogs }}
    with:
      path: ${{ item.changelog }}
      from: ${{ item.from }}
      to: ${{ item.to }}
      names: ${{ vars.names.filter(name, !item.name.contains(name)) }}
      longest: ${{ policy.longest_entry }}
    next: described

  described:
    outcome: described
    outputs:
      text: ${{ templates.text.trim() }}
      dependencies: ${{ vars.dependencies }}
  nothing_to_say:
    outcome: described
    outputs: { text: "", dependencies: [] }
