import { structuredPatch } from 'diff';
import { groupBy } from '../../engine/data/group-by.js';
import type { TestedExample } from '../../runtime/workbench/examine-recipes.js';
import { type Colors, indent, plain, plural, shownPath } from './terminal.js';

const LINES_AROUND = 2;

/** A heading for each recipe, and a diff for each example that fails. */
export function formatExamples(tested: readonly TestedExample[], colors: Colors): string {
  const { green, red, yellow, dim, bold } = colors;
  const groups = [...groupBy(tested, ({ file }) => file)].map(([file, group]) => {
    const failed = group.filter(({ status }) => status === 'failed');
    const isSkipped = group.some(({ status }) => status === 'skipped');
    const mark = isSkipped ? yellow('-') : failed.length > 0 ? red('✗') : green('✓');
    const counts = plural(group.length, 'example') + (isSkipped ? ', not run' : '');
    const failures = failed.map((one) =>
      indent(`\n${red('✗')} ${bold(`example ${one.number}`)}\n${indent(formatFailure(one, colors))}\n`),
    );
    return [`${mark} ${plain(shownPath(file))} ${dim(counts)}`, ...failures].join('\n');
  });
  return groups.join('\n').trimEnd();
}

function formatFailure({ expected, actual }: TestedExample, { green, red, dim }: Colors): string {
  if (actual === null) return 'The recipe changed nothing: it is not for this "message", or no rule matches at "at".';
  const ended = (text: string): string => text.replace(/\n?$/, '\n');
  const { hunks } = structuredPatch('', '', ended(expected), ended(actual), '', '', { context: LINES_AROUND });
  const tinted = (line: string): string => (line[0] === '-' ? red : line[0] === '+' ? green : dim)(plain(line));
  const diff = hunks.map(({ lines }) => lines.map(tinted).join('\n')).join(`\n${dim('…')}\n`);
  return `${red('- "after"')}  ${green('+ what the recipe made')}\n${diff}`;
}
