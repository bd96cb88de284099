# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: propose-settings
defaults:
  inputs:
    project:
      settings: { exists: false }
      detected: &detected { tier: partial, configured: [ruff], ty_coverage_gap: true, gap_packages: [django] }
scenarios:
  a new file gets every section:
    expect:
      outputs:
        proposals:
          - edit: { set: { tier: partial } }
          - edit: { set: { ty_coverage_gap: true } }
          - section: suppress
          - section: watch

  an existing file keeps its suppressions and watch, and --tier overrides the detection:
    inputs: { project: { settings: { exists: true }, detected: *detected }, tier: configured }
    expect:
      outputs: { proposals: [{ edit: { set: { tier: configured } } }, { section: ty_coverage_gap }] }
