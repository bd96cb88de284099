# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: explain-code
format: 1
internal: true
description: Finds the page on a ruff, ty or mypy code, in any letter case.

inputs:
  code: { type: string, required: true, description: Such as F401 or invalid-assignment. }
  type_checkers: { type: list<string>, default: [ty], description: "The project's, for a name that ty and mypy share." }

policy:
  # What the checkers report under a code that is no rule, and so has no page.
  own_pages:
    invalid-syntax: >-
      The file is not valid Python for the project's target version. Until it is, other findings in it stay hidden.
    io: The file could not be read. Ruff and ty read UTF-8 only, whatever a coding line says.
    panic: The checker crashed on the file, so its findings there are unknown.

templates:
  code: ${{ inputs.code.trim().lowerAscii().replaceMatches('^ty-', '') }}

vars:
  # A ruff code is letters and then digits. ty's rules have names.
  tool: ${{ if inputs.code.matches(r'^\s*[A-Za-z]+[0-9]+\s*$') }}ruff${{ else }}ty${{ end }}

schema:
  outputs: { tool: string!, code: string, page: string, hint: string }

start: choose_source
phases:
  mypy:
    description: mypy has no command that explains a code, so its pages are kept here.
    file: phases/mypy-codes.yaml

states:
  choose_source:
    next:
      no_rule: { when: templates.code in policy.own_pages, to: own_page }
      of_mypy: { when: conditions.of_mypy, to: mypy_page }
      not_of_mypy: { when: "vars.tool == 'ty' && inputs.type_checkers == ['mypy']", to: ask_ty_instead }
      rule: { to: ask_tool }

  ask_tool:
    do: toolkit.explain
    with:
      tool: ${{ vars.tool }}
      code: ${{ templates.code }}
    next:
      found: { when: result.found, to: tool_page }
      not_found: { to: unknown }

  tool_page:
    outcome: explained
    outputs:
      tool: ${{ vars.tool }}
      code: ${{ steps.ask_tool.code }}
      page: |-
        # ${{ distinct([steps.ask_tool.code, steps.ask_tool.name]).join(': ') }} (${{ vars.tool }})

        ${{ steps.ask_tool.text }}

  own_page:
    outcome: explained
    outputs:
      tool: ${{ vars.tool }}
      code: ${{ templates.code }}
      page: |-
        # ${{ templates.code }}

        ${{ policy.own_pages[templates.code] }}

  unknown:
    outcome: unknown
    exit: 1
    outputs:
      tool: ${{ vars.tool }}
      hint: |-
        ${{ if steps.ask_tool.code != '' }}
        Did you mean ${{ steps.ask_tool.code }}?
        ${{ else }}
        Give a ruff code such as F401, a ty rule such as invalid-assignment, or a mypy code such as arg-type.
        ${{ end }}
