# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-justify
format: 1
internal: true
description: Has the agent explain the divergence and trace each strategy forward, and reports any red flag in its answer.

inputs:
  brain: string! # The brain's folder.
  conflict: Conflict! # What the conflict file says.
  truth: GroundTruth! # The locked contract, and how each service stands to it.
  evidence: ConflictEvidence! # What was gathered.
  plan: ResolutionPlan! # The strategy that was chosen.
  setback: { type: string, default: "", description: Why an earlier resolution failed. }
  put_back: { type: list<RedFlag>, default: [], description: What its earlier answers were suspected of. }

policy:
  # How often the agent is asked when it gives no usable answer.
  max_asks: 2
  # The manual agent is given the path of a contract with more characters than this, and not its text.
  max_shown_contract: 20000
  # Regular expressions for the six rationalisations, matched in lower case. A line break in one stands for a space.
  rationalisations:
    recency: >-
      (?:because|since|as|pick\w*|choos\w*|prefer\w*|keep\w*|follow\w*|go\w* with)\b[^.;]{0,40}?\b(?:newer|newest|more
      recent(?:ly)?|most recent|latest) ?(?:service|version|one|implementation|code|written|deployed|updated|[,.;]|and\b|$)|\bis
      (?:the )?(?:newer|newest|more recent|most recent)\b|\b(?:newer|newest|latest)
      (?:\w+ )?(?:wins|is (?:probably )?(?:right|correct))
    forced_match: >-
      force\w* (?:both|them|the two|the services)\b[^.;]{0,30}?\b(?:match|align|agree)|and move on\b|just make
      (?:them|both)(?: sides)? match
    test_count: '(?:more|most|better|higher|fewer) (?:unit )?(?:tests|test coverage|coverage|tested)\b|\d+% (?:test )?coverage'
    deferral: >-
      (?:next|later|future|following) (?:sprint|iteration|quarter)|(?:fix|resolve|address|handle|revisit)\w*
      (?:it |this |that )?later\b|(?<!\b(?:the|a|its|their) )defer(?:red|ring)?\b|postpone|discuss
      (?:it |this )?further|further discussion
    close_enough: 'close enough|cosmetic|(?:basically|essentially|practically) the same|(?:trivial|harmless) difference'
    downstream_handles_it: >-
      (?:let|have|leave it to) (?:the |each )?(?:downstream|consumers?|clients?|callers?)\b[^.;]{0,20}?\b(?:handle|cope|deal|work
      around)|(?:downstream|consumers?|clients?|callers?) (?:can|could|should|will)
      (?:just |simply )?(?:handle|cope|deal with|work around|tolerate)
      (?:it|th[ei]s? (?:mismatch|difference)|the (?:mismatch|difference)|both|either)
  # A regular expression for what, standing just before a rationalisation, turns it down.
  denial: '(?:\b(?:not|never|nor|cannot|without|rather than|instead of|regardless of)|n[''’]t)\b[^.;,:]{0,25}'
  # Regular expressions for what, before or after it, grants a point in order to answer it: "may look cosmetic, but".
  # That is still put back to the agent, and does not stand if the agent says it again.
  concession:
    before: '\b(?:although|though|even if|despite)\b[^.;,:]{0,40}'
    after: '[^.;]{0,40}\b(?:but|yet)\b'

vars:
  asks: 0
  reason: ""
  flags: []

schema:
  vars: { flags: list<RedFlag> }

templates:
  prompt: { file: ../prompts/conflict-justify.md }
  analysis: ${{ steps.ask.outputs.reply }}

  # The rationalisations that the agent's own words use, and do not deny.
  statements: ${{ [templates.analysis.justification] + templates.analysis.changes.map(c, c.change) }}
  # A name in backticks is not an argument.
  argument: ${{ templates.statements.join('. ').lowerAscii().replaceMatches('`[^`\\s]+`', 'name') }}
  uses:
    params: [name]
    value: ${{ templates.argument.findAll(templates.pattern(name)) }}
  pattern:
    params: [name]
    text: >-
      (?<!${{ policy.denial }})${{ if inputs.put_back.exists(flag, flag.name == name)
      }}(?<!${{ policy.concession.before }})(?!(?:${{ policy.rationalisations[name] }})${{ policy.concession.after }})${{
      end }}\b(${{ policy.rationalisations[name] }})
  others: ${{ keys(policy.rationalisations).filter(name, size(templates.uses(name)) > 0) }}
  flag:
    params: [name, answer]
    text: 'Red flag: the justification rests on "${{ trim(templates.uses(name)[0]) }}". ${{ answer }}'

  # Services that it does not list as affected, or gives no change though they need one.
  left_out: >-
    ${{ distinct(inputs.plan.affected.filter(name, !(name in templates.analysis.affected_services))
    + inputs.plan.must_change.filter(name, !templates.analysis.changes.exists(c, c.service == name))) }}

  # All of them, so that the agent can answer them at once.
  flags: >-
    ${{ templates.others.map(name, {'name': name, 'finding': templates.suspicion(name)})
    + templates.left_out.map(service, {'name': 'left out ' + service, 'finding': templates.omission(service)}) }}
  suspicion:
    params: [name]
    text: >-
      "${{ trim(templates.uses(name)[0]) }}" reads like the rationalisation ${{ name }}.
  omission:
    params: [service]
    text: ${{ service }} is missing from `affected_services`, or must change and is missing from `changes`.

