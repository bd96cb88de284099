import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { fixbook } from '../../support/cli.ts';
import { repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { RUFF } from './review.ts';

const test = needs('ruff', 'ty');
const SOURCE = 'import os\n# a\fb\nURL = "postgres://me:secret@db"  # \u202e \u001b[1m\nprint(missing)\n';
const printed = (format) =>
  fixbook(repository({ ...RUFF, 'api/a, b#.py': SOURCE }), [
    'run',
    'diagnostic-review',
    '-C',
    'api',
    '--format',
    format,
  ]);

test('--format yaml gives the source exactly, whatever it holds', async () => {
  const { exit, stdout, stderr } = await printed('yaml');
  expect(exit).toBe(1);
  expect(parse(stdout).findings[0]).toMatchObject({ file: 'a, b#.py', code: 'F401', scope: { source: SOURCE } });
  expect(stderr).toContain('3 errors');
});

test('--format sarif is valid by the official schema', async () => {
  const { id, $schema, ...schema } = createRequire(import.meta.url)(
    '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
  );
  const formats = { uri: URL.canParse, 'uri-reference': /^[\w\-.~%/:@!$&'()*+,;=]*$/, 'date-time': true };
  const ajv = new Ajv({ strict: false, unicodeRegExp: false, formats });
  const log = JSON.parse((await printed('sarif')).stdout);
  ajv.validate(schema, log);
  expect(ajv.errors).toBeNull();
  expect(log.runs.map(({ tool, results }) => [tool.driver.name, results.length])).toEqual([
    ['ruff', 2],
    ['ty', 1],
  ]);
  expect(log.runs[0].results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'api/a%2C%20b%23.py', uriBaseId: '%SRCROOT%' },
    region: { startLine: 1, startColumn: 8, endLine: 1, endColumn: 10 },
  });
});

test('--format github prints an annotation for each finding, and nothing else', async () => {
  expect((await printed('github')).stdout.split('\n')).toEqual([
    expect.stringMatching(/^::error file=api\/a%2C b#.py,line=1,col=8,endColumn=10,title=ruff F401::`os` imported/),
    expect.stringMatching(/^::error .*line=4,.*title=ruff F821::/),
    expect.stringMatching(/^::error .*line=4,.*title=ty unresolved-reference::/),
    '',
  ]);
});
