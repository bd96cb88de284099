states:
  list_majors:
    do: shell.run
    with: { argv: [npm, outdated, --json, --long], read_only: true }
    set:
      # Development tools go first: they cannot break what ships.
      majors: >-
        ${{ cel.bind(outdated, fromJson(result.stdout), keys(outdated)
          .map(name, { 'name': name, 'current': outdated[name].current, 'latest': outdated[name].latest,
                       'is_dev': outdated[name].type == 'devDependencies' }))
          .filter(p, p.current != p.latest && !p.name.glob(policy.hold))
          .sortBy(p, [!p.is_dev, p.name]) }}
    next:
      none: { when: size(vars.majors) == 0, to: done }
      some: { to: research }

  research:
    each: ${{ vars.majors }}
    parallel: 3
    do: agent.ask
    with: { task: research, prompt: "${{ templates.research(item) }}", web: true, reply_schema: Impact }
    retry: { times: 2, until: result.ok, spent: go_on }
    next: choose

  choose:
    ask: ${{ templates.choose }}
    retry:
      times: 3
      until: result.answer.findAll('[^\\s,]+').all(name, vars.majors.exists(p, p.name == name))
      feedback: Name only packages from this list.
    next: upgrade

  upgrade:
    each: ${{ vars.majors.filter(p, p.name in templates.chosen) }}
    call: ../parts/apply-update.yaml
    with:
      npm: [install, "${{ item.name }}@${{ item.latest }}"]
      title: Update ${{ item.name }} to v${{ item.latest }}
      scripts: ${{ vars.scripts }}
    append: { report: "${{ result.map(update, update.message) }}" }
    next:
      some_undone: { when: "result.exists(update, update.outcome == 'undone')", to: incomplete }
      all_taken: { to: done }
