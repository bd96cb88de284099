# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: fix
defaults:
  inputs: { bug: Totals are wrong }
  given:
    harness.find: &project { feature: { id: bug, name: shop }, whole_project: true, fix_ids: [fix-bug-001] }
    test.command: { command: npm test }
scenarios:
  a bug needs no feature, and is told nothing of other bugs:
    expect:
      outputs: { fix: fix-bug-002, branch: fix/bug-totals-are-wrong }
      rules: choose_course.no_feature
      with:
        harness.recall: { id: fix-bug-002 }
        agent.edit: { prompt: { contains: "Fix this bug.\n" } }

  with nothing given it names --bug:
    inputs: { bug: "" }
    expect: { exit: 2, says: 'fixbook run fix --bug "' }

  two descriptions are refused:
    inputs: { description: Sums are wrong }
    expect: { exit: 2, rules: find.described_twice }

  the learned rules are in the prompt:
    given:
      harness.recall: { rules: [Keep money in cents] }
    expect: { with: { agent.edit: { prompt: { contains: "- Keep money in cents" } } } }

  a config that the harness's setup cut short is reported:
    given:
      harness.find: { <<: *project, config_cut_short: true }
    expect: { says: config.json breaks off, rules: agent.edit }

  an edit that an earlier run may have left names that run:
    inputs: { id: fix-bug-001, bug: "" }
    given:
      harness.find: { <<: *project, fix: { id: fix-bug-001, status: pending } }
      harness.loop: { feature: fix-bug-001, run: a1b2c3d4 }
      git.status: { dirty: [sum.js] }
    expect: { says: "`fixbook resume a1b2c3d4`" }

  a closed bug is not called verified, since its fix may be on another branch:
    inputs: { id: fix-bug-001, bug: "" }
    given:
      harness.find: { <<: *project, fix: { id: fix-bug-001, status: passing, branch: fix/it } }
    expect: { exit: 2, says: Its branch was fix/it., never: test.run }
