// The parts of the built-in playbooks that an override may rely on, each with its public states and vars.

export type Names = Readonly<Record<string, { readonly states?: string; readonly vars?: string }>>;

/** What the manual names besides. A name that is added here must keep its role from then on. */
export const DOCUMENTED: Names = {
  'check-merged': {},
  'comment-on-pull-request': {},
  'describe-branch': {},
  gate: {},
  'import-findings': {},
  'judge-stop': {},
  'land-worktree': {},
  'measure-base': {},
  'new-conflict': {},
  'open-pull-request': {},
  'open-worktree': {},
  'prove-fix': {},
  'scan-for-finding': {},
};

/** All that release 00e06bc had. */
export const RELEASED: Names = {
  'attempt-fix': {
    states: 'diagnose edit failed find_new_files keep_patch passed read_change restore verify',
    vars: 'created errors prevention results root_cause tags',
  },
  'change-settings': { states: 'advised ask changed declined preview up_to_date write', vars: 'answered open' },
  'choose-checks': { states: 'chosen detect none read_output', vars: 'sources' },
  'commit-bugfix': {
    states: 'commit done list_changes note_verified undo_hook verify_again',
    vars: 'commit notes rewrites',
  },
  'commit-fix': {
    states: `checks_broken commit decide_push done list_changes measure_after_hook measure_after_rebase
      note_new_commit note_verified push rebase undo_hook unverified`,
    vars: 'commit edited measurement notes rebased rewrites',
  },
  'curate-suppressions': { states: 'judge_codes judge_suppressions proposed', vars: 'by_code unseen_files' },
  'diagnostic-review': {
    states: `baseline_advised baseline_recorded cache_status categorise change_settings check_usage checker_failed
      configure count curate dispatch errors_remain explain explained filter grade incomplete measure
      needs_code needs_everything needs_findings no_baseline no_errors rank read_baseline report scope
      settled status_not_cached sum_up survey survey_again takes_no_code unknown_code watch write_baseline`,
    vars: 'project result shown totals watch',
  },
  'dream-resolve-inline': {
    states: `amend_contract apply_step blocked cannot_go_on check_status_file choose_strategy find_brain
      gather_evidence hard_gate justify no_blocker not_recorded not_superseded note_code planned
      read_conflict record resolved restore_code supersede trace_to_contract unplanned update_status
      write_blocker`,
    vars: 'amendment brain broken conflict decision files plan reason setback snapshots step truth withdrawn',
  },
  'dream-resolve-inline-amend': {
    states: `approved ask_owner check_contract check_draft draft not_approved reject_draft show_diff
      unreadable_draft`,
    vars: 'draft drafts reason',
  },
  'dream-resolve-inline-apply': {
    states: 'edit failed passed restore run_eval snapshot',
    vars: 'attempt broken files output reason',
  },
  'dream-resolve-inline-ask': {
    states: 'answered ask clean_up cleaned_up inspect_brain put_back_brain unanswered watch_brain',
    vars: 'reason',
  },
  'dream-resolve-inline-edit': {
    states: `accepted clean_up cleaned_up compare_others edit inspect_brain note_others put_back_brain rejected
      watch_brain`,
    vars: 'reason',
  },
  'dream-resolve-inline-eval': { states: 'failed passed run_command' },
  'dream-resolve-inline-evidence': { states: 'find_decisions gathered run_eval search_history' },
  'dream-resolve-inline-gate': { states: 'met read_record unmet' },
  'dream-resolve-inline-ground-truth': {
    states: `assess check_lock compare established find_conflict list_contracts name_conformer read_contract
      read_spec reject_assessment unassessed unknown`,
    vars: 'assessments quotation reason status verdicts',
  },
  'dream-resolve-inline-justify': { states: 'ask justified red_flags stopped', vars: 'asks reason' },
  'dream-resolve-inline-record': { states: 'commit recorded reserve', vars: 'record' },
  'dream-resolve-inline-strategy': {
    states: 'choose chosen note_edge_case place_production widen',
    vars: 'choice edge_cases obligations services',
  },
  'dream-resolve-inline-supersede': { states: 'commit reserve superseded' },
  'dream-resolve-inline-tree': { states: 'choose compare done restore snapshot' },
  'explain-code': { states: 'ask_tool choose_source own_page tool_page unknown', vars: 'tool' },
  fanout: {
    states: 'choose_outcome clean_up close done failed first_round open partial push second_round',
    vars: 'branches items pushes',
  },
  'fanout-again': { states: 'announce reported run_each' },
  'fanout-item': {
    states: 'ask could_not_run drop_branches land report reported run_item',
    vars: 'answer message status',
  },
  'file-blockers': {
    states: 'close_issues describe_environment file_issues filed find_open group not_remembered remember_unsolved',
    vars: 'groups',
  },
  'find-kept-fix': {
    states: 'diff diff_since_tests kept none read_note read_patch read_records rejected snapshot_gone',
    vars: 'fault files note',
  },
  fix: {
    states: `already_verified attempt build_first cannot_start check_health choose_course close_local_issue commit
      complete_loop continue_loop count_attempts count_failure escalate_loop escalated find inherit_commands
      keep_other_loop log_failure mark_escalated mark_passing note_dirty note_start open_branch read_loop
      recall recheck record_failure record_health record_success rehearsed report_bug return_to_branch
      save_entry start_loop verified`,
    vars: `advice attempt baseline branch description earlier failed feature id issue max_attempts name reason
      records unrunnable verification`,
  },
  'get-diagnostics': { states: 'could_not_check errors_remain incomplete no_errors review' },
  'health-fix': {
    states: `abandon_issue after_change apply_learned_patch apply_prototype assess attempt back_to_best bad_policy
      before_fixer blockers_not_filed broke_the_checks check_issue choose_checks choose_outcome claim_issue
      clean_up cleaned_up close_issue commit conclude consult_memory count_stalls decide_commit environment
      fail give_up issue_left_open judge keep learn look_up mark_stale measure_first not_learned
      note_fixed_files note_start nothing_to_pick nothing_to_run open_issue partial pass plan_round
      prototype_failed read_signals rearchitect recall roll_back run_fixer start_round untracked unverified
      update_blockers use_strong_tier write_prompt`,
    vars: `assessment attempts before_agent best best_snapshot blockers change commit edited editor file
      files_to_go fixed flat improved initial issue level notes now patches recall_due recalled research
      round round_progressed sent setback setbacks settled signals stalls tier tried_patches undone verified`,
  },
  'inherit-verification': {
    states: 'chosen filter_tests find_scripts find_tests no_command not_installed sort_own sort_project',
    vars: 'commands',
  },
  'inspected-edit': {
    states: `accepted apply check_staging clean_up cleaned_up edit failed inspect put_back_failed put_back_rejected
      put_back_unjudged rejected restore_failed restore_rejected restore_unjudged snapshot unstage watch`,
    vars: 'files reason rule snapshot watch',
  },
  'learn-from-fix': {
    states: 'learned list_versions note_elsewhere note_misleading nothing_new retire_unsolved save take_patch weigh',
  },
  'load-anti-patterns': {
    states: 'drop_superseded loaded match_scope read_index unreadable',
    vars: 'current superseded',
  },
  'locate-named-file': { states: 'absent found guess_again look', vars: 'guesses' },
  'measure-errors': { states: 'classify measured pick_wanted run_checks', vars: 'only' },
  'open-fix-branch': { states: 'blocked create go_back no_branch on_branch survey', vars: 'reason stem tries' },
  'propose-settings': { states: 'propose proposed', vars: 'proposals' },
  'prototype-fix': { states: 'attempt fruitless measure promising take_patch', vars: 'setback' },
  'read-finding': {
    states: 'cannot_resolve check_id check_location check_scope found look_up refused',
    vars: 'problem',
  },
  'read-signals': { states: 'last_attempt loop read same_error stall thrash', vars: 'signals' },
  rearchitect: {
    states: 'clean_up discard_copy fruitless make_copy promising prototype trace_cause',
    vars: 'analysis',
  },
  'recall-fixes': {
    states: 'blockers_unread find_blockers recalled search_skills skills_unread',
    vars: 'blockers entries',
  },
  'recheck-errors': { states: 'choose_checks failed measure passed' },
  'render-triage': { states: 'as_annotations as_sarif as_table as_yaml by_category by_file choose_tone' },
  'report-bug': { states: 'file_issue filed kept_locally not_filed not_told refused tell_feature which_tracker' },
  'research-errors': {
    states: 'ask_agent choose_researcher conclude list_versions researched search',
    vars: 'findings packages unsearched',
  },
  'resolve-finding': {
    states: `aborted already_resolved attempt bad_path cannot_resolve check_file find_kept_fix find_runner
      forget_fix load_anti_patterns locate_file note_failure note_fix read_finding read_record read_slices
      read_source refused resolved run_tests see_what_tests_made snapshot_fix undo_attempt write_record`,
    vars: 'anti_patterns attempted failures finding fix forbid problem',
  },
  'run-one-check': { states: 'choose_runner could_not_run done run_command run_tests', vars: 'errors tags verdict' },
  'run-slice-tests': {
    states: 'failed find_runner list_tests match_slices not_run passed run_tests',
    vars: 'covering files suite tested',
  },
  'run-verification': { states: 'failed look_for_rewrites note_files passed run_all', vars: 'is_repeat' },
  'suppress-diagnostic': { states: 'preview suppressed unchanged write' },
  'survey-python': { states: 'detect_tier look read_settings surveyed', vars: 'type_checker' },
  'tier-report': { states: 'reported survey' },
  'triage-tool-result': {
    states: `choose_tone could_not_check locate next_pass note_failure plan_passes read_output recognise review
      silent triaged`,
    vars: 'blocks due failures findings named',
  },
  'verify-landing': {
    states: `choose failed find_tests not_checked not_run passed read_slices run_checks run_command run_slices
      run_tests run_verifications`,
    vars: 'problem',
  },
  'write-fix-prompt': { states: 'list_all weigh written', vars: 'batch error_file' },
};
