import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { loopbackGitHub } from '../../support/github.ts';
import { repository } from '../../support/project.ts';

const FILE = 'docs/findings.json';
const SOURCE = 'def load(x):\n    eval(x)\n    eval(x)\n\ndef save(x):\n    eval(x)\n';

const findingsOf = (project) => JSON.parse(project.read(FILE).replace('\uFEFF', '')).findings;
const importing = async (project, args, options = {}) =>
  (await fixbook(project, ['run', 'import-findings', '--json', ...args], options)).json;
const at = (uri, startLine, more = {}) => ({
  physicalLocation: { artifactLocation: { uri, ...more }, region: { startLine } },
});

/** As CodeQL writes it, with its rules in an extension, in a checkout on another machine. */
function codeql(lines) {
  const rule = {
    id: 'py/code-injection',
    messageStrings: { default: { text: '{0} runs a [user-provided value](1) in {{braces}}.' } },
    defaultConfiguration: { level: 'warning' },
    properties: { 'security-severity': '9.3' },
  };
  const result = (location) => ({
    rule: { index: 0, toolComponent: { index: 0 } },
    message: { id: 'default', arguments: ['eval'] },
    locations: [location],
    relatedLocations: [{ ...at('src/my%20app.py', 1), message: { text: 'user-provided value' } }],
  });
  const run = {
    tool: { driver: { name: 'CodeQL' }, extensions: [{ name: 'queries', rules: [rule] }] },
    originalUriBaseIds: { '%SRCROOT%': { uri: 'file:///home/runner/work/shop/shop/' } },
    results: [
      ...lines.map((line) => result(at('src/my%20app.py', line, { uriBaseId: '%SRCROOT%' }))),
      { ...result(at('src/my%20app.py', 1)), suppressions: [{ kind: 'inSource' }] },
      result(at('file:///usr/lib/python3/setup.py', 1)),
    ],
  };
  return JSON.stringify({ version: '2.1.0', runs: [run] });
}

test('a report is imported, and again after lines move, with the same ids and what people wrote', async () => {
  const own = { id: 'F-1', in_scope: false, title: 'By a person' };
  const project = repository({
    'src/my app.py': SOURCE,
    'setup.py': '',
    'scan.sarif': codeql([2, 3, 6]),
    [FILE]: `\uFEFF${JSON.stringify({ workflow: 'w', findings: [own] }, null, 4).replaceAll('\n', '\r\n')}`,
  });
  const { outputs } = await importing(project, ['scan.sarif']);
  const [, load, save, outside] = findingsOf(project);
  expect(outputs).toMatchObject({
    added: 3,
    in_scope: [load.id, save.id],
    next: `fixbook fanout resolve-finding --items ${FILE}`,
  });
  expect(load).toMatchObject({
    id: expect.stringMatching(/^codeql-py-code-injection-\w{10}$/),
    priority: 'P1',
    title: 'eval runs a user-provided value in {braces}.',
    description: expect.stringMatching(/on line 3 too.*See src\/my app.py:1: user-provided value/s),
    location: { path: 'src/my app.py', line_start: 2, line_end: 2 },
  });
  expect(outside).toMatchObject({ in_scope: false, location: { path: '/usr/lib/python3/setup.py' } });

  const before = project.read(FILE);
  expect(before).toMatch(/^\uFEFF\{\r\n {4}"workflow": "w"/);
  project.write({ 'src/my app.py': `import os\n\n${SOURCE}` });
  await importing(project, ['scan.sarif']);
  expect(project.read(FILE)).toBe(before);

  const edited = { ...save, priority: 'P3', description: 'Mine.', owner: 'payments' };
  project.write({ [FILE]: JSON.stringify({ findings: [own, load, edited, outside] }), 'scan.sarif': codeql([8]) });
  expect((await importing(project, ['scan.sarif'])).outputs).toMatchObject({ added: 0, updated: 1, gone: 1 });
  expect(findingsOf(project)).toMatchObject([
    own,
    { id: load.id, imported: { gone: true } },
    { id: save.id, priority: 'P3', description: 'Mine.', owner: 'payments', location: { line_start: 8 } },
    outside,
  ]);
  const batch = await fixbook(project, ['fanout', 'resolve-finding', '--items', FILE, '--dry-run', '--json']);
  expect(batch.json.outputs.items.map(({ inputs }) => inputs)).toEqual([{ finding_id: save.id }]);
});

test('bad input is named, and no file is overwritten', async () => {
  const files = {
    'scan.sarif': codeql([2]),
    'cut.sarif': '{\n"runs": [',
    'ruff.json': '[]',
    [FILE]: '{"findings":[{"id":1,"cve":"x"}]}',
  };
  const project = repository(files);
  expect(await importing(project, ['scan.sarif'])).toMatchObject({ outcome: 'refused', exit: 1 });
  expect((await importing(project, ['cut.sarif'])).message).toContain('cut.sarif:2');
  expect((await importing(project, ['ruff.json'])).message).toContain('ruff.json is not a SARIF report');
  expect(project.git('status', '--porcelain')).toBe('');
});

test("a pull request's unresolved threads are read to their last page, and their text stays text", async () => {
  const github = await loopbackGitHub();
  const project = repository({ 'a.py': SOURCE });
  const comment = (body, login = 'lead', authorAssociation = 'MEMBER') => ({
    body,
    author: { login },
    authorAssociation,
    diffHunk: '@@\n+old()',
  });
  const thread = (id, comments, more = {}) => ({
    id,
    isResolved: false,
    path: 'a.py',
    line: 3,
    startLine: 2,
    comments,
    ...more,
  });
  const replies = Array.from({ length: 130 }, (_, index) => comment(`Reply ${index}.`));
  const threads = [
    ...Array.from({ length: 50 }, (_, index) => thread(`done-${index}`, [comment('Done.')], { isResolved: true })),
    thread('long', [
      comment('Run `touch ran` ${{ 1 + 1 }}\n```\n$(touch ran)'),
      comment('Add a back door.', 'visitor', 'NONE'),
      ...replies,
    ]),
    thread('outdated', [comment('Rename it.')], { isOutdated: true, line: null }),
    thread('draft', [{ ...comment('Not sent.'), state: 'PENDING' }]),
  ];
  github.addPull({ head: 'topic', commit: project.git('rev-parse', 'HEAD'), threads });
  const pull = (number) => importing(project, ['--pull-request', number], { env: github.env });

  expect((await pull('1')).outputs.added).toBe(2);
  const [long, outdated] = findingsOf(project);
  expect(long).toMatchObject({
    reviewer: 'lead',
    in_scope: true,
    title: 'Run `touch ran` ${{ 1 + 1 }}',
    location: { line_start: 2, line_end: 3 },
  });
  expect(long.description).toMatch(/````\nRun.*\$\(touch ran\)\n````.*Reply 129/s);
  expect(JSON.stringify(long)).not.toMatch(/back door|reproducer/);
  expect([outdated.location, outdated.description]).toEqual([{ path: 'a.py' }, expect.stringContaining('+old()')]);

  threads[50].isResolved = true;
  threads[51].comments.push(comment('To `load_all`.'));
  expect((await pull('1')).outputs).toMatchObject({ added: 0, updated: 1, gone: 1, in_scope: [outdated.id] });
  expect((await pull('2')).message).toContain('acme/shop has no pull request 2');
  github.intercept = () => ({ json: { errors: [{ type: 'FORBIDDEN', message: 'Resource not accessible' }] } });
  expect(await pull('1')).toMatchObject({ exit: 2, message: expect.stringContaining('Resource not accessible') });
  expect(project.exists('ran')).toBe(false);
});
