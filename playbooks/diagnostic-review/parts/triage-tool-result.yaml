# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: triage-tool-result
format: 1
internal: true
description: >-
  Reviews the Python files that a coding agent has just edited, or that a checker's output names, and says in a few
  lines what it found. `fixbook hook post-tool-use` runs it.

# The review that it calls can write, though never as it is called here.
lock: on_write

inputs:
  tool: { type: string, default: Bash, description: The tool that the agent called. }
  output: { type: string, default: "", description: What the tool printed. }
  edited: { type: string, default: "", description: The file that the tool edited. }
  folder: { type: string, default: ., description: Where the tool ran. }
  plan_mode: { type: boolean, default: false, description: "The agent is only planning: advise, and skip edits." }

policy:
  # The passes that validate an edited file. With none, edits are not validated.
  after_edit: [lint, typecheck]
  # The pass that follows each checker's output.
  after_checker: { ruff: lint, ty: typecheck, pyright: typecheck }
  # The passes that follow pytest's collection errors.
  after_collection_error: [typecheck]
  # A line of any other type checker. The group is the file.
  type_error: '(?:^|\n)(\S[^\n]*?\.pyi?):\d+(?::\d+)?: error: [^\n]*(?:is not assignable to|has no attribute|expects \d+ arguments?, got \d+)'
  # A frame of a collection error's traceback, where the fault often is. The group is the file.
  traceback_frame: '(?:^|\n)(?:E +File ")?(\S[^\n"]*?\.py)(?::\d+: in |", line \d+)'
  # Globs of tools whose results only quote files or pages, or are a triage already.
  ignored_tools: [Read, Grep, Glob, WebFetch, WebSearch, "mcp__fixbook__*"]
  # Globs of files that are not the project's own.
  ignored_files: ["**/site-packages/**", "**/node_modules/**"]
  # The most files to review for one result.
  max_files: 20
  # The most findings to list. The rest are counted.
  max_findings: 25

vars:
  named: [] # Each { file, pass }, with the file as it was printed.
  due: [] # The passes still to run, each { pass, paths }.
  blocks: [] # The triage blocks of those that ran.
  failures: [] # Why the others could not.
  findings: []

templates:
  from_checkers:
    value: >-
      ${{ steps.read_output.diagnostics.filter(d, d.tool in policy.after_checker && d.file.matches('\\.(pyi?|ipynb)$'))
            .map(d, {'file': d.file, 'pass': policy.after_checker[d.tool]}) }}
  uncollected:
    value: ${{ steps.read_output.diagnostics.filter(d, d.tool == 'pytest' && d.kind == 'collection').map(d, d.file) }}
  each_pass:
    params: [files, passes]
    value: "${{ files.map(file, passes.map(pass, {'file': file, 'pass': pass})).flatten() }}"
  in_tracebacks: "${{ size(templates.uncollected) == 0 ? [] : templates.uncollected + inputs.output.findAll(policy.traceback_frame) }}"
  named_files: ${{ vars.named.map(one, one.file).distinct().filter(file, !glob(file.replaceMatches('^(\\.{0,2}/)+', ''), policy.ignored_files)) }}
  files: ${{ templates.named_files.slice(0, policy.max_files) }}
  # Where each named file is, for those that are in the project.
  places: >-
    ${{ cel.bind(files, templates.files,
    merge(files.indices().map(i, steps.locate[i].outcome == 'found', {files[i]: steps.locate[i].outputs.path}))) }}

  failure: { params: [why], text: "${{ vars.due[0].pass }}: ${{ why.trim().replace('\\n', ' ').truncate(400) }}" }
  # Errors first. Both checkers report a syntax error, and once is enough.
  in_order: >-
    ${{ vars.blocks.map(block, block.findings).flatten()
    .groupBy(f, toJson([f.file, f.cell, f.line, f.column, f.code, f.message])).values().map(same, same[0])
    .sortBy(f, [{'error': 0, 'warning': 1, 'info': 2, 'hint': 3}[f.severity], f.file, f.cell.orValue(0), f.line]) }}
  total: { params: [severity], text: "${{ size(vars.findings.filter(f, f.severity == severity)) }}" }
  line:
    params: [f]
    text: >-
      ${{ f.file }}:${{ f.cell == null ? '' : 'cell ' + string(f.cell) + ':' }}${{ f.line }}:${{ f.column }}
      ${{ f.severity }} ${{ f.code }} ${{ f.message.truncate(160) }}${{ f.scope.name == null ? '' : ' (in ' + f.scope.name + ')' }}${{
      f.suggested_fix == null ? '' : ' → ' + f.suggested_fix.truncate(100) }}
  headline: >-
    fixbook triage (${{ vars.blocks.map(block, block.pass).join(', ') }}): ${{ plural(templates.total('error'), 'error') }},
    ${{ plural(templates.total('warning'), 'warning') }}, ${{ templates.total('info') + templates.total('hint') }} info,
    ${{ sum(vars.blocks.map(block, block.totals.suppressed)) }} suppressed.
  unlisted: ${{ size(vars.findings) - policy.max_findings }}
  unreviewed: ${{ size(templates.named_files) - policy.max_files }}
  not_checked: >-
    ${{ vars.failures + vars.blocks.map(block, block.skipped.map(one, one.file + ': ' + one.reason)).flatten() }}
  report:
    params: [advice]
    value:
      - ${{ templates.headline }} ${{ advice }}
      - ${{ templates.not_checked.map(why, 'Not checked - ' + why).join('\n') }}
      - "${{ templates.unreviewed > 0 ? 'Not checked - ' + plural(templates.unreviewed, 'more file') + '.' : '' }}"
      - ${{ vars.findings.slice(0, policy.max_findings).map(f, templates.line(f)).join('\n') }}
      - "${{ templates.unlisted > 0 ? string(templates.unlisted) + ' more: `fixbook run diagnostic-review` lists them all.' : '' }}"

