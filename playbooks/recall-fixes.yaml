# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: recall-fixes
format: 1
internal: true
description: Looks up what earlier runs, in any project, learned about these errors.

inputs:
  errors: { type: array, required: true, description: The errors to look up. }

policy:
  # How like an error a skill's pattern must be, from 0 to 1, for its prose to go into the prompt.
  least_score: 0.6
  # The most skills that go into a prompt, and the most patches to try.
  most_skills: 3

vars:
  entries: []
  blockers: []

templates:
  headlines: ${{ inputs.errors.map(d, trim(d.code + ' ' + d.message.split('\n')[0])).distinct().slice(0, 200) }}
  matching: { params: [kind], text: "${{ vars.entries.filter(e, e.kind == kind && e.score >= policy.least_score).slice(0, policy.most_skills) }}" }

start: search_skills
states:
  search_skills:
    do: memory.search
    with:
      texts: ${{ templates.headlines }}
    set:
      entries: ${{ result.entries }}
    on_error: skills_unread
    next: find_blockers

  skills_unread:
    say: The learned fixes could not be read. ${{ error.message }}
    next: find_blockers

  find_blockers:
    do: tracker.find
    with: { labels: [blocker] }
    set:
      blockers: ${{ cel.bind(lines, templates.headlines, result.issues.filter(issue, lines.exists(line, line in issue.body))) }}
    on_error: blockers_unread
    next: recalled

  blockers_unread:
    say: The open blockers could not be read. ${{ error.message }}
    next: recalled

  recalled:
    outcome: recalled
    outputs:
      patches: ${{ templates.matching('fix').filter(e, e.patch != null && !e.stale) }}
      # A patch that is stale here says nothing against the prose beside it.
      skills: ${{ templates.matching('fix') + templates.matching('unsolved') + templates.matching('lesson') }}
      lessons: ${{ vars.entries.filter(e, e.kind == 'lesson' && e.score < policy.least_score).slice(0, policy.most_skills) }}
      approaches: >-
        ${{ vars.blockers.map(issue, issue.body.findAll(r'(?s)\n## Approaches Tried\n(.*?)\n## ')).flatten()
            .map(section, section.findAll(r'(?m)^\d+\. (.+)')).flatten().distinct() }}
