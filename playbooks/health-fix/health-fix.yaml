# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: health-fix
format: 1
description: >-
  Fixes lint, type, build and test errors. It goes on while it makes progress, undoes whatever makes things worse,
  escalates when it stalls, files what it cannot fix, learns from what it did, and commits.

inputs:
  error_source:
    type: list<string>
    default: []
    description: >-
      The checks to run: a tool such as tsc or mypy, a name from the config's `checks`, or a command. Join several with
      +, as in eslint+tsc. By default, those that `fixbook checks` lists.
  error_list:
    type: string
    from_file: true
    default: ""
    description: Output of checks that you have run. It says which checks to run; they are still run.
  only:
    type: string
    from_file: true
    description: Fix just these diagnostics, given as a checker's output or as JSON, and introduce no others.
  since:
    type: string
    minLength: 1
    description: A branch or commit, such as origin/main. Fix only the errors that were introduced since HEAD left it.
  scope: { enum: [blocking-only, all], default: blocking-only, description: Whether warnings are fixed too. }
  excerpts:
    type: array
    items: { type: object, properties: { file: string!, line: integer!, source: string! } }
    default: []
    description: For a calling playbook. Code around the errors, to show to the agent.

start: choose_checks
finally: clean_up

phases:
  # First, see what is wrong. With no errors, the run goes straight to `record`.
  measure:
    description: Find the project's checks, run them, and open an issue for the errors.
    file: phases/measure.yaml
  compare_with_base:
    description: With `since`, measure where the branch began, so that its old errors are left as they are.
    file: phases/compare-with-base.yaml

  # Then get a change, from the cheapest source that still has one. An edit that cheats is undone as it is made.
  fix_without_model:
    description: Apply the tools' own fixes, then recipes, then patches learned in earlier runs.
    file: phases/fix-without-model.yaml
  follow_recipes:
    description: Apply a recipe at every error that it is for, and leave out the sites where it does not hold.
    file: phases/follow-recipes.yaml
  climb:
    description: Plan the agent's next round. While it stalls, go a rung up the ladder, and past the top give up.
    file: phases/climb.yaml
  ask_agent:
    description: Tell the agent the errors and all that has been tried, and inspect its edit.
    file: phases/ask-agent.yaml
  draft:
    description: With `jobs`, have several agents fix a file each, and take their patches in turn.
    file: phases/draft.yaml
  learn_recipes:
    description: Give the agent only a sample of a large group of errors, and make a recipe of its fix.
    file: phases/learn-recipes.yaml

  # Every change, whoever made it, goes through these four.
  judge:
    description: Run the checks again, and see which errors went, which came, and which tests pass.
    file: phases/judge.yaml
  review:
    description: Put a doubtful change to a person, or set it aside when nobody is there.
    file: phases/review.yaml
  keep_or_undo:
    description: Keep a change that helps, once any `reviewer` accepts it. Undo any other, and save its good part.
    file: phases/keep-or-undo.yaml
  take_stock:
    description: Note what happened and which errors are out of reach. While others are left, get the next change.
    file: phases/take-stock.yaml

  # At green, or when nothing is left to try, wind up.
  record:
    description: Go back to the best files, learn from a hard fix, and file the errors that are left as blockers.
    file: phases/record.yaml
  commit:
    description: Commit exactly what was measured, close the issue, and with `pull_request` open one.
    file: [phases/commit.yaml, phases/propose.yaml]
  report:
    description: Choose the outcome, and say what was fixed, what is left and what was not checked.
    file: [phases/report.yaml, phases/summarise.yaml]

  clean_up:
    description: After a failure that no rule expects, undo whatever was not shown to help.
    file: phases/clean-up.yaml

