import { expect, test } from 'vitest';
import { loadPlaybook, runPlaybook } from '../../../runtime/index.ts';
import { defineFormat, definePlugin } from '../../../sdk/index.ts';
import { folder } from '../../support/project.ts';

const tsv = defineFormat({
  name: 'tsv',
  read: (output) => ({
    findings: [...output.matchAll(/(.+)\t(.+)/g)].map(([, file, message]) => ({ tool: 'command', file, message })),
  }),
  write: (entries) => entries.map(({ file, level }) => `${level}\t${file}\n`).join(''),
});

const PLAYBOOK = `
playbook: convert
format: 1
description: Measures a check, and writes what it found.
inputs:
  to: { type: string, default: tsv, description: The format. }
start: measure
states:
  measure: { do: check.run, with: { sources: [own] }, next: write }
  write:
    do: check.write
    with:
      format: \${{ inputs.to }}
      findings: \${{ steps.measure.diagnostics }}
      levels: { error: bad }
    next: done
  done: { outcome: done, outputs: { text: "\${{ steps.write.text }}" } }
`;

async function convert(format, inputs = {}) {
  const { root } = folder({
    '.fixbook/config.yaml': `checks:\n  own: { run: cat output, format: ${format} }\n`,
    '.fixbook/playbooks/convert.yaml': PLAYBOOK,
    output: 'a.txt\tToo long.\n',
  });
  const plugins = [definePlugin({ name: 'tables', actions: {}, formats: [tsv] })];
  return runPlaybook(await loadPlaybook('convert', { cwd: root, plugins }), { inputs });
}

test("a plugin's format is read from a check that names it, and written", async () => {
  expect((await convert('tsv')).outputs).toEqual({ text: 'bad\ta.txt\n' });
});

test.each(['csv', 'github'])('the config may not name %s, which nothing reads', async (format) => {
  const error = await convert(format).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'bad-config', message: expect.stringContaining('config.yaml:2:') });
  expect(error.message + error.hint).toContain('tsv');
});

test('a format that is only read cannot be written', async () => {
  const { error } = await convert('tsv', { to: 'junit' });
  expect(error).toMatchObject({ code: 'bad-input', hint: expect.stringContaining('tsv') });
});
