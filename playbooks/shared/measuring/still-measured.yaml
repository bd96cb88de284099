# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: still-measured
format: 1
internal: true
description: Says whether a verdict still holds, or someone has changed the files or the branch since they were measured.

inputs:
  since: string! # A snapshot from before the measurement.
  earlier:
    type: list<list<string>>
    default: []
    description: The `changes` that it gave before the last measurement, if that was a repeat.

policy:
  # How often to measure again before the result is called unverified.
  max_repeats: 2
  # What checks, servers and trackers write, and no verdict rests on.
  by_products:
    - "**/*.{log,pyc,tsbuildinfo,db,sqlite,sqlite3,db-*,sqlite-*,pid,swp,lcov}"
    - "**/{.coverage,.coverage.*,.eslintcache,.DS_Store,coverage.*ml,junit*.xml}"
    - "**/{__pycache__,coverage,htmlcov,test-results,.nyc_output,.turbo,.cache,.*_cache,.beads}/**"
  # These always count. Any other file that is open for writing, or changes in two measurements running, is a by-product too.
  code: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,py,pyi,go,rs,java,kt,c,h,cc,cpp,cs,rb,php,swift,sh}"]

schema:
  vars: { touched: list<string> }
  outputs: { changes: list<list<string>>! }

vars:
  touched: []

templates:
  restless: ${{ steps.look.busy + inputs.earlier.slice(-1).flatten() }}
  changed: >-
    ${{ cel.bind(restless, templates.restless,
        vars.touched.filter(path, glob(path, policy.code) || !(glob(path, policy.by_products) || path in restless))) }}
  what: |-
    ${{ if steps.look.branch_moved }}
    The branch
    ${{ else if size(templates.changed) > 3 }}
    ${{ templates.changed.slice(0, 3).join(', ') }} and ${{ size(templates.changed) - 3 }} more
    ${{ else }}
    ${{ templates.changed.join(', ') }}
    ${{ end }}
  report:
    value:
      changes: ${{ inputs.earlier + [steps.?look.paths.orValue([])] }}

start: compare
states:
  compare:
    steps:
      - { if: run.dry_run, next: same }
      - name: look
        do: git.meanwhile
        with:
          since: ${{ inputs.since }}
        set:
          touched: ${{ result.paths }}
      # A check may have read these while they were otherwise. One that itself writes them does so every time.
      - if: size(inputs.earlier) == 0
        append:
          touched: ${{ steps.look.rewritten }}
    next:
      untouched: { when: "size(templates.changed) == 0 && !steps.look.branch_moved", to: same }
      worth_repeating:
        when: size(inputs.earlier) < policy.max_repeats
        say: ${{ templates.what }} changed meanwhile, and not by this run's edits. Measuring again.
        to: changed
      never_settles: { to: unverified }

  same:
    outcome: same
    outputs: ${{ templates.report }}
  changed:
    outcome: changed
    outputs: ${{ templates.report }}
  unverified:
    outcome: unverified
    exit: 1
    say: >-
      ${{ templates.what }} changed again while the checks ran, so the result is unverified. If a check writes there,
      add that to .gitignore or to still-measured.by_products in the policy.
    outputs: ${{ templates.report }}
