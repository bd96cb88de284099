# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: recall-fixes
format: 1
internal: true
description: Looks up what earlier runs, in any project, learned about these errors.

inputs:
  errors: list<Diagnostic>! # The errors to look up.

policy:
  # How like an error a skill's pattern must be, from 0 to 1, for its prose to go into the prompt.
  least_score: 0.6
  # The most skills that go into a prompt, and the most patches to try.
  most_skills: 3
  # What another project learned goes into the prompt only when its error and ours name the same particular thing, such
  # as a package, an API or an option. These messages are generic, whatever they name.
  generic_messages:
    - (?i)is possibly .?(undefined|null|unbound)|is of type .unknown|properties of (undefined|null)|.NoneType. object|^KeyError
    - (?i)(parameter|variable|element|member)\b.* implicitly has|has no initializer
    - (?i)\bunused\b|never (used|read|reassigned)|(and|but) not used|is not accessed
    - (?i)missing (a |an |return |function )*(type|annotation|docstring)|would be reformatted
    - '(?i)^\W*(error: )?(assert|expect)|^\S+ (!|=)==? \S+$|^\S+_test\.go:\d+:.*\b(got|want|expected)\b'
  # And these names are not particular.
  common_names:
    - (?i)^(string|str|number|u?int\d*|[iuf]\d+|usize|float\d*|bool|boolean|bigint|symbol|bytes?|char|any|unknown|never|void)$
    - (?i)^(null|nil|none|nonetype|undefined|true|false|object|array|list|dict|set|map|tuple|record|promise|function|date)$
    - ^(Option|Optional|Union|Literal|Result|Vec|Some|Element|Props)$
    - ^(Type|Value|Key|Index|Name|Attribute|Reference|Syntax|Range|Runtime|Import|ModuleNotFound)?Error$
    - ^(.|id|name|type|value|data|result|item|key|index|length|error|err)$
    - ^(self|this|default|return|await|async|const|let|var|import|export)$
    - ^(\.{0,2}/|@/|src/|__\w+__$)|\.([cm]?[jt]sx?|py|go|rs)(:\d+)*$ # The project's own files.

schema:
  vars: { entries: list<Skill>, blockers: result<tracker.find>.issues }
  outputs: Recalled

vars:
  entries: []
  blockers: []

templates:
  headline: { params: [d], text: "${{ trim(d.code + ' ' + d.message.split('\\n')[0]) }}" }
  headlines: ${{ inputs.errors.map(d, templates.headline(d)).distinct().slice(0, 200) }}
  # The first line of a test's message is its name, which says nothing of the error. The second says what went wrong.
  complaint:
    params: [d]
    text: |-
      ${{ if d.?kind in ['test', 'collection'] && d.message.contains('\n') }}
      ${{ d.message.split('\n')[1].trim() }}
      ${{ else if d.?kind != 'test' }}
      ${{ templates.headline(d) }}
      ${{ end }}
  # The complaints that say enough to be looked for in other projects.
  telling: >-
    ${{ inputs.errors.map(d, d.?kind != 'unreadable', templates.complaint(d)).distinct()
        .filter(text, text != '' && !policy.generic_messages.exists(generic, text.matches(generic))).slice(0, 200) }}
  is_particular:
    params: [name]
    text: ${{ !policy.common_names.exists(common, name.matches(common)) && !inputs.errors.exists(d, d.code == name) }}
  has_our_error:
    params: [skill, telling]
    text: >-
      ${{ skill.?matches.orValue([]).exists(match, match.score >= policy.least_score && match.text in telling
          && match.names.exists(name, templates.is_particular(name))) }}
  showable: >-
    ${{ cel.bind(telling, templates.telling, vars.entries.filter(skill,
          !(skill.?origin in ['other_project', 'unknown_project']) || templates.has_our_error(skill, telling))) }}
  matching:
    params: [kind]
    text: >-
      ${{ templates.showable.filter(skill, skill.kind == kind && skill.score >= policy.least_score)
          .slice(0, policy.most_skills) }}
  tried_in:
    params: [blocker]
    text: >-
      ${{ blocker.body.findAll(r'(?s)\n## Approaches Tried\n(.*?)\n## ')
          .map(section, section.findAll(r'(?m)^\d+\. (.+)')).flatten() }}

start: search_skills
states:
  search_skills:
    do: memory.search
    with:
      texts: ${{ distinct(templates.headlines + templates.telling) }}
      limit: 30 # Some will be of other projects, and not be shown.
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
      blockers: >-
        ${{ cel.bind(lines, templates.headlines, result.issues.filter(issue, lines.exists(line, line in issue.body))) }}
    on_error: blockers_unread
    next: recalled

  blockers_unread:
    say: The open blockers could not be read. ${{ error.message }}
    next: recalled

  recalled:
    outcome: recalled
    outputs:
      # Any project's patch is worth a try, since it is measured.
      patches: >-
        ${{ vars.entries.filter(skill,
              skill.kind == 'fix' && skill.score >= policy.least_score && skill.patch != null && !skill.stale)
            .slice(0, policy.most_skills) }}
      # A patch that is stale here says nothing against the prose beside it.
      skills: ${{ templates.matching('fix') + templates.matching('unsolved') + templates.matching('lesson') }}
      lessons: >-
        ${{ templates.showable.filter(skill, skill.kind == 'lesson' && skill.score < policy.least_score)
            .slice(0, policy.most_skills) }}
      approaches: ${{ vars.blockers.map(blocker, templates.tried_in(blocker)).flatten().distinct() }}
