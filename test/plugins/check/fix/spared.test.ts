import { expect, test } from 'vitest';
import { repository } from '../../../support/project.js';
import { check, run } from '../check.js';

test('a fix of whole files is kept from those whose errors are to stay', async () => {
  const project = repository({ '.prettierrc': '{}\n', 'new.js': 'a( )', 'old.js': 'b( )' });
  project.install('prettier');
  const { diagnostics } = await run(project, 'prettier');
  const input = { diagnostics, spare: diagnostics.filter(({ file }) => file === 'old.js'), typescript_fixes: [] };
  const { skipped } = await check(project, 'fix', input);
  expect([project.read('new.js'), project.read('old.js')]).toEqual(['a();\n', 'b( )']);
  expect(skipped).toEqual([{ tool: 'prettier', reason: expect.stringContaining('old.js') }]);

  const own = diagnostics.map((one) => ({ ...one, source: 'style', tool: 'command' }));
  const config = { checks: { style: { run: 'false', fix: 'rm old.js' } } };
  const second = await check(project, 'fix', { ...input, diagnostics: [own[0]], spare: [own[1]] }, config);
  expect(second).toMatchObject({ applied: [], skipped: [{ reason: expect.stringContaining('was not run') }] });
  expect(project.read('old.js')).toBe('b( )');
});
