// Runs a workflow's jobs as GitHub's runner would. Only GitHub's own actions are stand-ins.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import { execa } from 'execa';
import { parse } from 'yaml';
import { checkout, folder } from '../support/project.ts';
import { headerFor } from './git-server.ts';

export const FIXBOOK = 'OWNER/fixbook@COMMIT';
export const action = parse(readFileSync(join(checkout, 'action.yml'), 'utf8'));

const NEVER_CANCELLED = { name: 'cancelled', minArgs: 0, maxArgs: 0, call: () => new data.BooleanData(false) };

function evaluate(expression, context) {
  const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(context), [NEVER_CANCELLED]).parse();
  const values = JSON.parse(JSON.stringify(context), data.reviver);
  return new Evaluator(tree, values, new Map([['cancelled', NEVER_CANCELLED]])).evaluate().coerceString();
}

const fill = (text, context) => String(text).replace(/\$\{\{(.*?)\}\}/g, (_, inside) => evaluate(inside, context));
const fillAll = (map = {}, context = {}) =>
  Object.fromEntries(Object.entries(map).map(([name, value]) => [name, fill(value, context)]));

function holds(condition = 'true', context = {}, failed = false) {
  if (failed && !condition.includes('cancelled()')) return false;
  return evaluate(`!!(${condition.replace(/^\$\{\{|\}\}$/g, '')})`, context) === 'true';
}

function outputsIn(text) {
  const found = text.matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\n([\s\S]*?)\n\3)$/gm);
  return Object.fromEntries([...found].map(([, name, short, , long]) => [name, short ?? long]));
}

const STAND_INS = {
  async 'actions/checkout'({ ref, 'persist-credentials': persist = 'true' }, { workspace, github }) {
    const url = `${github.server_url}/${github.repository}`;
    const [key, header] = [`http.${github.server_url}/.extraheader`, `AUTHORIZATION: ${headerFor(github.token)}`];
    workspace.git('init', '--quiet');
    workspace.git('remote', 'add', 'origin', url);
    const fetch = ['-c', `${key}=${header}`, 'fetch', '--depth=1', 'origin', ref ?? github.sha];
    await execa('git', fetch, { cwd: workspace.root });
    workspace.git('checkout', '--quiet', '--detach', 'FETCH_HEAD');
    if (persist === 'true') workspace.git('config', key, header);
  },
  'actions/setup-node'() {},
  'actions/upload-artifact': ({ name, path }, { artifacts }) => cpSync(path, artifacts.path(name), { recursive: true }),
  'actions/download-artifact'({ pattern, path }, { artifacts }) {
    if (existsSync(artifacts.path(pattern))) cpSync(artifacts.path(pattern), path, { recursive: true });
  },
};

async function runScript(step, context, env, job) {
  const files = folder({ 'step.sh': fill(step.run, context), output: '', summary: '' });
  const { exitCode, all } = await execa('bash', ['-e', '-o', 'pipefail', files.path('step.sh')], {
    cwd: resolve(job.workspace.root, fill(step['working-directory'] ?? '.', context)),
    env: { ...env, GITHUB_OUTPUT: files.path('output'), GITHUB_STEP_SUMMARY: files.path('summary') },
    stdin: 'ignore',
    reject: false,
    all: true,
  });
  job.log += `${all}\n`;
  job.summary += files.read('summary');
  return { failed: exitCode !== 0, outputs: outputsIn(files.read('output')) };
}

async function runAction(given, { github, runner }, env, job) {
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default ?? '']);
  const context = { github, runner, inputs: { ...fillAll(Object.fromEntries(defaults), { github }), ...given } };
  const { failed, steps } = await runSteps(action.runs.steps, context, { GITHUB_ACTION_PATH: checkout, ...env }, job);
  const values = Object.entries(action.outputs).map(([name, { value }]) => [name, value]);
  job.outputs = fillAll(Object.fromEntries(values), { steps });
  return { failed, outputs: job.outputs };
}

async function runSteps(list, outer, outerEnv, job) {
  const context = { ...outer, steps: {} };
  let failed = false;
  for (const step of list) {
    if (!holds(step.if, context, failed)) continue;
    const [given, env] = [fillAll(step.with, context), { ...outerEnv, ...fillAll(step.env, context) }];
    let result = { failed: false, outputs: {} };
    if (step.run) result = await runScript(step, context, env, job);
    else if (step.uses === FIXBOOK) result = await runAction(given, context, env, job);
    else await STAND_INS[step.uses.split('@')[0]](given, job);
    if (step.id) context.steps[step.id] = result;
    failed ||= result.failed;
  }
  return { failed, steps: context.steps };
}

/**
 * Runs the jobs in turn, each in new folders, with the token that its `permissions` call for. Gives each that ran, with
 * `failed`, `log`, `summary`, `workspace` and the action's `outputs`.
 */
export async function runWorkflow(workflow, { event, tokens, secrets, env, artifacts = folder() }) {
  const jobs = {};
  for (const [name, { needs, permissions = workflow.permissions, ...definition }] of Object.entries(workflow.jobs)) {
    const github = {
      ...event,
      repository: env.GITHUB_REPOSITORY,
      server_url: env.GITHUB_SERVER_URL,
      token: tokens[permissions.contents],
    };
    if (!holds(definition.if, { github }, needs !== undefined && jobs[needs]?.failed !== false)) continue;
    const [workspace, temp] = [folder(), folder({ 'event.json': JSON.stringify(event.event) })];
    const context = { github, secrets, runner: { temp: temp.root } };
    const variables = {
      ...env,
      ...fillAll(workflow.env, context),
      GITHUB_ACTIONS: 'true',
      GITHUB_EVENT_NAME: event.event_name,
      GITHUB_EVENT_PATH: temp.path('event.json'),
      GITHUB_REF: event.ref,
      GITHUB_SHA: event.sha,
      GITHUB_WORKSPACE: workspace.root,
      RUNNER_TEMP: temp.root,
    };
    const job = { workspace, temp, github, artifacts, log: '', summary: '' };
    jobs[name] = Object.assign(job, { failed: (await runSteps(definition.steps, context, variables, job)).failed });
  }
  return jobs;
}
