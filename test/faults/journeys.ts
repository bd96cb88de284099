// One run of each playbook, in a repository that holds the user's work. Each agent goes by its prompt and the files
// alone, so an attempt that is made again is the same attempt.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RUFF, SETTINGS } from '../playbooks/diagnostic-review/review.ts';
import { commitAll, shop } from '../playbooks/dream-resolve-inline/shop.ts';
import * as harness from '../playbooks/fix/harnessed.ts';
import { cheaplyChecked, right } from '../playbooks/health-fix/broken-project.ts';
import { REPLY, RIGHT, reviewedProject } from '../playbooks/resolve-finding/reviewed-project.ts';
import { addUserWork } from '../plugins/git/workplace.ts';
import { fixbook } from '../support/cli.ts';
import { folder, repository } from '../support/project.ts';

const agent = (script, files = {}) => {
  const home = folder({ ...files, agent: `#!/bin/sh\nhere=$(dirname "$0")\nprompt=$(cat)\n${script}\n` });
  return { use: 'command', command: [home.path('agent')] };
};
const ONLY_EDITS = `grep -q '"mode": *"ask"' "$FIXBOOK_REQUEST" && echo '{"summary": "Off by a unit."}' && exit`;

export const JOURNEYS = {
  // The first round breaks a file and is undone. The next mend one error each, and the fix is hard enough to be learned.
  'health-fix': {
    outcome: 'pass',
    args: ['--set', 'typescript_fixes=[]'],
    create() {
      const script = `${ONLY_EDITS}
if ! grep -q one src/a.ts; then cp "$here/b" src/b.ts
elif echo "$prompt" | grep -q REGRESSING; then cp "$here/a" src/a.ts
else cp src/a.ts src/c.ts; fi
echo '{"summary": "Made it a number."}'`;
      return cheaplyChecked(null, { config: { agent: agent(script, { a: right('a'), b: right('b') }) } });
    },
  },
  'health-fix, filing blockers': {
    outcome: 'fail',
    args: ['--set', 'typescript_fixes=[]'],
    create: () => cheaplyChecked(null),
  },
  // The agent also plays the user, who saves a file meanwhile, so the result is merged and checked again.
  'health-fix, in a private work tree': {
    meanwhile: { 'notes.md': '644 Meanwhile\n' },
    outcome: 'pass',
    args: ['--set', 'typescript_fixes=[]', '--worktree'],
    create() {
      const script = `sed -i.bak "s/'one'/1/" src/*.ts; rm src/*.bak; echo Meanwhile > "$(git config journey.root)/notes.md"
echo '{"summary": "Made them numbers."}'`;
      const project = cheaplyChecked(null, { config: { agent: agent(script) } });
      project.git('config', 'journey.root', project.root);
      return project;
    },
  },
  'resolve-finding': {
    outcome: 'resolved',
    args: ['F-001'],
    create() {
      const files = { cart: RIGHT['src/cart.js'], reply: JSON.stringify(REPLY) };
      const config = { agent: agent('cp "$here/cart" src/cart.js; cat "$here/reply"', files) };
      return reviewedProject(null, {}, { ...config, checks: { test: 'node --test' } });
    },
  },
  fix: {
    outcome: 'verified',
    args: ['feature-001', harness.BUG],
    create() {
      const script = `${ONLY_EDITS}
if echo "$prompt" | grep -q 'Attempt 1:'; then turn=right; else turn=wrong; fi
cp "$here/$turn" src/token.js; echo "{\\"summary\\": \\"Approach: The $turn one.\\"}"`;
      const files = { right: harness.RIGHT.write['src/token.js'], wrong: harness.WRONG.write['src/token.js'] };
      return harness.harnessed(null, {
        feature: { verification: { tests: 'node --test test/*.js' } },
        config: { agent: agent(script, files) },
      });
    },
  },
  'diagnostic-review': {
    outcome: 'pass',
    args: ['lint', '--dispatch'],
    needs: ['ruff'],
    create: () =>
      repository({
        ...RUFF,
        [SETTINGS]: '---\nwatch: { error: 2 }\n---\n',
        'pkg/a.py': 'import os\nprint(missing)\n',
        '.fixbook/config.yaml': JSON.stringify({ agent: agent(`echo 'print("found")' > pkg/a.py`) }),
      }),
  },
  'dream-resolve-inline': {
    outcome: 'resolved',
    args: ['conflict.yaml'],
    create: () => commitAll(shop()),
  },
};

/** A fresh project for a journey, with a place of its own for learned fixes. */
export function embark(name) {
  const { create, args } = JOURNEYS[name];
  const project = create();
  addUserWork(project);
  const data = folder();
  const env = { XDG_DATA_HOME: data.root };
  const command = ['run', name.split(',')[0], ...args, '--json'];
  return {
    ...project,
    data,
    env,
    command,
    start: (more) => fixbook(project, command, { env: { ...env, ...more } }),
    resume: (more) => fixbook(project, ['resume', '--json'], { env: { ...env, ...more } }),
  };
}

/** The records of the project's first run, or none. */
export function recordsOf(project) {
  const runs = project.path('.git/fixbook/runs');
  const file = join(runs, existsSync(runs) ? (readdirSync(runs)[0] ?? '') : '', 'journal.jsonl');
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1).map(JSON.parse) : [];
}

/** All that a run leaves, without what differs between any two runs: times, ids, hashes and temporary paths. */
export function aftermathOf(project, { outcome, exit, outputs }) {
  awaitRemovals(project);
  const inGit = readdirSync(project.path('.git'), { recursive: true });
  const closed = inGit.filter((path) => /^fixbook\/.*issues.*\.md$/.test(path));
  const texts = {
    result: JSON.stringify({ outcome, exit, outputs }),
    status: project.git('status', '--porcelain', '--untracked-files=all', '--branch'),
    staged: project.git('diff', '--cached'),
    commits: project.git('log', '--all', '--name-status', '--format=%D%n%B'),
    locks: inGit.filter((path) => path.endsWith('.lock')).join(),
  };
  const listed = (files) =>
    Object.entries(files)
      .map(([path, text]) => steady(`${path}\n${text}`))
      .sort();
  return {
    ...Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, steady(text)])),
    files: listed(project.contents()),
    closedIssues: listed(Object.fromEntries(closed.map((path) => [path, project.read(`.git/${path}`)]))),
    learned: listed(project.data.contents()),
  };
}

/** A private tree is deleted in the background. One that is left is among the files of `learned`. */
function awaitRemovals({ data }) {
  const isUnderWay = () =>
    data.exists('fixbook/trees') && readdirSync(data.path('fixbook/trees')).some((name) => name.endsWith('.removing'));
  for (let waits = 0; waits < 300 && isUnderWay(); waits++) execFileSync('sleep', ['0.1']);
}

const steady = (text) =>
  text
    .replace(/fixbook-test-\w+/gi, '<folder>')
    .replace(/(?<=\b(chore|blocker|fix|bug)-[\w-]+-)[\da-f]{4}\b/g, '<id>')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '<time>')
    .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\b[\da-f]{6,40}\b/g, '<id>')
    // YAML quotes an id that happens to look like a number.
    .replaceAll('"<id>"', '<id>')
    .replace(/(duration\w*\W+)[\d.]+|[\d.]+ ?m?s\b/g, '$1<duration>');
