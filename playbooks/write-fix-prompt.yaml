# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: write-fix-prompt
format: 1
internal: true
description: Writes the prompt for one attempt at some errors. However many there are, it lists a batch and points to a file.

inputs:
  errors: { type: array, required: true, description: The errors to fix. }
  sent: { type: array, default: [], description: "The fingerprints in earlier prompts, once for each time." }
  signals: { type: array, default: [], description: What read-signals gave. }
  approaches: { type: array, items: { type: string }, default: [], description: "What has failed, and how." }
  skills: { type: array, default: [], description: Notes from earlier runs. }
  research: { type: array, items: { type: string }, default: [], description: What research found. }
  excerpts: { type: array, default: [], description: "Code around the errors, each with its `file`, first `line` and `source`." }
  assessment: { type: string, default: "", description: The agent's last self-assessment. }
  allow_test_edits: { type: boolean, default: false, description: Whether the agent may change tests. }

policy:
  # The most errors that one prompt lists.
  most_errors: 40
  # The most excerpts of code in one prompt, and the most characters of each.
  most_excerpts: 8
  longest_excerpt: 4000

vars:
  # Syntax errors and the like come first, then the errors sent least often, then the commonest causes.
  batch: >-
    ${{ cel.bind(times, inputs.sent.countBy(print, print), cel.bind(causes, inputs.errors.countBy(d, d.code),
        inputs.errors.sortBy(d, [d.kind in ['finding', 'test'], times[?d.fingerprint].orValue(0), -causes[d.code], d.code])
        )).slice(0, policy.most_errors) }}
  error_file: ""

templates:
  line:
    params: [d]
    text: >-
      ${{ d.file == '' ? d.source : d.file + (d.line > 0 ? ':' + string(d.line) : '') }}:
      ${{ trim(d.code + ' ' + d.message.truncate(d.kind == 'finding' ? 600 : 4000)) }}
  section: { params: [title, parts], text: "${{ size(parts) == 0 ? '' : '\\n\\n## ' + title + '\\n\\n' + parts.join('\\n') }}" }
  excerpts: ${{ cel.bind(files, vars.batch.map(d, d.file), inputs.excerpts.filter(e, e.file in files)).distinct().slice(0, policy.most_excerpts) }}
  brief: { file: prompts/error-brief.md }
  prompt: { file: prompts/fix-errors.md }

start: weigh
states:
  weigh:
    next:
      too_many_to_list: { when: size(inputs.errors) > policy.most_errors, to: list_all }
      all_fit: { to: written }

  list_all:
    do: file.attach
    with:
      name: errors.txt
      content: ${{ inputs.errors.map(d, templates.line(d) + '\n').join('') }}
    set:
      error_file: ${{ result.path }}
    next: written

  written:
    outcome: written
    outputs:
      prompt: ${{ templates.prompt }}
      brief: ${{ templates.brief }}
      sent: ${{ vars.batch.map(d, d.fingerprint) }}
