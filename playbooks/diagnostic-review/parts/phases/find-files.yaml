# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  named: [] # With each file as it was printed.
  due: [] # The passes still to run.

types:
  NamedFile: { file: string!, pass: ReviewPass! }
  DuePass: { pass: ReviewPass!, paths: list<string>! }

schema:
  vars: { named: list<NamedFile>, due: list<DuePass> }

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
  in_tracebacks: >-
    ${{ size(templates.uncollected) == 0 ? [] : templates.uncollected + inputs.output.findAll(policy.traceback_frame) }}

  named_files: >-
    ${{ vars.named.map(one, one.file).distinct()
        .filter(file, !glob(file.replaceMatches('^(\\.{0,2}/)+', ''), policy.ignored_files)) }}
  files: ${{ templates.named_files.slice(0, policy.max_files) }}
  # Where each named file is, for those that are in the project.
  places: >-
    ${{ cel.bind(files, templates.files,
    merge(files.indices().map(i, steps.locate[i].outcome == 'found', {files[i]: steps.locate[i].outputs.path}))) }}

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
        ${{ templates.from_checkers
          + templates.each_pass(inputs.output.findAll(policy.type_error), ['typecheck'])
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