tables:
  tones:
    no_errors:
      when: templates.total('error') == 0
      then: { advice: "" }
    planning:
      when: inputs.plan_mode
      then: { advice: Consider whether the errors affect the plan you are designing. }
    coverage_gap:
      when: vars.blocks.exists(block, block.ty_coverage_gap && block.findings.exists(f, f.tool == 'ty'))
      then: { advice: "These may be worth a look, though ty can be wrong about Pydantic, Django and SQLAlchemy." }
    direct:
      then: { advice: Nothing was changed. Fix the errors that bear on your task. }

start: recognise
states:
  recognise:
    next:
      ignored_tool: { when: "glob(inputs.tool, policy.ignored_tools)", to: silent }
      edit_while_planning: { when: inputs.edited != '' && inputs.plan_mode, to: silent }
      edit:
        when: inputs.edited != ''
        set:
          named: ${{ templates.each_pass([inputs.edited], policy.after_edit) }}
        to: locate
      output: { to: read_output }

  read_output:
    do: check.parse
    with:
      text: ${{ inputs.output }}
    set:
      named: >-
        ${{ templates.from_checkers + templates.each_pass(inputs.output.findAll(policy.type_error), ['typecheck'])
        + templates.each_pass(templates.in_tracebacks, policy.after_collection_error) }}
    next: locate

  locate:
    call: locate-named-file
    each: ${{ templates.files }}
    with:
      path: ${{ item }}
      folder: ${{ inputs.folder }}
    next: plan_passes

  plan_passes:
    set:
      due: >-
        ${{ cel.bind(places, templates.places, vars.named.filter(one, one.file in places).groupBy(one, one.pass).values()
        .map(group, {'pass': group[0].pass, 'paths': group.map(one, places[one.file]).distinct()})) }}
    next:
      no_file_of_ours: { when: size(vars.due) == 0, to: silent }
      files_named: { to: review }

  # A pass at a time, so that a missing checker does not hide what the other finds.
  review:
    call: diagnostic-review
    with:
      pass: ${{ vars.due[0].pass }}
      path: ${{ vars.due[0].paths }}
      plan_mode: ${{ inputs.plan_mode }}
      dispatch: false
    on_error: note_failure
    next:
      not_checked:
        when: result.outcome == 'error'
        set:
          failures: ${{ vars.failures + [templates.failure(result.message)] }}
        to: next_pass
      checked:
        set:
          blocks: ${{ vars.blocks + [result.outputs] }}
        to: next_pass

  note_failure:
    set:
      failures: ${{ vars.failures + [templates.failure(error.message + ' ' + error.hint)] }}
    next: next_pass

  next_pass:
    set:
      due: ${{ vars.due.slice(1) }}
      findings: ${{ templates.in_order }}
    next:
      more: { when: size(vars.due) > 0, to: review }
      nothing_ran: { when: size(vars.blocks) == 0, to: could_not_check }
      # An agent edits often, and need not hear each time that all is well.
      clean_edit: { when: inputs.edited != '' && size(vars.findings) == 0, to: silent }
      worth_saying: { to: choose_tone }

  choose_tone:
    table: tones
    item: {}
    next: triaged

  triaged:
    outcome: triaged
    say: ${{ templates.report(steps.choose_tone.advice).map(part, part != '', part.trim()).join('\n') }}
  silent: { outcome: silent }
  could_not_check:
    outcome: error
    say: ${{ vars.failures.join('\n') }}

invariants:
  no-validation-in-plan-mode: { before: review, assert: "!(inputs.plan_mode && inputs.edited != '')" }
  only-the-named-files: { before: review, assert: "size(vars.due[0].paths) > 0" }
