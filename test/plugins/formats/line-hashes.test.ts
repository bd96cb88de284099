import { expect, test } from 'vitest';
import { checkPlugin } from '../../../plugins/check/index.ts';
import { act } from '../../support/act.ts';
import { fixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';

const hashesIn = (text) =>
  JSON.parse(text).runs[0].results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
const at = (file, line) => ({
  tool: 't',
  code: 'c',
  severity: 'error',
  message: 'm',
  fingerprint: 'f',
  column: 1,
  file,
  line,
});

// The expected hashes are those that the tests of GitHub's uploader, codeql-action, give for these texts.
test.each([
  ['', { 1: 'c129715d7a2bc9a3:1', 2: undefined, 0: undefined }],
  [' a\nb\n  \t\tc\n d', { 1: '271789c17abda88f:1', 2: '54703d4cd895b18:1', 4: 'a23a3dc5e078b07b:1' }],
  [' hello; \t\nworld!!!\r\n\n\r  \t\tGreetings\r End\r\n', { 1: 'e9496ae3ebfced30:1', 5: 'b3edc88f2938467e:1' }],
  ['Lorem ipsum dolor sit amet.\n'.repeat(10), { 6: 'a7f2ff13bc495cf2:6', 7: 'a7f2ff1481e87703:1' }],
])("the lines of %j have the uploader's hashes, and what is no file has none", async (source, expected) => {
  const { root } = folder({ 'a é.py': source });
  const findings = [...Object.keys(expected).map((line) => at('a é.py', Number(line))), at('gone.py', 1), at('.', 1)];
  const { text } = await act(checkPlugin, 'write', { format: 'sarif', prefix: 'my api/', findings }, { root });
  expect(hashesIn(text)).toEqual([...Object.values(expected), undefined, undefined]);
});

test("the gate's SARIF has them", async () => {
  const project = repository({ 'a.ts': 'export const a = 1;\n' });
  project.write({ 'a.ts': '// @ts-ignore\nexport const a = 1;\n' });
  const { stdout } = await fixbook(project, ['run', 'gate', '--format', 'sarif']);
  expect(hashesIn(stdout)).toContain('d7d52f37e48a881c:1');
});
