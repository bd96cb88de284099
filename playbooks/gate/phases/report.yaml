# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  write_reports:
    steps:
      - if: size(vars.findings) > 0
        do: check.write
        with: &findings
          format: github
          findings: ${{ vars.findings.map(one, templates.entry(one)) }}
          levels: { fail: error, review: warning }
          prefix: ${{ steps.find_base.prefix }}
        set: { annotations: "${{ result.text }}" }
      - if: inputs.format == 'sarif'
        do: check.write
        with: { <<: *findings, format: sarif, tools: [fixbook] }
        set: { sarif: "${{ result.text }}" }
    next:
      rejected: { when: templates.verdict == 'fail', to: fail }
      doubtful: { when: templates.verdict == 'review', to: review }
      clean: { to: pass }

vars:
  annotations: ""
  sarif: ""

schema:
  outputs:
    verdict: pass | review | fail
    base: string
    files: list<string>
    findings: list<GateFinding>
    old_errors: integer
    fixed_errors: integer
    checked: list<string>
    not_checked: list<Unchecked>
    flaky: list<string>
    markdown: string
    annotations: string

templates:
  verdict: ${{ (vars.findings.map(one, one.level) + ['pass'])[0] }}
  facts:
    value:
      verdict: ${{ templates.verdict }}
      base: ${{ steps.find_base.commit }}
      files: ${{ steps.find_base.files }}
      findings: ${{ vars.findings }}
      old_errors: ${{ templates.old_errors }}
      fixed_errors: ${{ templates.fixed_errors }}
      checked: ${{ templates.checked }}
      not_checked: ${{ templates.gaps }}
      flaky: ${{ templates.flaky }}
  outputs: "${{ merge(templates.facts, {'markdown': templates.markdown, 'annotations': vars.annotations}) }}"
  old_errors: ${{ size(vars.?now.errors.orValue([]).filter(d, d.fingerprint in vars.old)) }}
  # An error that is hidden now is not fixed.
  fixed_errors: >-
    ${{ size(steps.?compare.fixed.orValue([]).filter(d, d.severity == 'error' && d.source in templates.checked)) }}
  checked: >-
    ${{ vars.?now.sources.orValue([])
        .filter(source, !run.dry_run && vars.now.jobs.all(job, job.source != source || job.evidence == 'complete')) }}
  gaps: >-
    ${{ vars.?now.jobs.orValue([])
          .filter(job, job.tool == '' && job.evidence == 'complete'
            && vars.now.errors.exists(d, d.source == job.source && d.fingerprint in vars.old))
          .map(job, {'what': job.command, 'why': 'It fails in the base too, and may have stopped at an old error.'})
        + [steps.?measure_base.message.orValue('')].map(why, why != '', {'what': 'the base', 'why': why})
        + vars.?now.not_checked.orValue([]) }}
  flaky: ${{ vars.?now.flaky_tests.orValue([]).map(test, test.name) }}

  # ── For programs ──
  documents:
    value:
      json: "${{ toJson(templates.facts) }}\n"
      sarif: ${{ vars.sarif }}
      github: ${{ vars.annotations }}
      markdown: ${{ templates.markdown }}
  document: "${{ inputs.format == 'text' ? null : templates.documents[inputs.format] }}"
  entry:
    params: [one]
    value:
      tool: fixbook
      code: ${{ one.rule }}
      severity: ${{ one.level }}
      file: ${{ if one.file == '' }}.${{ else }}${{ one.file }}${{ end }} # GitHub refuses SARIF without a location.
      line: ${{ one.line }}
      column: 1
      message: ${{ one.message }}
      suggestion: ${{ one.remedy }}
      fingerprint: ${{ one.fingerprint }}

  # ── For people ──
  text: { file: ../prompts/report.txt }
  markdown: { file: ../prompts/report.md }
  listed: ${{ vars.findings.slice(0, policy.most_listed) }}
  unlisted: ${{ size(vars.findings) - size(templates.listed) }}
  place:
    params: [one]
    text: ${{ one.file }}${{ if one.line > 0 }}:${{ one.line }}${{ end }}
  count:
    params: [level]
    text: ${{ size(vars.findings.filter(one, one.level == level)) }}
  change: ${{ plural(size(steps.find_base.files), 'changed file') }} since ${{ templates.short }}
  headline: |-
    ${{ if size(steps.find_base.files) == 0 }}
    Nothing has changed since ${{ templates.short }}, so no check was run.${{ if !has(inputs.since) && !has(inputs.base)
      }} To judge a branch, give --since main.${{ end }}
    ${{ else if run.dry_run }}
    A dry run does not judge the ${{ templates.change }}. The gate edits nothing, so run it without --dry-run.
    ${{ else if templates.verdict == 'pass' }}
    No new error, lost test or shortcut in the ${{ templates.change }}.
    ${{ else if templates.verdict == 'review' }}
    ${{ plural(templates.count('review'), 'finding') }} for a person to review in the ${{ templates.change }}.
    ${{ else }}
    ${{ plural(templates.count('fail'), 'finding') }} to fix${{ if templates.count('review') > 0
      }} and ${{ templates.count('review') }} to review${{ end }} in the ${{ templates.change }}.
    ${{ end }}
  of_the_base: >-
    ${{ if templates.old_errors > 0 }} Not counted: ${{ plural(templates.old_errors, 'error') }} that the base had too.${{
    end }}${{ if templates.fixed_errors > 0 && templates.verdict == 'pass' }} Fixed: ${{ templates.fixed_errors }}.${{ end }}
  not_checked: "${{ templates.gaps.map(one, one.what.truncate(100) + ': ' + one.why.truncate(400)) }}"
