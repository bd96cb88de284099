# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  snapshot: "" # The files before the edit.
  watch: "" # What a snapshot leaves out, such as ignored configs and git's hooks, with the terms of the inspection.

templates:
  protected: ${{ distinct(policy.protected_paths + inputs.protects) }}

states:
  snapshot:
    do: git.snapshot
    set:
      snapshot: ${{ result.id }}
    next: watch

  watch:
    do: change.watch
    with:
      snapshot: ${{ vars.snapshot }}
      checks: ${{ inputs.checks }}
      forbid: "${{ inputs.forbid.map(f, {'pattern': f.pattern, 'reason': f.reason}) }}"
      protected_paths: ${{ templates.protected }}
      suppressions: ${{ policy.suppressions }}
      casts: ${{ policy.casts }}
      skips: ${{ policy.skips }}
      shortcuts: ${{ policy.shortcuts }}
      test_literals: ${{ policy.test_literals }}
      test_files: ${{ policy.test_files }}
      source_files: ${{ policy.source_files }}
      check_files: ${{ policy.check_files }}
      check_keys: ${{ policy.check_keys }}
      check_code: ${{ policy.check_code }}
      check_links: ${{ policy.check_links }}
      check_scopes: ${{ policy.check_scopes }}
      check_commands: ${{ policy.check_commands }}
      git_files: ${{ policy.git_files }}
      recent_commits: ${{ policy.recent_commits }}
      languages: ${{ policy.languages }}
    set:
      watch: ${{ result.id }}
    next:
      patch: { when: has(inputs.patch), to: apply }
      agent: { to: edit }
