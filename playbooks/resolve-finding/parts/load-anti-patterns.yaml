# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: load-anti-patterns
format: 1
internal: true
description: Loads the anti-patterns that are in force for one path.

inputs:
  path: { type: string, required: true, description: The file that is to be fixed. }
  folders: { type: list<string>, required: true, description: The folders that may hold an INDEX.md. }

vars:
  superseded: [] # The ids that another entry replaces.
  current: [] # The entries that are left.

schema:
  vars: { superseded: list<string>, current: list<AntiPattern> }
  outputs: { entries: list<AntiPattern>, forbid: list<ForbiddenLine>, problems: list<string> }

templates:
  scoped: ${{ vars.current.filter(entry, glob(inputs.path, entry.scope)) }}
  # An entry that cannot be read has no known scope, unless the index gives one.
  unscoped: ${{ vars.current.filter(entry, size(entry.scope) == 0) }}
  problems: >-
    ${{ templates.scoped.map(entry, !entry.exists, entry.file + ' is in the index, but does not exist.')
    + (templates.scoped + templates.unscoped).map(entry, entry.problem != '', entry.problem) }}
  stale_rows: ${{ templates.unscoped.map(entry, !entry.exists, entry.file) }}
  patterns:
    params: [entry]
    text: "${{ entry.forbid.map(pattern, {'pattern': pattern, 'reason': 'The anti-pattern ' + entry.id + ' forbids it.'}) }}"

start: read_index
states:
  read_index:
    do: findings.anti_patterns
    with:
      folders: ${{ inputs.folders }}
    set:
      superseded: ${{ flatten(result.entries.map(entry, entry.supersedes.filter(id, id != entry.id))) }}
    next: drop_superseded

  drop_superseded:
    set:
      current: ${{ steps.read_index.entries.filter(entry, !(entry.id in vars.superseded)) }}
    next:
      rule_is_unreadable: { when: size(templates.problems) > 0, to: unreadable }
      stale_index:
        when: size(templates.stale_rows) > 0
        say: The index of anti-patterns lists ${{ templates.stale_rows.join(', ') }}, which is not there.
        to: match_scope
      readable: { to: match_scope }

  match_scope:
    next:
      none_match:
        when: size(templates.scoped) == 0
        say: No anti-pattern is scoped to ${{ inputs.path }}.
        to: loaded
      some_match:
        say: "Anti-patterns for ${{ inputs.path }}: ${{ templates.scoped.map(entry, entry.id).join(', ') }}."
        to: loaded

  loaded:
    outcome: loaded
    outputs:
      entries: ${{ templates.scoped }}
      forbid: ${{ flatten(templates.scoped.map(entry, templates.patterns(entry))) }}

  unreadable:
    outcome: unreadable
    exit: 1
    outputs:
      problems: ${{ templates.problems }}
