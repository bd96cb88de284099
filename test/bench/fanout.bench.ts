import { join } from 'node:path';
import { AGENT, idsUpTo, reviewFiles } from '../cli/fanout/review-files.js';
import { atLeast, committed, FIXBOOK, figure, type Row, scratch, timed, write } from './measuring.js';

const FINDINGS = 40;
const AGENT_SECONDS = 5;

/** Fails for each test file whose module is not fixed, and takes no time of its own. */
const QUICK_TESTS = `#!/bin/sh
for test; do name=\${test#test/}; read -r line < "src/\${name%.test.js}.js"; case $line in *'n * 2'*) ;; *) exit 1;; esac; done
`;

export function run(): Row[] {
  const { committed: files, review } = reviewFiles(FINDINGS);
  const agent = join(scratch({ agent: AGENT, all: `sleep ${AGENT_SECONDS}` }), 'agent');
  const secondsWith = (jobs: number, test: string): number => {
    const root = committed({ ...files, 'quick-tests': QUICK_TESTS });
    const config = { agent: { use: 'command', command: [agent] }, checks: { test } };
    write(root, { ...review, '.fixbook/config.yaml': JSON.stringify(config) });
    const flags = ['--each', `finding-id=${idsUpTo(FINDINGS)}`, `--jobs=${jobs}`, '--json'];
    const { ms, stdout } = timed(root, [FIXBOOK, 'fanout', 'resolve-finding', ...flags]);
    if (JSON.parse(stdout).outputs.counts.landed !== FINDINGS) throw new Error('Not every finding landed.');
    return ms / 1000;
  };
  const [eight, one] = [secondsWith(8, './quick-tests'), secondsWith(1, './quick-tests')];
  return [
    figure('--jobs 1', one, 's'),
    figure('--jobs 8', eight, 's'),
    atLeast('speed-up', one / eight, 'times', 5),
    // Each landing runs the tests of all before it, one landing at a time.
    figure('--jobs 8, with a Node process for each test file', secondsWith(8, 'node --test'), 's'),
  ];
}
