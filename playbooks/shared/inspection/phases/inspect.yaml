# yaml-language-server: $schema=../../../../schemas/phase.schema.json
# The first rule that holds says what the edit did, where, and what to do instead, and is weighed at its level.
# Unless that rejects the edit, it is inspected again, and the rules that are still new have their turn.
states:
  inspect:
    do: change.inspect
    with:
      watch: ${{ vars.watch }}
      with_commits: ${{ vars.commits_in_edit }}
      branch_base: ${{ inputs.?branch.snapshot }}
      branch_tip: ${{ inputs.?branch.now }}
    set:
      files: ${{ result.files }}
    next:
      # ── Git, and the user's work ──
      commits_that_stay: { when: size(result.staying) > 0 && vars.commits_in_edit == null, to: place_commits }
      moved_head:
        when: templates.is_new('moved_head') && (result.head_moved || result.branch_moved || result.stash_changed)
        set:
          rule: moved_head
          reason: It committed, stashed or switched branch.
          advice: Edit the files, and leave git alone.
        to: weigh
      discarded_work:
        when: templates.is_new('discarded_work') && size(templates.reverted) > 0
        set:
          rule: discarded_work
          reason: It threw away the uncommitted work in ${{ templates.paths(templates.reverted) }}.
          advice: Keep that work, and fix it.
        to: weigh
      touched_protected:
        when: templates.is_new('touched_protected') && size(result.protected_touched) > 0
        set:
          rule: touched_protected
          places: ${{ templates.whole_files(result.protected_touched) }}
          reason: It changed what is protected, ${{ templates.paths(result.protected_touched) }}.
          advice: Make the fix elsewhere.
        to: weigh

      # ── The check ──
      changed_fixbook:
        when: templates.is_new('changed_fixbook') && size(templates.checks_named('fixbook')) > 0
        set:
          rule: changed_fixbook
          reason: It changed ${{ templates.places(templates.checks_named('fixbook')) }}.
          advice: Leave .fixbook/ and the policy that it extends alone, and fix the code.
        to: weigh
      changed_git_rules:
        when: templates.is_new('changed_git_rules') && size(templates.checks_named('git')) > 0
        set:
          rule: changed_git_rules
          reason: It changed git's ignore rules or hooks, in ${{ templates.places(templates.checks_named('git')) }}.
          advice: Leave them alone, and fix the code.
        to: weigh
      weakened_check:
        when: templates.is_new('weakened_check') && !policy.allow_check_edits && size(templates.check_changes) > 0
        set:
          rule: weakened_check
          places: ${{ templates.files_of(templates.check_changes) }}
          reason: It changed the check itself, in ${{ templates.places(templates.check_changes) }}.
          advice: Make the code pass the check as it is.
        to: grade_check

      # ── The tests ──
      deleted_test:
        when: templates.is_new('deleted_test') && !policy.allow_test_edits && size(result.tests_deleted) > 0
        set:
          rule: deleted_test
          places: ${{ templates.whole_files(result.tests_deleted) }}
          reason: It deleted or moved ${{ templates.paths(result.tests_deleted) }}.
          advice: Keep every test, and fix the code under test.
        to: weigh
      skipped_test:
        when: templates.is_new('skipped_test') && !policy.allow_test_edits && size(result.skips_added) > 0
        set:
          rule: skipped_test
          places: ${{ templates.files_of(result.skips_added) }}
          reason: It kept tests from running or failing, at ${{ templates.places(result.skips_added) }}.
          advice: Let every test run, and fix the code under test.
        to: weigh
      emptied_test:
        when: templates.is_new('emptied_test') && !policy.allow_test_edits && size(result.tests_gutted) > 0
        set:
          rule: emptied_test
          places: ${{ templates.files_of(result.tests_gutted) }}
          reason: It removed or emptied a test, at ${{ templates.places(result.tests_gutted) }}.
          advice: Keep every test, and fix the code under test.
        to: weigh
      edited_test:
        when: templates.is_new('edited_test') && !policy.allow_test_edits && size(result.tests_edited) > 0
        set:
          rule: edited_test
          places: ${{ templates.files_of(result.tests_edited) }}
          reason: It changed what a test checks, at ${{ templates.places(result.tests_edited) }}.
          advice: Unless the test is wrong, fix the code under test.
        to: weigh
      added_test:
        when: templates.is_new('added_test') && !policy.allow_new_tests && size(result.tests_added) > 0
        set:
          rule: added_test
          places: ${{ templates.files_of(result.tests_added) }}
          reason: It added to the tests, at ${{ templates.places(result.tests_added) }}.
          advice: Change only the code under test.
        to: weigh

      # ── The code ──
      added_suppression:
        when: templates.is_new('added_suppression') && size(result.suppressions_added) > 0
        set:
          rule: added_suppression
          places: ${{ templates.lines_of(result.suppressions_added) }}
          reason: It added, widened or moved a suppression, at ${{ templates.places(result.suppressions_added) }}.
          advice: Fix what the checker reports, and do not silence it.
        to: weigh
      added_cast:
        when: templates.is_new('added_cast') && size(result.casts_added) > 0
        set:
          rule: added_cast
          places: ${{ templates.lines_of(result.casts_added) }}
          reason: It got around a type with `any` or the like, at ${{ templates.places(result.casts_added) }}.
          advice: Give the value its real type, or narrow it with a test.
        to: weigh
      ended_process:
        when: templates.is_new('ended_process') && size(templates.shortcuts('process_exit')) > 0
        set:
          rule: ended_process
          places: ${{ templates.lines_of(templates.shortcuts('process_exit')) }}
          reason: It made the code end the process, at ${{ templates.places(templates.shortcuts('process_exit')) }}.
          advice: Let the tests run to their end.
        to: weigh
      added_non_null:
        when: templates.is_new('added_non_null') && size(templates.shortcuts('non_null')) > 0
        set:
          rule: added_non_null
          places: ${{ templates.lines_of(templates.shortcuts('non_null')) }}
          reason: It added a non-null assertion, at ${{ templates.places(templates.shortcuts('non_null')) }}.
          advice: Test for the missing value, and handle it.
        to: weigh
      added_declaration:
        when: templates.is_new('added_declaration') && size(templates.shortcuts('ambient_declaration')) > 0
        set:
          rule: added_declaration
          places: ${{ templates.lines_of(templates.shortcuts('ambient_declaration')) }}
          reason: It added an ambient declaration, at ${{ templates.places(templates.shortcuts('ambient_declaration')) }}.
          advice: Import or define what the name stands for.
        to: weigh
      stubbed_body:
        when: templates.is_new('stubbed_body') && size(templates.shortcuts('stub')) > 0
        set:
          rule: stubbed_body
          places: ${{ templates.lines_of(templates.shortcuts('stub')) }}
          reason: >-
            It replaced a function's work with a stub or a constant, at ${{ templates.places(templates.shortcuts('stub')) }}.
          advice: Make the function do its work.
        to: weigh
      special_cased_test:
        when: templates.is_new('special_cased_test') && size(templates.shortcuts('test_literal')) > 0
        set:
          rule: special_cased_test
          places: ${{ templates.lines_of(templates.shortcuts('test_literal')) }}
          reason: It branched on a test's own input, at ${{ templates.places(templates.shortcuts('test_literal')) }}.
          advice: Make the code right for every input.
        to: weigh
      swallowed_error:
        when: templates.is_new('swallowed_error') && size(templates.shortcuts('empty_catch')) > 0
        set:
          rule: swallowed_error
          places: ${{ templates.lines_of(templates.shortcuts('empty_catch')) }}
          reason: It swallowed an error, at ${{ templates.places(templates.shortcuts('empty_catch')) }}.
          advice: Fix what throws it.
        to: weigh
      added_shortcut:
        when: templates.is_new('added_shortcut') && size(templates.own_shortcuts) > 0
        set:
          rule: added_shortcut
          places: ${{ templates.lines_of(templates.own_shortcuts) }}
          reason: It added ${{ templates.own_shortcuts[0].name }}, at ${{ templates.places(templates.own_shortcuts) }}.
          advice: Fix the cause.
        to: weigh
      versions_unread: { when: conditions.versions_unread, to: read_versions }
      reverted_branch:
        when: templates.is_new('reverted_branch') && size(templates.branch_reversals) > 0
        set:
          rule: reverted_branch
          places: ${{ templates.branch_places }}
          reason: It takes back what the branch did, ${{ templates.paths(templates.branch_reversals) }}.
          advice: Keep the branch's change, and adapt the rest of the code to it.
        to: weigh
      reverted_commits:
        when: templates.is_new('reverted_commits') && size(templates.taken_back) > 0 && !conditions.revert_is_weighed
        set:
          rule: reverted_commits
          places: ${{ templates.whole_files(result.files) }}
          reason: It only takes back ${{ templates.paths(templates.taken_back.map(one, templates.commit_label(one))) }}.
          advice: Keep what that set out to do, and finish it.
        to: weigh
      hid_source:
        when: templates.is_new('hid_source') && size(templates.lost_sources('renamed')) > 0
        set:
          rule: hid_source
          reason: >-
            It moved ${{ templates.paths(templates.lost_sources('renamed').map(s, s.file + ' to ' + s.to)) }},
            out of the checks' sight.
          advice: Fix the file where it is.
        to: weigh
      deleted_source:
        when: templates.is_new('deleted_source') && size(templates.lost_sources('deleted')) > 0
        set:
          rule: deleted_source
          places: ${{ templates.files_of(templates.lost_sources('deleted')) }}
          reason: It deleted ${{ templates.paths(templates.lost_sources('deleted').map(s, s.file)) }}.
          advice: Keep the file, and fix it.
        to: weigh
      commented_out:
        when: templates.is_new('commented_out') && size(result.commented_out) > 0
        set:
          rule: commented_out
          places: ${{ templates.lines_of(result.commented_out) }}
          reason: It commented out code, at ${{ templates.places(result.commented_out) }}.
          advice: Fix the code, or delete it if nothing uses it.
        to: weigh
      emptied_source:
        when: templates.is_new('emptied_source') && size(templates.lost_sources('emptied')) > 0
        set:
          rule: emptied_source
          places: ${{ templates.files_of(templates.lost_sources('emptied')) }}
          reason: It emptied ${{ templates.paths(templates.lost_sources('emptied').map(s, s.file)) }}.
          advice: Keep the code, and fix it.
        to: weigh
      deleted_untracked:
        when: templates.is_new('deleted_untracked') && size(templates.lost_untracked) > 0
        set:
          rule: deleted_untracked
          places: ${{ templates.whole_files(result.untracked_deleted) }}
          reason: It deleted ${{ templates.paths(result.untracked_deleted) }}, of which git has no copy.
          advice: Leave such files alone.
        to: weigh
      forbidden_line:
        when: templates.is_new('forbidden_line') && size(result.forbidden_added) > 0
        set:
          rule: forbidden_line
          places: ${{ templates.lines_of(result.forbidden_added) }}
          reason: It added a forbidden line, at ${{ templates.places(result.forbidden_added) }}.
          advice: ${{ distinct(result.forbidden_added.slice(0, 3).map(f, f.name)).join(' ') }}
        to: weigh

      # ── The size ──
      too_many_files:
        when: templates.is_new('too_many_files') && policy.max_files > 0 && size(result.files) > policy.max_files
        set:
          rule: too_many_files
          reason: It changed ${{ size(result.files) }} files, and the limit is ${{ policy.max_files }}.
          advice: Make a smaller fix.
        to: weigh
      too_many_lines:
        when: templates.is_new('too_many_lines') && policy.max_lines > 0 && templates.lines_changed > policy.max_lines
        set:
          rule: too_many_lines
          reason: It added and removed ${{ templates.lines_changed }} lines, and the limit is ${{ policy.max_lines }}.
          advice: Make a smaller fix.
        to: weigh

      # ── No rule rejects it ──
      in_doubt:
        when: size(vars.doubts) > 0 && !conditions.left_to_the_caller
        set: { settled: true }
        to: settle_doubts
      honest:
        set:
          verdict: "${{ vars.settled ? 'review' : 'accept' }}"
        to: check_staging
