import { startOf } from '../../engine/data/cut-text.js';
import { groupBy } from '../../engine/data/group-by.js';
import type { CheckList, ListedJob } from '../../runtime/list-checks.js';
import { type Colors, columns, indent, plain } from './terminal.js';

const WIDEST_COMMAND = 70;

function oneLine(text: string): string {
  const line = plain(text).replace(/\s+/g, ' ');
  return line.length > WIDEST_COMMAND ? `${startOf(line, WIDEST_COMMAND - 1)}…` : line;
}

function remarksOn({ command, via, role, tool, installed, rewrites }: ListedJob, name: string): string {
  return [
    ![name, command].includes(via) && `from ${oneLine(via)}`,
    role === 'build' ? 'built first' : tool === null && 'runs whole',
    rewrites && 'without rewriting',
    !installed && 'not installed',
  ]
    .filter(Boolean)
    .join(', ');
}

export function checkListText({ checks, formatters, left_out }: CheckList, { bold, dim }: Colors): string {
  const jobRows = (name: string, jobs: readonly ListedJob[]): string =>
    columns(jobs.map((job) => [plain(job.folder), oneLine(job.command), dim(remarksOn(job, name))]));
  const planned = checks.map(
    ({ name, jobs }) =>
      `${oneLine(name)}\n${indent(jobs.length > 0 ? jobRows(name, jobs) : dim('All that it runs is above.'))}`,
  );
  const tidying = [...groupBy(formatters, ({ tool }) => tool)].map(([tool, all]) => [
    tool,
    dim(plain(all.map(({ folder, installed }) => (installed ? folder : `${folder} (not installed)`)).join(', '))),
  ]);
  const reasons = [...groupBy(left_out, ({ why }) => why)].map(
    ([why, all]) => `${plain(why)}\n${indent(all.map(({ what }) => dim(oneLine(what))).join('\n'))}`,
  );
  const sections = {
    CHECKS: planned.join('\n') || 'None was found. Name one under `checks` in .fixbook/config.yaml.',
    'CHANGED FILES ARE TIDIED BY': columns(tidying),
    'LEFT OUT': reasons.join('\n'),
  };
  return Object.entries(sections)
    .flatMap(([title, text]) => (text === '' ? [] : `${bold(title)}\n${indent(text)}`))
    .join('\n\n');
}
