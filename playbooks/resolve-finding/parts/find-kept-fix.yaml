# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: find-kept-fix
format: 1
internal: true
description: Finds the fix that an aborted run of resolve-finding left in the work tree, as it stands now. It changes nothing.

inputs:
  key: { type: string, required: true, description: Where that run stored its note. }
  path: { type: string, required: true, description: The file that the finding is about. }
  review_files: { type: list<string>, required: true, description: Globs of files that are no part of any fix. }
  resolutions_folder: { type: string, required: true, description: Where other runs write their records. }
  forbid: { type: list<ForbiddenLine>, default: [], description: What no added line may match. }
  edit_own_test: { type: boolean, default: false, description: Whether the tests in `path` may be changed. }

policy:
  # Whether an adjustment by hand may change or delete lines of the tests that were there before the fix.
  allow_test_edits: false
  # The files that this is about.
  test_files: ["**/{test,tests,__tests__}/**", "**/*.{test,spec}.*", "**/{test_*,*_test}.{py,go}"]

vars:
  note: {} # The fix as that run left it.
  files: [] # Its files now.
  fault: "" # What is wrong with the adjustment.

schema:
  vars: { note: FindingFix, files: list<string> }
  outputs: { fix: FindingFix, fault: string }

templates:
  # ── Which of the changes since then are the fix ──
  own_files: ${{ vars.note.files + [inputs.path] }}
  new_records: >-
    ${{ steps.diff.files.map(f, f.status == 'added' && glob(f.path, inputs.resolutions_folder + '/*.json'), f.path) }}
  other_fixes: ${{ flatten(steps.read_records.map(record, record.data.?files_changed.orValue([]))) }}
  not_the_fix: ${{ (vars.note.made_by_tests + templates.other_fixes).filter(path, !(path in templates.own_files)) }}
  adjusted: ${{ steps.diff_since_tests.paths.filter(path, path in vars.files + vars.note.files) }}

  # ── What an adjustment by hand must not do ──
  added_lines: ${{ steps.read_patch.patch.findAll(r'(?m)^\+(?!\+\+ )(.*)') }}
  forbidden_lines: >-
    ${{ flatten(inputs.forbid.map(rule, templates.added_lines.map(line, line.matches(rule.pattern),
    'It adds a forbidden line (' + truncate(trim(line), 200) + '). ' + rule.reason))) }}
  cut_tests:
    params: [diff]
    text: ${{ diff.files.map(f, f.removed > 0 && glob(f.path, policy.test_files) && !(inputs.edit_own_test && f.path == inputs.path), f.path) }}
  # Lines that the fix itself brought may go again, and what the agent removed has been inspected.
  weakened_tests: >-
    ${{ templates.cut_tests(steps.diff_since_tests).filter(path, path in vars.files && path in templates.cut_tests(steps.diff)) }}

start: read_note
states:
  read_note:
    do: store.get
    with:
      key: ${{ inputs.key }}
    next:
      first_run: { when: result.value == null, to: none }
      aborted_before:
        set:
          note: ${{ result.value }}
        to: diff

  diff:
    do: git.diff
    with:
      since: ${{ vars.note.before }}
    on_error: snapshot_gone
    next:
      fix_was_undone:
        when: "!result.paths.exists(path, path in templates.own_files)"
        say: The fix of run ${{ vars.note.run }} has been undone. Starting afresh.
        to: none
      fix_is_there: { to: read_records }

  # Other findings may have been resolved in this work tree meanwhile.
  read_records:
    each: ${{ templates.new_records }}
    do: file.read
    with:
      path: ${{ item }}
      format: json
    set:
      files: ${{ steps.diff.paths.filter(path, !glob(path, inputs.review_files) && !(path in templates.not_the_fix)) }}
    next: diff_since_tests

  diff_since_tests:
    do: git.diff
    with:
      since: ${{ vars.note.tested }}
    on_error: snapshot_gone
    next: read_patch

  read_patch:
    do: git.patch
    with:
      since: ${{ vars.note.before }}
      paths: ${{ vars.files }}
    next:
      forbidden_line:
        when: size(templates.forbidden_lines) > 0
        set:
          fault: ${{ templates.forbidden_lines.slice(0, 3).join('\n') }}
        to: rejected
      edited_test:
        when: "!policy.allow_test_edits && size(templates.weakened_tests) > 0"
        set:
          fault: >-
            It changes or removes existing tests, in ${{ templates.weakened_tests.join(', ') }}.
            If they were wrong, add --set find-kept-fix.allow_test_edits=true.
        to: rejected
      sound: { to: kept }

  snapshot_gone:
    say: The fix of run ${{ vars.note.run }} cannot be taken up, so this run starts afresh. ${{ error.message }}
    next: none

  none: { outcome: none }

  kept:
    outcome: kept
    outputs:
      fix: "${{ merge(vars.note, {'files': vars.files, 'adjusted': distinct(vars.note.adjusted + templates.adjusted)}) }}"

  rejected:
    outcome: rejected
    exit: 1
    outputs:
      fault: ${{ vars.fault }}
