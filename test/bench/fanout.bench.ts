import { join } from 'node:path';
import { AGENT, idsUpTo, reviewFiles } from '../cli/fanout/review-files.js';
import { atLeast, committed, FIXBOOK, figure, type Row, scratch, timed, write } from './measuring.js';

const FINDINGS = 24;
const AGENT_SECONDS = 5;

export function run(): Row[] {
  const { committed: files, review } = reviewFiles(FINDINGS);
  const agent = join(scratch({ agent: AGENT, all: `sleep ${AGENT_SECONDS}` }), 'agent');
  const config = { agent: { use: 'command', command: [agent] }, checks: { test: 'node --test' } };
  const secondsWith = (jobs: number): number => {
    const root = committed(files);
    write(root, { ...review, '.fixbook/config.yaml': JSON.stringify(config) });
    const each = `finding-id=${idsUpTo(FINDINGS)}`;
    const { ms, stdout } = timed(root, [
      ...FIXBOOK,
      'fanout',
      'resolve-finding',
      '--each',
      each,
      `--jobs=${jobs}`,
      '--json',
    ]);
    if (JSON.parse(stdout).outputs.counts.landed !== FINDINGS) throw new Error('Not every finding landed.');
    return ms / 1000;
  };
  const [eight, one] = [secondsWith(8), secondsWith(1)];
  return [figure('--jobs 1', one, 's'), figure('--jobs 8', eight, 's'), atLeast('speed-up', one / eight, 'times', 5)];
}
