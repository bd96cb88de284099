# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: research-errors
format: 1
internal: true
description: Looks errors up on the web or, when `deep`, in the docs, changelogs and known issues of what is installed.

inputs:
  errors: list<Diagnostic>! # The errors that remain.
  deep: { type: boolean, default: false, description: Whether to go into the installed versions. }
  tier: { type: string, default: strong, description: "Which of the config's `agent.models` to use." }

policy:
  # How many of the errors to search for.
  most_errors: 3
  # How many results go into the prompt.
  most_results: 3
  # The package of each checker that is not named after it.
  checker_packages: { tsc: typescript }

schema:
  policy: { checker_packages: map<string> }
  vars: { packages: result<check.environment>.packages, findings: list<string> }
  outputs: { findings: list<string>! }

vars:
  packages: []
  findings: []
  unsearched: "" # Why the search gave no answer.

templates:
  headlines: >-
    ${{ inputs.errors.map(d, trim(d.code + ' ' + d.message.split('\n')[0]).truncate(200))
        .distinct().slice(0, policy.most_errors) }}
  # The packages that the errors name, and the checkers themselves.
  involved: >-
    ${{ vars.packages.filter(p, inputs.errors.slice(0, 200).exists(d,
          p.name in d.message || p.name == policy.checker_packages[?d.tool].orValue(d.tool))) }}
  # One search to a line.
  searches: |-
    ${{ if !inputs.deep }}
    ${{ templates.headlines.join('\n') }}
    ${{ else if size(templates.involved) > 0 }}
      ${{ for p in templates.involved.slice(0, 2) }}
    ${{ p.name }} ${{ p.version }} ${{ templates.headlines[0] }}
    ${{ p.name }} ${{ p.version }} breaking change migration
      ${{ end }}
    ${{ else }}
      ${{ for headline in templates.headlines }}
    ${{ headline }} known issue
      ${{ end }}
    ${{ end }}
  queries: ${{ templates.searches.findAll(r'[^\n]+') }}
  lead:
    params: [found]
    text: |-
      ${{ found.title }} (${{ found.url }})
      ${{ found.excerpt.truncate(1500) }}
  question: { file: ../prompts/research.md }

start: list_versions
states:
  list_versions:
    do: check.environment
    set:
      packages: ${{ result.packages }}
    next: search

  search:
    do: research.search
    with:
      queries: ${{ templates.queries }}
    next:
      answered:
        when: result.status == 'ok'
        set:
          findings: ${{ result.results.slice(0, policy.most_results).map(found, templates.lead(found)) }}
        to: choose_researcher
      unavailable:
        set:
          unsearched: ${{ result.detail }}
        to: choose_researcher

  choose_researcher:
    do: agent.describe
    next:
      has_the_web: { when: result.web_search, to: ask_agent }
      # What is installed has its docs and changelogs with it.
      reads_installed_docs: { when: inputs.deep && run.agent != 'manual', to: ask_agent }
      cannot_help: { to: conclude }

  ask_agent:
    do: agent.ask
    with:
      prompt: ${{ templates.question }}
      task: ${{ if inputs.deep }}deep-research${{ else }}web-research${{ end }}
      tier: ${{ inputs.tier }}
      web: ${{ steps.choose_researcher.web_search }}
    next:
      answered:
        when: result.ok && trim(result.summary) != ''
        append:
          findings: ${{ result.summary }}
        to: conclude
      silent: { to: conclude }

  conclude:
    next:
      something:
        when: size(vars.findings) > 0
        say: Research found ${{ plural(size(vars.findings), 'lead') }}.
        to: researched
      nothing:
        say: ${{ trim('Research found nothing, so the round goes on without. ' + vars.unsearched) }}
        to: researched

  researched:
    outcome: researched
    outputs:
      findings: ${{ vars.findings }}
