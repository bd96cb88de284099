# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: research-errors
defaults:
  inputs:
    errors: [{ tool: tsc, code: TS2589, message: Type instantiation is excessively deep in zod. }]
  given:
    agent.describe: { web_search: false }
scenarios:
  offline, it says so and goes on:
    given:
      research.search: { status: offline, detail: GitHub cannot be reached. }
    expect: { outputs: { findings: [] }, says: GitHub cannot be reached., never: agent.ask }

  an agent with web search is asked to use it:
    given:
      agent.describe: { web_search: true }
      agent.ask: { summary: Annotate the schema. }
    expect:
      outputs: { findings: [Annotate the schema.] }
      with:
        agent.ask: { web: true }

  deep research goes by the installed versions:
    inputs: { deep: true }
    given:
      check.environment: { packages: [{ name: react, version: 19.0.0 }, { name: zod, version: 4.1.0 }] }
    expect:
      with:
        research.search: { queries: [{ contains: zod 4.1.0 TS2589 }, zod 4.1.0 breaking change migration] }
        agent.ask: { web: false, prompt: { contains: changelogs } }
