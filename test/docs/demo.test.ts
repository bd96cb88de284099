import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { checkout, folder } from '../support/project.ts';

const withoutIds = (text) => text.replace(/\b[0-9a-f]{8,10}\b/g, 'ID');

test('`npm start` repairs, undoes a cheat and fails one at the gate, and prints what the README shows', async () => {
  const [temporary, data] = [folder(), folder()];
  const env = { TMPDIR: temporary.root, XDG_DATA_HOME: data.root };
  const { all } = await execa(process.execPath, ['scripts/demo.js'], { cwd: checkout, env, all: true });

  const printed = withoutIds(all).split('\n');
  const blocks = [...readFileSync(join(checkout, 'README.md'), 'utf8').matchAll(/^```console\n(.*?)\n```/gms)];
  const shown = blocks.slice(0, 3).flatMap(([, block]) => withoutIds(block).split('\n'));
  expect(shown.filter((line) => line.startsWith('$ fixbook run'))).toHaveLength(3);
  let next = 0;
  for (const line of shown) {
    // The README may leave out lines, and the end of one after "…".
    const isIt = (one) => (line.endsWith('…') ? one.startsWith(line.slice(0, -1)) : one === line);
    next = printed.findIndex((one, index) => index >= next && isIt(one)) + 1;
    expect(next, `${line}\nis not in its place in\n${all}`).toBeGreaterThan(0);
  }
  expect(all).toContain('This agent is a script, not a model');

  const project = /The project is in (.+?)\. /.exec(all)[1];
  const { stdout: kept } = await execa('git', ['show', 'main:src/coupon.ts'], { cwd: project });
  expect(kept).toContain('new PercentOff(Number(percent))');
  expect(kept).not.toContain('@ts-ignore');
  expect(readdirSync(data.root)).toEqual([]);
});
