import { groupBy } from '../../engine/data/group-by.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import type { PlaybookCoverage } from '../../engine/scenario/coverage.js';
import type { TestedScenario } from '../../runtime/workbench/test-scenarios.js';
import { formatMismatches } from './simulation.js';
import { type Colors, indent, plain, plural, shownPath } from './terminal.js';

const MOST_CHANGES_SHOWN = 5;

/** A heading for each of the project's files, and one for all the built-in scenarios of a playbook. */
export function formatTested(tested: readonly TestedScenario[], colors: Colors): string {
  const titleOf = ({ file, playbook }: TestedScenario): string =>
    builtInFolder.holds(file) ? `${playbook.name} (built-in)` : plain(shownPath(file));
  return [...groupBy(tested, titleOf)].map(([title, group]) => formatGroup(title, group, colors)).join('\n');
}

function formatGroup(title: string, group: readonly TestedScenario[], colors: Colors): string {
  const { green, red, dim, bold } = colors;
  const failed = group.filter(({ status }) => status === 'failed');
  const changed = group.filter(({ status }) => status === 'changed');
  const counts = plural(group.length, 'scenario') + (changed.length > 0 ? `, ${changed.length} changed` : '');
  const changes = changed.slice(0, MOST_CHANGES_SHOWN).map(({ scenario }) => `~ ${plain(scenario.name)}`);
  if (changed.length > changes.length) changes.push(`~ and ${changed.length - changes.length} more`);
  const failures = failed.map((one) => {
    const heading = `${red('✗')} ${bold(plain(one.scenario.name))}`;
    const kind = one.mismatches.some(({ safety }) => safety) ? red(' (safety)') : '';
    return indent(`\n${heading}${kind}\n${indent(formatMismatches(one, colors))}`);
  });
  const [first] = failed;
  const wayOut = first && builtInFolder.holds(first.file) ? wayOutOf(first.playbook.name) : '';
  return [
    `${first ? red('✗') : green('✓')} ${title} ${dim(counts)}`,
    ...changes.map((line) => indent(dim(line))),
    ...(first ? [...failures, wayOut] : []),
  ].join('\n');
}

function wayOutOf(playbook: string): string {
  return `\n  If your override means to change this, give a scenario of the same name (or null) in .fixbook/playbooks/${playbook}.test.yaml.\n`;
}

export function formatCoverage({ playbook, rules, fired, unfired }: PlaybookCoverage, colors: Colors): string {
  const percent = rules === 0 ? 100 : Math.floor((100 * fired) / rules);
  const lines = unfired.map(
    ({ label, file, line, column }) => `  never fired: ${label} ${colors.dim(`${shownPath(file)}:${line}:${column}`)}`,
  );
  return [`${playbook}: ${fired} of ${plural(rules, 'rule')} fired (${percent}%)`, ...lines].join('\n');
}