states:
  pass:
    outcome: pass
    say: ${{ templates.all_clear }}${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  partial:
    outcome: partial
    exit: 1
    say: >-
      Fixed ${{ vars.fixed }} of ${{ plural(templates.total, 'error') }}${{ templates.origins }}.
      Still there:${{ templates.errors_left }}${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  fail:
    outcome: fail
    exit: 1
    say: >-
      Fixed nothing, and left the files as they were.
      ${{ plural(size(vars.now.errors), 'error') }} still there:${{ templates.errors_left }}${{ templates.notes }}
    outputs: ${{ templates.outputs }}

  environment:
    outcome: environment
    exit: 1
    say: |-
      ${{ templates.fixed_first }}What is left comes from the environment, and no edit can fix it:${{ templates.missing }}
      Install or start what is missing, then run health-fix again.${{ templates.notes }}
    outputs: ${{ templates.outputs }}

# What holds however the playbook is overridden. `require` is proved before the run, and `assert` is checked during it.
invariants:
  measure-before-editing: { before: [check.fix, agent.edit, git.apply], require: measure_first }
  look-up-before-asking: { before: agent.edit, assert: vars.recalled != null }
  every-attempt-is-inspected:
    after: agent.edit
    require: [inspected-edit/accepted, git.restore, prototype_failed, drafts_failed]
  keep-only-what-was-reviewed: { before: keep, assert: size(vars.findings.doubts) == 0 }
  commit-only-what-was-measured:
    before: commit
    require: [measure_first, judge, roll_back]
    since:
      [run_fixer.applied, attempt.accepted, apply_learned_patch.accepted, apply_prototype.accepted, apply_draft.accepted,
       apply_recipe.applied, sort_imports, weigh_part.part_kept]
  commit-only-an-improvement: { before: git.commit, assert: vars.improved }
  commit-only-on-the-branch: { before: git.commit, assert: "!conditions.off_the_branch" }
  commit-only-what-the-reviewer-accepted: { before: [git.commit, pass], assert: "policy.reviewer == '' || !vars.unaccepted" }
  push-only-when-asked: { before: git.push, assert: policy.push }
  propose-only-when-asked: { before: [pull_request.open, pull_request.comment], assert: policy.pull_request && policy.push }
  errors-left-are-filed: { before: [fail, partial], require: [update_blockers, blockers_not_filed] }
  pass-only-when-green: { before: pass, assert: conditions.green && size(vars.now.environment) == 0 && vars.verified }

# What teams most often set. Each phase has its own finer keys, which `fixbook run health-fix --help --all` lists.
policy:
  # What to commit: `own` is only what the run changed, `all` is all uncommitted work, and `none` is nothing.
  commit: own
  # The commit's message, with any of {fixed}, {remaining}, {total}, {checks}, {causes} and {run}. Empty is fixbook's own.
  commit_message: ""
  # The branch to work and commit on, with {run} for the run's id. A new one is made only for a fix. Empty is the current one.
  branch: ""
  # Push the commit. When the remote is ahead, rebase once and push again.
  push: false
  # With `push`, end with a pull request, or with a comment on the one that the branch has.
  pull_request: false
  # Files and folders, as globs, whose errors are left as they are. One that a fix causes there still counts.
  ignore_paths: []
  # What to try when the agent stalls, a round each and in this order. After stronger_model the climb begins again.
  ladder: [different_approach, stronger_model, web_research, decompose, deep_research, rearchitect]
  # The most rounds to give the agent. 0 is no limit.
  max_rounds: 0
  # Let the agent change what existing tests expect, with no review.
  allow_test_edits: false
  # Let the agent change the checks' config and scripts, with no review.
  allow_check_edits: false
  # What becomes of an edit that needs review: ask, reject, accept, or auto, which asks if someone is there and
  # otherwise sets it aside as a patch.
  on_review: auto
  # The name, under the config's `agents`, of a second agent that must accept each change. Empty is none.
  reviewer: ""

schema:
  policy:
    commit: own | all | none
    commit_message: { type: string, placeholders: [fixed, remaining, total, checks, causes, run] }
    branch: { type: string, placeholders: [run] }
    ignore_paths: { type: array, items: { type: string, minLength: 1 } }
    ladder: list<different_approach | stronger_model | web_research | decompose | deep_research | rearchitect>
    max_rounds: { type: integer, minimum: 0 }
    on_review: auto | ask | reject | accept
    reviewer: string

progress:
  round: "${{ vars.round > 0 ? vars.round : null }}"
  errors: "${{ vars.now == null ? null : size(vars.now.errors) }}"
