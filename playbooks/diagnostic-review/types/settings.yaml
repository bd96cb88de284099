# The toolkit's settings file.
ToolkitSettings: result<toolkit.settings>

# One entry under its `suppress`.
Suppression: item<ToolkitSettings.suppress>

# A suppression, ready to be matched.
SuppressionMatcher:
  written: Suppression
  key: string # Its code, in lower case.
  globs: list<string> # None means every file.

# What the project's own files say, whatever the settings do.
PythonDetection:
  tier: string
  ty_coverage_gap: boolean
  gap_packages: list<string>
  configured: list<string>
  installed: list<string>

# A change to the settings.
SettingsProposal:
  section: string
  why: string
  edit: { set: map<any>, suppress: Suppression, unsuppress: Suppression } # One of these, for toolkit.edit_settings.
  diff: string # Once it has been previewed.
  accepted: boolean # Once it has been answered.

# A code with enough findings to suppress, and the globs to suppress it in.
NoisyCode: { code: string, count: integer, files: list<string> }
