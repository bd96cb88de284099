// The short form of a run or a simulation.
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { groupBy } from '../../engine/data/group-by.js';
import { truncate } from '../../engine/expressions/text-functions.js';
import type { StepDecision } from '../../engine/machine/world.js';
import type { Account, Fate, Moment } from '../attempts/account.js';
import { factsOfChoice, isChoice, nameOfChoice } from '../attempts/choices.js';
import { depthOf } from './decisions.js';
import { type Colors, columns, isLive, plain, plural } from './terminal.js';

const LONGEST_CELL = 40;
const LONGEST_REASON = 300;
const NARROWEST_REASON = 30;
/** So many lines are shown from each end of a long list. */
const END = 500;

const FATES: Readonly<Record<Fate, readonly [words: string, tint: 'green' | 'yellow' | 'red' | 'dim']>> = {
  kept: ['kept', 'green'],
  partly_kept: ['partly kept', 'yellow'],
  restored: ['undone', 'red'],
  restored_later: ['undone later', 'red'],
  unchanged: ['no change', 'dim'],
  unfinished: ['unfinished', 'yellow'],
  elsewhere: ['kept in a copy', 'green'],
};

/** A line for each attempt. Where there was none, a line for each rule by which the playbook chose its way. */
export function formatBrief(accounts: readonly Account[], moments: readonly Moment[], colors: Colors): string {
  return accounts.length > 0 ? formatAttempts(accounts, colors) : formatChoices(moments, colors);
}

export function formatAttempts(accounts: readonly Account[], colors: Colors): string {
  const rows = accounts.map(({ what, by, fate, why }, index) => {
    const [words, tint] = FATES[fate];
    const number = colors.dim(String(index + 1).padStart(String(accounts.length).length));
    return [number, cell(what), cell(by), colors[tint](words), cell(why, LONGEST_REASON)];
  });
  return table(['', 'TRIED', 'BY', 'RESULT', 'WHY'], rows, colors);
}

function formatChoices(moments: readonly Moment[], colors: Colors): string {
  const turns = moments.flatMap(({ key, decision }) =>
    decision && depthOf(key) === 0 && (decision.error || isChoice(decision)) ? decision : [],
  );
  const rows = [...groupBy(turns, nameOfChoice)].map(([name, same]) => {
    const first = same[0] as StepDecision;
    const why = first.error?.message ?? first.said?.at(-1) ?? factsOfChoice(first);
    return [`${plain(name)}${same.length > 1 ? colors.dim(` ×${same.length}`) : ''}`, cell(why, LONGEST_REASON)];
  });
  return table(['RULE', 'WHY'], rows, colors);
}

function cell(text: string, longest = LONGEST_CELL): string {
  return truncate(plain(text).replace(/\s+/g, ' ').trim(), longest);
}

/** On a terminal, the last column wraps within its own width. A pipe gets one line for each row. */
function table(titles: readonly string[], rows: readonly (readonly string[])[], colors: Colors): string {
  if (rows.length === 0) return '';
  const all = [titles.map((title) => title && colors.dim(title)), ...rows];
  const heads = columns(all.map((row) => [...row.slice(0, -1), '|'])).split('\n');
  const margin = stringWidth(heads[0] ?? '') - 1;
  const room = isLive(process.stdout) ? process.stdout.columns - margin : 0;
  const lines = all.map((row, index) => {
    const last = row.at(-1) ?? '';
    const wrapped = room >= NARROWEST_REASON ? wrapAnsi(last, room, { hard: true }) : last;
    return `${heads[index]?.slice(0, -1)}${wrapped.replaceAll('\n', `\n${' '.repeat(margin)}`)}`.trimEnd();
  });
  return withoutMiddle(lines, String, 'line', colors).join('\n');
}

export function withoutMiddle<Item>(
  items: readonly Item[],
  format: (item: Item) => string,
  noun: string,
  colors: Colors,
): string[] {
  const skipped = items.length - 2 * END;
  if (skipped <= 0) return items.map((item) => format(item));
  const gap = colors.dim(`… ${plural(skipped, noun)} left out; --json has them …`);
  const show = (part: readonly Item[]): string[] => part.map((item) => format(item));
  return [...show(items.slice(0, END)), gap, ...show(items.slice(-END))];
}
