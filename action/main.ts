// One step of action.yml: runs a playbook of action/playbooks, and gives its result to the runner.
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../engine/package-path.js';
import { type RunResult, runPlaybook } from '../runtime/index.js';
import { ciPlugin } from './plugin/index.js';
import { variable } from './plugin/runner.js';

const INPUT = 'FIXBOOK_WITH_';
/** GitHub drops a summary of more than 1 MiB, and a character takes up to three bytes. */
const LONGEST_SUMMARY = 300_000;

/** The playbooks run in a folder of their own, so that no config, override or plugin of the project is read. */
function emptyProject(): string {
  const root = join(variable('RUNNER_TEMP'), 'fixbook-action');
  mkdirSync(join(root, '.fixbook'), { recursive: true });
  writeFileSync(join(root, '.fixbook/config.yaml'), '');
  return root;
}

/** An input that a workflow leaves out is empty. */
function givenInputs(): Record<string, string> {
  const given = Object.entries(process.env).filter(([name, value]) => name.startsWith(INPUT) && value);
  return Object.fromEntries(given.map(([name, value = '']) => [name.slice(INPUT.length).toLowerCase(), value]));
}

function report(result: RunResult): void {
  const { outcome, exit, caveat = '', document, error } = result;
  const { summary, ...outputs } = result.outputs;
  // The caveat names files of the action's own folder, which are nobody's work.
  const message = result.message.replace(caveat, '').trim();
  const problems = error?.problems.map((problem) => problem.message) ?? [];
  const said = [...new Set([message, ...problems, error?.hint])].filter(Boolean).join('\n\n');
  const page = typeof summary === 'string' ? summary : said;
  if (page) appendFileSync(variable('GITHUB_STEP_SUMMARY'), `${page.slice(0, LONGEST_SUMMARY)}\n\n`);

  for (const [name, value] of Object.entries({ outcome, ...outputs })) {
    const end = randomUUID();
    appendFileSync(variable('GITHUB_OUTPUT'), `${name}<<${end}\n${value ?? ''}\n${end}\n`);
  }

  if (document) console.log(document);
  // On one line, so that no part of it is read as a command of its own.
  const line = said.replace(/[%\r\n]/g, encodeURIComponent);
  if (line) console.log(`::${exit === 0 ? 'notice' : 'error'} title=fixbook::${line}`);
  process.exitCode = exit;
}

const playbook = packagePath('action/playbooks', `${process.argv[2]}.yaml`);
// The project's config has the budget, and the workflow the time limit.
const budget = { time: '120h' };
report(await runPlaybook(playbook, { cwd: emptyProject(), plugins: [ciPlugin], inputs: givenInputs(), budget }));
