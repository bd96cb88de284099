import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { harnessPlugin } from '../../../plugins/harness/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

const ACTIVE = '.claude-harness/features/active.json';
const STATE = '.claude-harness/loops/state.json';
const SUCCESSES = '.claude-harness/memory/procedural/successes.json';

test('an update changes only its own bytes: BOM, line ends, tabs, escapes, long numbers and key order stay', async () => {
  const file = (fix) =>
    `\uFEFF{\n\t"9": "\\u00e9", "1": 12345678901234567890,\n\t"fixes": [\n\t\t{\n\t\t\t"mine": [1.0, 2],\n\t\t\t"id": "f",\n${fix}\n\t\t}\n\t]\n}`.replaceAll(
      '\n',
      '\r\n',
    );
  const project = folder({ [ACTIVE]: file('\t\t\t"github": { "prNumber": 3, "branch": null }') });
  await act(harnessPlugin, 'save_fix', { id: 'f', fields: { github: { branch: 'b' }, files: ['a'] } }, project);
  expect(project.read(ACTIVE)).toBe(
    file('\t\t\t"github": { "prNumber": 3, "branch": "b" },\n\t\t\t"files": [\n\t\t\t\t"a"\n\t\t\t]'),
  );
});

test('in any indentation, an update gives the text that a rewrite of the whole would', async () => {
  const project = folder();
  const map = fc.dictionary(fc.constantFrom('a', 'b', 'é"', 'c d'), fc.jsonValue({ maxDepth: 2 }), {
    noNullPrototype: true,
  });
  const updates = fc.asyncProperty(map, map, fc.constantFrom('', '  ', '    ', '\t'), async (old, added, indent) => {
    const text = (fixes) => JSON.stringify({ ...old, fixes }, null, indent);
    project.write({ [ACTIVE]: text([]) });
    await act(harnessPlugin, 'save_fix', { id: 'f', fields: old }, project);
    await act(harnessPlugin, 'save_fix', { id: 'f', fields: { added } }, project);
    expect(project.read(ACTIVE)).toBe(text([{ id: 'f', ...old, added }]));
  });
  await fc.assert(updates, { seed: 5, numRuns: 25 });
});

test('a step that is run again after a crash writes nothing twice', async () => {
  const project = folder({ [SUCCESSES]: '{ "successes": [] }' });
  const step = { ...project, stepKey: 'run:7' };
  const steps = async () => {
    await act(harnessPlugin, 'save_fix', { id: 'f', fields: { status: 'pending' } }, step);
    await act(harnessPlugin, 'save_loop', { fields: {}, add_to_history: { attempt: 1, timestamp: 't' } }, step);
    await act(harnessPlugin, 'record', { memory: 'successes', entry: { approach: 'It' } }, step);
    return project.contents();
  };
  expect(await steps()).toEqual(await steps());
  const id = expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
  expect(JSON.parse(project.read(SUCCESSES))).toEqual({ successes: [{ id, approach: 'It' }] });
});

test('status and attempt come ahead of the history, and unknown fields stay', async () => {
  const project = folder({ [STATE]: '{"finalCommit":"a","history":[{"attempt":1}],"mine":1}' });
  await act(harnessPlugin, 'save_loop', { fields: { status: 'x', attempt: 2 }, remove: ['finalCommit'] }, project);
  expect(project.read(STATE)).toBe('{"mine":1,"status":"x","attempt":2,"history":[{"attempt":1}]}');
});

test('a password is hidden in an error, and kept in a command', async () => {
  const project = folder();
  const text = 'psql db://me:hunter22@localhost';
  await act(harnessPlugin, 'save_loop', { fields: { verification: { tests: text }, healthCheck: [text] } }, project);
  await act(harnessPlugin, 'record', { memory: 'successes', entry: { errors: [text] } }, project);
  expect(project.read(STATE).match(/hunter22/g)).toHaveLength(1);
  expect(project.read(SUCCESSES)).not.toContain('hunter22');
});

test('a broken file is never overwritten, and a link out of the project is not followed', async () => {
  const project = folder({ [STATE]: '{"a": 1,}' });
  await expect(act(harnessPlugin, 'save_loop', { fields: { a: 2 } }, project)).rejects.toThrow(`${STATE}:1:9`);
  expect(project.read(STATE)).toBe('{"a": 1,}');

  const outside = folder();
  symlinkSync(outside.root, project.path('.claude-harness/features'));
  await expect(act(harnessPlugin, 'save_fix', { id: 'f', fields: {} }, project)).rejects.toThrow('outside the project');
  expect(outside.contents()).toEqual({});
});

test("a secret in a fix's description is not saved", async () => {
  const project = folder();
  await act(harnessPlugin, 'save_fix', { id: 'f', fields: { description: 'postgres://u:hunter2222@db/x' } }, project);
  expect(project.read(ACTIVE)).toMatch(/postgres:\/\/u:⟦.*⟧@db/);
});

test("memory keeps no secret, not even under a command's key", async () => {
  const project = folder();
  const entry = { feature: 'f', approach: 'a', verification: 'psql postgres://u:hunter2222@db/x' };
  await act(harnessPlugin, 'record', { memory: 'successes', entry }, project);
  expect(project.read(SUCCESSES)).toMatch(/postgres:\/\/u:⟦.*⟧@db/);
});