start: ask
states:
  ask:
    call: dream-resolve-inline-ask
    with:
      brain: ${{ inputs.brain }}
      task: justify-resolution
      prompt: ${{ templates.prompt }}
      reply_schema:
        type: object
        required: [root_cause, justification, affected_services, changes, counterfactuals, migration_plan]
        properties:
          root_cause: &sentence { type: string, pattern: '\S' }
          justification: *sentence
          affected_services: { type: array, items: *sentence }
          changes:
            type: array
            items:
              type: object
              required: [service, change, files]
              properties: { service: *sentence, change: *sentence, files: { type: array, items: *sentence } }
          counterfactuals:
            type: object
            required: [REVERT, ADAPT, VERSION, MEDIATE]
            properties:
              REVERT: &traced
                type: object
                required: [impact, assumption, evidence, if_wrong]
                properties: { impact: *sentence, assumption: *sentence, evidence: *sentence, if_wrong: *sentence }
              ADAPT: *traced
              VERSION: *traced
              MEDIATE: *traced
          migration_plan: { type: string }
    set:
      asks: ${{ vars.asks + 1 }}
      reason: ${{ result.outputs.reason }}
    next:
      answered: { when: result.outcome == 'answered', to: red_flags }
      again: { when: vars.asks < policy.max_asks, to: ask }
      spent: { to: stopped }

  # Patterns can only suspect, so the caller puts a flag back to the agent before it blocks the run.
  red_flags:
    set:
      flags: ${{ templates.flags }}
    next:
      recency:
        when: size(templates.uses('recency')) > 0
        set:
          reason: ${{ templates.flag('recency', 'Being newer does not make a service right.') }}
        to: stopped
      forced_match:
        when: size(templates.uses('forced_match')) > 0
        set:
          reason: ${{ templates.flag('forced_match', 'A divergence that is not understood comes back.') }}
        to: stopped
      test_count:
        when: size(templates.uses('test_count')) > 0
        set:
          reason: ${{ templates.flag('test_count', 'Tests can be thorough about the wrong contract.') }}
        to: stopped
      deferral:
        when: size(templates.uses('deferral')) > 0
        set:
          reason: ${{ templates.flag('deferral', 'A conflict is resolved now, or escalated.') }}
        to: stopped
      close_enough:
        when: size(templates.uses('close_enough')) > 0
        set:
          reason: ${{ templates.flag('close_enough', 'A different name or type is a different contract.') }}
        to: stopped
      downstream_handles_it:
        when: size(templates.uses('downstream_handles_it')) > 0
        set:
          reason: ${{ templates.flag('downstream_handles_it', 'A mismatch is mended at its source.') }}
        to: stopped
      added_by_policy:
        when: size(templates.others) > 0
        set:
          reason: ${{ templates.flag(templates.others[0], 'The policy calls that ' + templates.others[0] + '.') }}
        to: stopped
      service_left_out:
        when: size(templates.left_out) > 0
        set:
          reason: "Red flag: the resolution leaves out ${{ templates.left_out.join(', ') }}. It must cover every affected service."
        to: stopped
      none: { to: justified }

  justified:
    outcome: justified
    outputs:
      analysis: ${{ templates.analysis }}

  stopped:
    outcome: stopped
    exit: 1
    outputs:
      reason: ${{ vars.reason }}
      flags: ${{ vars.flags }}

invariants:
  no-red-flag-gets-through: { before: justified, require: red_flags.none, since: agent.ask }
