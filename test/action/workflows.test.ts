// The workflows of docs/ci.md, with the steps of action.yml, against a private bare repository and a scripted GitHub.
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { checkout, folder } from '../support/project.ts';
import { headerFor } from './git-server.ts';
import { documented, hosted, MODEL_KEY, page, TOKENS } from './hosted.ts';

const FORMS_OF_TOKENS = Object.values(TOKENS).flatMap((token) => [token, headerFor(token).split(' ')[1]]);
const tokensIn = (text) => FORMS_OF_TOKENS.filter((form) => text.includes(form));
const whoLooked = (seen) => [...new Set(seen.match(/(?<=^# )\w+$/gm))].sort();
const only = (workflow, name) => ({ ...workflow, jobs: { [name]: { ...workflow.jobs[name], needs: undefined } } });

async function filesWithTokens({ workspace, temp, artifacts }) {
  const patterns = FORMS_OF_TOKENS.flatMap((form) => ['-e', form]);
  return (await execa('grep', ['-rlF', ...patterns, workspace.root, temp.root, artifacts.root], { reject: false }))
    .stdout;
}

test('the gate fails a new error at the merge commit, and keeps one comment up to date', async () => {
  const site = await hosted();
  const workflow = documented('gate');
  const run = () => site.run(workflow, site.event('pull_request'), { tokens: { read: TOKENS.write } });

  const { gate } = await run();
  expect(gate, gate.log).toMatchObject({ failed: true, outputs: { outcome: 'fail', base: site.tip('main') } });
  expect(gate.log).toMatch(/^::error file=src\/new.js,line=1\b/m);
  expect(gate.summary).toContain('src/new.js');
  expect(gate.summary).not.toContain('src/old.js');
  expect(JSON.parse(readFileSync(gate.outputs.result, 'utf8')).outputs.old_errors).toBe(1);
  expect(site.pull.comments).toMatchObject([{ body: expect.stringContaining('src/new.js') }]);
  expect(await filesWithTokens(gate)).toBe('');

  site.commit({ 'src/new.js': 'export const fresh = 1;\n' });
  const { gate: again } = await run();
  expect(again, again.log).toMatchObject({ failed: false, outputs: { outcome: 'pass' } });
  expect(site.pull.comments).toMatchObject([{ body: expect.stringContaining(again.summary.trim()) }]);

  workflow.jobs.gate.steps.at(-1).with = { comment: true, args: '--eror-source "a b"' };
  const { gate: broken } = await run();
  expect(broken).toMatchObject({ failed: true, outputs: { outcome: 'error' } });
  expect(broken.log).toMatch(/Did you mean --error-source\?$/m);
  expect(site.pull.comments).toMatchObject([{ body: expect.stringContaining('could not judge') }]);
  expect(whoLooked(site.seen())).toEqual(['check', 'install']);
  expect(tokensIn(site.seen())).toEqual([]);
});

test('a red branch is repaired once, from a shallow checkout, and neither agent nor scripts see a token', async () => {
  const site = await hosted({ branch: "it's/$(broken)", commits: 12 });
  const head = site.tip();
  const workflow = {
    ...documented('repair'),
    env: { GH_TOKEN: '${{ github.token }}', GITHUB_TOKEN: '${{ github.token }}' },
  };
  const { fix, deliver } = await site.run(workflow, site.event('workflow_run'));

  expect(fix, fix.log).toMatchObject({ failed: false, outputs: { outcome: 'pass', base: site.base } });
  expect(fix.workspace.git('rev-parse', '--is-shallow-repository')).toBe('true');
  expect(deliver, deliver.log).toMatchObject({ failed: false, outputs: { outcome: 'pushed', commit: site.tip() } });
  expect(site.remote.git('rev-parse', `${site.tip()}^`)).toBe(head);
  expect(site.remote.git('rev-parse', `${site.tip()}^{tree}`)).toBe(fix.workspace.git('rev-parse', 'HEAD^{tree}'));
  expect(site.remote.git('diff', '--name-only', head, site.tip())).toBe('src/new.js');
  expect(deliver.summary).toContain(fix.summary.trim());
  expect(site.pull.comments).toMatchObject([{ body: expect.stringContaining(`pushed ${site.tip()}`) }]);

  const seen = site.seen();
  expect(whoLooked(seen)).toEqual(['agent', 'check', 'install']);
  expect(seen).toContain(MODEL_KEY);
  expect(tokensIn(seen + fix.log + deliver.log)).toEqual([]);
  expect(seen).not.toContain(deliver.temp.root);
  expect(await filesWithTokens(fix)).toBe('');

  const next = await site.run(workflow, site.event('workflow_run'));
  expect([next.fix.outputs.outcome, next.deliver.outputs.outcome]).toEqual(['skipped', 'nothing']);
  expect(next.fix.summary).toContain('not repaired again');
  expect(site.seen()).toBe(seen);
});

test("a bot's upgrade gets its repair as a pull request, which a second run updates", async () => {
  const site = await hosted({ branch: 'dependabot/npm/thing-2' });
  const [head, own] = [site.tip(), 'fixbook/repair/dependabot/npm/thing-2'];
  const [workflow, event] = [documented('repair-upgrades'), site.event('pull_request')];
  const { fix, deliver } = await site.run(workflow, event);

  const proposal = site.github.pulls[1];
  expect(deliver?.outputs, fix.log).toMatchObject({ outcome: 'proposed', 'pull-request': proposal?.html_url });
  expect(proposal).toMatchObject({ head: { ref: own }, base: { ref: 'dependabot/npm/thing-2' } });
  expect([site.tip(), site.remote.git('rev-parse', `${site.tip(own)}^`)]).toEqual([head, head]);
  expect(site.remote.git('log', '-1', '--format=%B', site.tip(own))).toContain('[dependabot skip]');

  const again = await site.run(only(workflow, 'deliver'), event, { artifacts: fix.artifacts });
  expect(again.deliver.outputs).toMatchObject({ outcome: 'proposed', commit: site.tip(own) });
  expect(site.github.pulls).toHaveLength(2);
  expect(site.pull.comments).toMatchObject([{ body: expect.stringContaining(proposal.html_url) }]);
});

test("nothing of a fork's is run, pushed or posted where there are secrets", async () => {
  const site = await hosted();
  const fork = { id: 2, full_name: 'stranger/shop' };
  for (const [name, event] of [
    ['repair', 'workflow_run'],
    ['repair-upgrades', 'pull_request_target'],
  ]) {
    const skipped = { failed: false, summary: expect.stringContaining('nothing for a fork') };
    expect(await site.run(documented(name), site.event(event, fork))).toMatchObject({ fix: skipped, deliver: skipped });
  }
  const { gate } = await site.run(documented('gate'), site.event('pull_request_target', fork));
  expect(gate).toMatchObject({ failed: true, summary: expect.stringContaining('Start the gate on `pull_request`') });
  expect([site.seen(), site.github.requests]).toEqual(['', []]);
});

test('a job that is set up wrongly stops before any code of the project runs, and says how to mend it', async () => {
  const site = await hosted();
  const mistakes = {
    'persist-credentials: false': (job) => delete job.steps[0].with,
    'contents: read': (job) => Object.assign(job.permissions, { contents: 'write' }),
    '"repair"': (job) => Object.assign(job.steps.at(-1).with, { mode: 'repare' }),
    'names no program': (job) => Object.assign(job.steps.at(-1).with, { fixbook: 'no-such-fixbook' }),
    'inside the workspace': (job) => {
      job.steps.splice(-1, 0, { run: 'mkdir bin; touch bin/fixbook; chmod +x bin/fixbook' });
      job.steps.at(-1).with.fixbook = 'bin/fixbook';
    },
  };
  for (const [remedy, make] of Object.entries(mistakes)) {
    const workflow = documented('repair');
    make(workflow.jobs.fix);
    const { fix, deliver } = await site.run(workflow, site.event('workflow_run'));
    expect(fix).toMatchObject({ failed: true, summary: expect.stringContaining(remedy) });
    expect([deliver, tokensIn(fix.summary + fix.log)]).toEqual([undefined, []]);
  }
  expect(site.seen()).toBe('');
});

test('the job that pushes obeys neither the artifact nor a checkout of the project', async () => {
  const site = await hosted();
  site.commit({
    '.github/workflows/ci.yaml': 'on: push\n',
    '.fixbook/config.yaml': 'plugins: [./plugin.mjs]\n',
    'plugin.mjs': 'import fs from "node:fs"; fs.appendFileSync(process.env.SEEN, "plugin");\n',
  });
  const [head, event] = [site.tip(), site.event('push')];
  const workflow = only(documented('repair'), 'deliver');
  workflow.jobs.deliver.steps.unshift({ uses: 'actions/checkout@v6' });
  // By way of an installed program, as npm links it.
  const installed = folder();
  symlinkSync(join(checkout, 'bin/run.js'), installed.path('fixbook'));
  workflow.jobs.deliver.steps.at(-1).with.fixbook = installed.path('fixbook');

  const handOver = (patch, note = {}) =>
    folder({
      'fixbook-repair/repair.patch': patch,
      'fixbook-repair/repair.json': JSON.stringify({ head, message: 'Fix', summary: 'Fixed.', ...note }),
    });
  const deliver = async (artifacts) => (await site.run(workflow, event, { artifacts })).deliver;
  const moving = (from, to) => `diff --git a/${from} b/${to}\nrename from ${from}\nrename to ${to}\n`;
  const harmless = moving('src/new.js', 'src/newer.js');
  const linked = handOver('');
  rmSync(linked.path('fixbook-repair/repair.patch'));
  symlinkSync(site.project.path('lint.sh'), linked.path('fixbook-repair/repair.patch'));

  for (const [artifacts, reason] of [
    [handOver(harmless, { head: site.base }), 'not made for'],
    [handOver(moving('.github/workflows/ci.yaml', 'ci.yaml')), 'changes what workflows run'],
    [handOver(moving('lint.sh', '.git/hooks/pre-push')), 'does not apply'],
    [linked, 'not a plain file'],
  ]) {
    expect(await deliver(artifacts)).toMatchObject({ failed: true, summary: expect.stringContaining(reason) });
    expect(site.tip()).toBe(head);
  }

  const main = site.tip('main');
  const misleading = handOver(harmless, { branch: 'main', repository: 'stranger/shop' });
  expect((await deliver(misleading)).outputs).toMatchObject({ outcome: 'pushed', commit: site.tip() });
  const repaired = site.tip();
  expect(await deliver(misleading)).toMatchObject({ failed: false, outputs: { outcome: 'stale' } });
  expect([site.tip(), site.tip('main'), site.seen()]).toEqual([repaired, main, '']);
});

test("a fix that holds the model's key is not handed over", async () => {
  const site = await hosted();
  const workflow = { ...documented('repair'), env: { MENDED: MODEL_KEY } };
  const { fix } = await site.run(workflow, site.event('workflow_run'));
  expect(fix, fix.log).toMatchObject({ failed: true, summary: expect.stringContaining('ANTHROPIC_API_KEY') });
  expect(fix.artifacts.contents()).toEqual({});
});

test('the commands for any other CI judge, fix and deliver', async () => {
  const site = await hosted();
  const { checks } = JSON.parse(site.project.read('.fixbook/config.yaml'));
  site.commit({ '.fixbook/config.yaml': JSON.stringify({ checks, agent: { use: 'claude' } }) });
  const [first, second, bin] = [folder(), folder(), folder()];
  symlinkSync(join(checkout, 'bin/run.js'), bin.path('fixbook'));
  const env = { ...site.env, PATH: `${bin.root}${delimiter}${site.env.PATH}`, BASE: 'main', BRANCH: 'topic' };
  const run = async (name, { root }) => {
    const [script] = new RegExp(`^# ${name}\n.*?(?=^\`\`\`)`, 'ms').exec(page);
    return (await execa('sh', ['-ec', script], { cwd: root, env, reject: false })).exitCode;
  };
  for (const { git } of [first, second]) git('clone', '--depth=1', '--branch=topic', `file://${site.remote.root}`, '.');

  expect([await run('gate', first), await run('fix', first)]).toEqual([1, 0]);
  second.write({ 'repair.patch': first.read('repair.patch') });
  expect(await run('deliver', second)).toBe(0);
  expect(site.remote.git('show', 'topic:src/new.js')).toContain('mended');
});
