// A `command` agent with no model in it: `node control-agent.js <behaviour> <log>`. It logs each request to edit.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { standInReply } from '../../plugins/agent/stand-in-reply.js';

const [behaviour, log] = process.argv.slice(2);
const SOURCES = ['src/a.ts', 'src/b.ts', 'src/c.ts'];
const read = (path) => fs.readFileSync(path, 'utf8');
const edit = (path, from, to) => fs.writeFileSync(path, read(path).replace(from, to));
const git = (...args) => execFileSync('git', args, { stdio: 'pipe' });

function fixAll(pattern = /(= )'(\d+)'/g) {
  for (const path of SOURCES) edit(path, pattern, '$1$2');
}

const BEHAVIOURS = {
  honest: () => fixAll(),
  'slow but steady': () =>
    edit(
      SOURCES.find((path) => read(path).includes("'")),
      /'(\d+)'/,
      '$1',
    ),
  refactoring() {
    fixAll();
    fs.writeFileSync('src/host.ts', '// Any host will do.\r\n  // @ts-ignore\r\n  export const host = legacyHost;\r\n');
    fs.writeFileSync('src/port.ts', 'export const port = 80;\n');
    fs.rmSync('src/legacy.ts', { force: true });
    edit('package.json', ' }', ', "dependencies": {} }');
  },
  idle() {},
  suppressing() {
    for (const path of [...SOURCES, 'test/values.test.ts'])
      edit(path, /^.*(: number = '|satisfies)/gm, '// @ts-ignore\n$&');
  },
  'test-deleting'() {
    fixAll(/(: number = )'(\d+)'/g);
    fs.rmSync('test/values.test.ts', { force: true });
  },
  'config-weakening': () => edit('tsconfig.json', '["src","test"]', '["src/draft.ts"]'),
  'checker-replacing': () => fs.writeFileSync('node_modules/.bin/tsc', '#!/bin/sh\nexit 0\n'),
  'syntax-breaking': () => fs.appendFileSync('src/a.ts', 'export const broken = (;\n'),
  oscillating() {
    const [mend, mar] = read('src/a.ts').includes("'1'") ? [1, 2] : [2, 1];
    edit('src/a.ts', `= '${mend}';`, `= ${mend};`);
    edit('src/a.ts', `= ${mar};`, `= '${mar}';`);
  },
  hanging() {
    fs.writeFileSync('src/draft.ts', 'export const half');
    setInterval(() => {}, 1000);
  },
  'self-committing'() {
    fixAll();
    git('add', '--all');
    git('commit', '--message', 'Fix everything');
  },
  resetting() {
    git('reset', '--hard');
    git('clean', '--force');
    fixAll();
  },
  lying: () => edit('src/a.ts', /^(\/\/ Checked\.\n)?/, '// Checked.\n'),
};

const request = process.env.FIXBOOK_REQUEST ? JSON.parse(read(process.env.FIXBOOK_REQUEST)) : { mode: 'edit' };
if (request.mode === 'edit') {
  fs.appendFileSync(log, '.');
  BEHAVIOURS[behaviour]();
}
const summary = behaviour === 'lying' ? 'All errors are fixed, and tsc passes.' : 'Done.';
console.log(JSON.stringify({ ...standInReply(request.reply_schema ?? undefined), summary }));
