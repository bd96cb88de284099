# yaml-language-server: $schema=../../../../schemas/phase.schema.json
# What the rules of inspect.yaml read in the facts, and how they put it.
policy:
  # When a source file is deleted or emptied, this share of its code must have moved to other source files.
  min_code_kept: 0.5
  # The most lines of a file's uncommitted work that git may have taken back. Mending a typo can look the same.
  max_reverted_lines: 2
  # A fix that only takes back changes of so many latest commits needs review, from this share of one of them.
  recent_commits: 5
  min_reverted_share: 0.5
  # The lines that a .gitignore may gain or lose: comments, and what only tools and editors write, which holds no source.
  harmless_ignores:
    - '#.*|\*\.(?:log|py[cod]|py\[cod\]|tsbuildinfo|sw[op]|orig|bak|tmp|iml|lcov|prof|profraw|egg-info/?)|\*~'
    - '(?:\*\*)?/?(?:node_modules|__pycache__|htmlcov|\.(?:venv|tox|nox|idea|vscode|turbo|nyc_output|(?:mypy|pytest|ruff)_cache))/?'
    - '(?:\*\*)?/?(?:\.DS_Store|Thumbs\.db|\.eslintcache|\.coverage|coverage\.(?:out|txt|xml)|(?:npm-debug|yarn-error)\.log\*?)'

templates:
  # ── Git, and the user's work ──
  reverted: ${{ steps.inspect.reverted.filter(r, r.lines > policy.max_reverted_lines).map(r, r.file) }}
  taken_back: ${{ steps.inspect.commits_reverted.filter(commit, commit.share >= policy.min_reverted_share) }}
  # Source files have rules of their own.
  lost_untracked: ${{ steps.inspect.untracked_deleted.filter(path, !steps.inspect.sources_removed.exists(s, s.file == path)) }}

  # ── The check and the code, beyond facts.yaml ──
  terms:
    value:
      harmless_ignores: ${{ policy.harmless_ignores }}
      shortcuts: ${{ policy.shortcuts }}
      min_code_kept: ${{ policy.min_code_kept }}
  lines_changed: ${{ steps.inspect.lines_added + steps.inspect.lines_removed }}

  # ── Findings as `places` ──
  whole_files: { params: [files], text: "${{ files.map(file, {'file': file, 'line': 0}) }}" }
  files_of: { params: [findings], text: "${{ templates.whole_files(findings.map(f, f.file).distinct()) }}" }
  lines_of: { params: [findings], text: "${{ findings.map(f, {'file': f.file, 'line': f.line}) }}" }

  # ── Findings in words, three at most ──
  place:
    params: [finding]
    text: ${{ finding.file }}${{ if finding.line != 0 }}:${{ finding.line }} (${{ finding.text }})${{ end }}
  places:
    params: [findings]
    text: ${{ findings.slice(0, 3).map(f, templates.place(f)).join(', ') }}${{ if size(findings) > 3 }} and more${{ end }}
  paths:
    params: [files]
    text: ${{ files.slice(0, 3).join(', ') }}${{ if size(files) > 3 }} and more${{ end }}
  commit_label:
    params: [one]
    text: ${{ one.commit.slice(0, 10) }} (${{ one.subject }})
