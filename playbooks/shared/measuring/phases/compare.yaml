# yaml-language-server: $schema=../../../../schemas/phase.schema.json
templates:
  new:
    params: [list, earlier]
    text: ${{ cel.bind(known, earlier.orValue([]).map(d, d.fingerprint), list.filter(d, !(d.fingerprint in known))) }}
  # An edit that imports a package which no manifest has needs something that is not there, too.
  lacking:
    params: [list]
    text: ${{ list.orValue([]).filter(d, d.class == 'environment' || d.?unresolved.cause == 'undeclared') }}
  introduced_environment: ${{ templates.new(templates.lacking(templates.heeded), templates.lacking(inputs.?previous.all)) }}

states:
  account:
    call: account-for-change
    with:
      before: "${{ merge({'errors': [], 'hiding': []}, inputs.previous) }}"
      after:
        all: ${{ steps.classify }}
        errors: ${{ templates.errors }}
        # With `wanted`, no other diagnostic may appear either.
        new: "${{ templates.new(has(inputs.wanted) ? templates.heeded : templates.errors, inputs.previous.?all) }}"
        introduced_environment: ${{ templates.introduced_environment }}
        hiding: ${{ templates.hiding }}
        unchecked: ${{ templates.unchecked }}
        jobs: ${{ steps.run_checks.jobs }}
        broken_tests: ${{ steps.compare_tests.broken }}
        lost_tests: ${{ steps.compare_tests.lost }}
        mended_tests: ${{ steps.compare_tests.mended }}
      hunks: ${{ inputs.hunks }}
      growth: ${{ inputs.growth }}
    next: measured
