# After the procedure in github.com/forumone/f1-genai-starter, skills/npm-package-updates/SKILL.md.
playbook: npm-package-updates
format: 1
description: Updates npm packages within their ranges, then each major version that a person picks, with a commit for each.

policy:
  # The scripts of package.json that every update must pass. One that the project lacks is left out.
  scripts: [build, lint, test]
  # Globs of the packages whose major version is to stay.
  hold: []

types:
  Major: { name: string!, current: string!, latest: string!, is_dev: boolean! }
  Impact:
    breaking: list<string>! # The breaking changes between the two versions.
    affected: list<string>! # The files of this project that they touch.
    verdict: safe | needs_changes | blocked!
    sources: list<string>! # The addresses of what you read.

vars:
  scripts: []
  majors: []
  report: []

schema:
  policy: { hold: list<string> }
  vars: { scripts: list<string>, majors: list<Major>, report: list<string> }

templates:
  research: { file: prompts/research.md, params: [major] }
  choose: { file: prompts/choose.md }
  chosen: { value: "${{ steps.choose.answer.findAll('[^\\\\s,]+') }}" }

start: prepare
phases:
  within_ranges:
    description: Install what is locked, then take every minor and patch version at once.
    states:
      prepare:
        steps:
          - { name: manifest, do: file.read, with: { path: package.json, format: json } }
          - set: { scripts: "${{ policy.scripts.filter(script, steps.manifest.data.?scripts[?script] != null) }}" }
          - { if: size(vars.scripts) == 0, outcome: error, say: "No package.json here has one of the scripts ${{ policy.scripts.join(', ') }}." }
          - { name: install, do: install.run, with: { command: npm ci, folder: . } }
          - { if: "!steps.install.ok", outcome: error, say: "npm ci failed.\n${{ steps.install.output }}" }
        next: minors

      minors:
        call: parts/apply-update.yaml
        with: { npm: [update, --save], title: Update minor and patch versions, scripts: "${{ vars.scripts }}" }
        append: { report: "${{ result.message }}" }
        next:
          failed: { when: result.outcome == 'undone', to: incomplete }
          sound: { to: list_majors }

  majors:
    description: Research each major version, let a person pick, and take the picked ones in turn.
    file: phases/majors.yaml

states:
  done: { outcome: pass, say: "${{ vars.report.join('\\n') }}" }
  incomplete: { outcome: incomplete, exit: 1, say: "${{ vars.report.join('\\n') }}" }

invariants:
  a-person-picks-the-majors: { before: upgrade, require: choose }
