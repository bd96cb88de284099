import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ciPlugin } from '../../action/plugin/index.ts';
import { Problems } from '../../engine/errors/problem.ts';
import { check } from '../../runtime/index.ts';
import { openProject } from '../../runtime/project/open-project.ts';
import { findScenarioFiles, loadScenarioFiles } from '../../runtime/workbench/scenario-files.ts';
import { coverageOf, testScenarios } from '../../runtime/workbench/test-scenarios.ts';
import { checkout, folder, repository } from '../support/project.ts';
import { needs } from '../support/tools.ts';
import { page } from './hosted.ts';
import { action, FIXBOOK } from './runner.ts';

test("the action's playbooks pass the check, and their scenarios fire every rule", async () => {
  const options = { cwd: folder().root, plugins: [ciPlugin] };
  const playbooks = glob.sync('action/playbooks/*.yaml', { cwd: checkout, absolute: true });
  expect((await check({ ...options, playbooks })).problems).toEqual([]);

  const project = await openProject(options);
  const found = findScenarioFiles([join(checkout, 'action/playbooks/scenarios')], project.root);
  const problems = new Problems();
  const files = loadScenarioFiles(found, project, problems);
  expect(problems.list()).toEqual([]);
  const tested = await testScenarios(files, project);
  expect(tested.flatMap(({ mismatches }) => mismatches)).toEqual([]);
  const coverage = coverageOf(files, tested, () => false);
  expect(coverage).toHaveLength(playbooks.length);
  expect(coverage.filter(({ fired, rules }) => fired < rules)).toEqual([]);
});

test('no script has an expression in it, and the manual names every input and output', () => {
  expect(action.runs.steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  const names = Object.keys({ ...action.inputs, ...action.outputs });
  expect(names.filter((name) => !new RegExp(`^\\| [^|]*\`${name}\``, 'm').test(page))).toEqual([]);
});

needs('actionlint')('the action and the workflows of the manual pass actionlint', async () => {
  const listings = [...page.matchAll(/^# (\.github\/workflows\/.+?)\n.*?(?=^```)/gms)];
  expect(listings).toHaveLength(3);
  // actionlint does not look into an action's steps, so it gets them as a workflow too.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]));
  const outputs = Object.fromEntries(Object.entries(action.outputs).map(([name, { value }]) => [name, value]));
  const job = { 'runs-on': 'ubuntu-latest', outputs, steps: action.runs.steps };
  const project = repository({
    ...Object.fromEntries(listings.map(([text, path]) => [path, text.replaceAll(FIXBOOK, './')])),
    '.github/workflows/steps.yaml': stringify({ on: { workflow_call: { inputs } }, jobs: { job } }),
    'action.yml': readFileSync(join(checkout, 'action.yml'), 'utf8'),
  });
  expect(await execa('actionlint', { cwd: project.root, reject: false })).toMatchObject({ exitCode: 0, stdout: '' });
});
