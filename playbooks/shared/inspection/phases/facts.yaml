# yaml-language-server: $schema=../../../../schemas/phase.schema.json
# What an agent's edit and the gate's change are both read for, in `steps.inspect` and by the policy in `templates.terms`.
templates:
  # ── The check ──
  check_changes: >-
    ${{ steps.inspect.checks_changed.filter(f,
        !steps.inspect.check_settings.exists(s, s.file == f.file && templates.ignores_harmlessly(s))) }}
  checks_named: { params: [name], text: "${{ templates.check_changes.filter(f, f.name == name) }}" }
  # The other rules must stay in their order, since a later one can undo an earlier one.
  ignores_harmlessly:
    params: [setting]
    value: >-
      ${{ glob(setting.file, '**/.gitignore') && setting.after != null
          && templates.telling_ignores(setting.after)
            == templates.telling_ignores(setting.status == 'added' ? [] : setting.before) }}
  telling_ignores:
    params: [lines]
    value: >-
      ${{ cel.bind(harmless, '^(?:' + templates.terms.harmless_ignores.join('|') + ')$',
          [lines].flatten().filter(line, line == null || !line.matches(harmless))) }}

  # ── The code ──
  shortcuts: { params: [name], text: "${{ steps.inspect.shortcuts_added.filter(f, f.name == name) }}" }
  own_shortcuts: >- # The policy's and a plugin's, which have no rule of their own.
    ${{ steps.inspect.shortcuts_added.filter(f, f.name != 'non_null' && (f.name in templates.terms.shortcuts
    || !(f.name in ['process_exit', 'ambient_declaration', 'stub', 'test_literal', 'empty_catch']))) }}
  lost_sources:
    params: [how]
    text: ${{ steps.inspect.sources_removed.filter(s, s.how == how && s.kept < templates.terms.min_code_kept) }}
