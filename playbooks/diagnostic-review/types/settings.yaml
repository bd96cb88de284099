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

# A package of a workspace, or a project that is one package.
PythonPackage:
  path: string # From the root, which is `.`.
  is_package: boolean # False for the scripts at the root of a workspace.
  python_version: string # The oldest that it runs on, or empty.
  tier: string # As detected.
  type_checker: string
  stands_in_for: string # Its own checker, when that is not installed. Otherwise null.
  installed: list<string>
  configured: list<string>
  gap_packages: list<string>

# A change to the settings.
SettingsProposal:
  section: string
  why: string
  edit: { set: map<any>, suppress: Suppression, unsuppress: Suppression } # One of these, for toolkit.edit_settings.
  diff: string # Once it has been previewed.
  accepted: boolean # Once it has been answered.

# A code with enough findings to suppress, and the globs to suppress it in.
NoisyCode: { code: string, count: integer, files: list<string> }
