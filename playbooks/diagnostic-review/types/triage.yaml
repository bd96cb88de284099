# What a review gives. The header is in every block, and the rest only in those of some passes.
TriageBlock:
  pass: string
  project_tier: string
  ty_coverage_gap: boolean
  suppressions_active: integer

  findings: list<TriageFinding> # From all, lint and typecheck, as are totals and watch.
  totals: TriageTotals
  watch: TriageWatch
  stats: list<TriageStatsRow> # From stats.
  in_baseline: integer # How many findings --new-only left out.
  skipped: list<SkippedFile>
  packages: list<PythonPackage> # In a workspace, those that were checked.
  notes: list<string> # Where the type checker that ran is not the project's own.

  explanation: { tool: string, code: string, page: string, suggested_fix: string }
  baseline: { path: string, count: integer, written: boolean }

  summary: string # From configure and curate, as are the proposals.
  proposals: list<SettingsProposal>
  detected: PythonDetection
  stale: list<Suppression>
  noisy: list<NoisyCode>

# A diagnostic, and what the review's tables make of it.
TriagedDiagnostic:
  type: Diagnostic
  properties:
    severity: string # error, warning, info, hint, or one that an override adds.
    standing: string # shown, suppressed, known (to the baseline), skipped, elsewhere, or failure (of the checker).
    category: string?

# A diagnostic as it is reported.
TriageFinding:
  file: string
  cell: integer # In a notebook, whose lines count within the cell.
  line: integer
  column: integer
  end_line: integer
  end_column: integer
  tool: string
  code: string
  severity: string
  category: string # Null for ruff's.
  message: string
  scope: { kind: string, name: string, start_line: integer, end_line: integer, source: string }
  scope_degraded: boolean # The file does not parse, so the scope is only lines.
  suggested_fix: string
  suppressed: boolean
  fingerprint: string

TriageTotals: { error: integer, warning: integer, info: integer, hint: integer, suppressed: integer }

TriageStatsRow: { code: string, tool: string, severity: string, count: integer, suppressed: integer }

# A file that a checker could not read, or crashed on.
SkippedFile: { file: string, reason: string, remedy: string }

# What came of the watch thresholds.
TriageWatch:
  crossed: list<CrossedThreshold>
  dispatched: boolean
  would_have_dispatched: boolean # But for plan mode.
  fixer: map<any> # The outputs of health-fix, and its `outcome`.

CrossedThreshold: { severity: string, count: integer, threshold: number }
