import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { cel, straight } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

const printing = (document) =>
  folder(straight('print', {}, { inputs: { text: { type: 'string' } }, done: { say: 'Printed.', document } }));

test.each([[[]], [['--dry-run']]])("an outcome's document is all of stdout, byte for byte: %j", async (flags) => {
  const text = 'a\f\u001b[1m postgres://me:secret@db\r\n\n';
  const { stdout, stderr } = await fixbook(printing(cel('inputs.text')), ['run', 'print', '--text', text, ...flags]);
  expect(stdout).toBe(text);
  expect(stderr).toContain('Printed.');
});

test('a null document leaves stdout to the message', async () => {
  expect((await fixbook(printing(cel('null')), ['run', 'print'])).stdout).toBe('Printed.\n');
});

test('toYaml and toJson escape what cannot be printed, and YAML 1.1 reads the same value', async () => {
  const text = 'a\u0085\u2028\u202e\u007f\nb\n';
  const project = printing(cel("toYaml([inputs.text, 'no', toJson(inputs.text), urlPath('a b/é#.py')])"));
  const { stdout } = await fixbook(project, ['run', 'print', '--text', text]);
  expect(stdout).toMatch(/^[ -~\n]*$/);
  const [same, no, json, url] = parse(stdout, { version: '1.1' });
  expect([same, no, JSON.parse(json), url]).toEqual([text, 'no', text, 'a%20b/%C3%A9%23.py']);
});
