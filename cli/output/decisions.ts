import type { Retried, StepDecision } from '../../engine/machine/world.js';
import { writtenName } from '../../engine/playbook/made-up-names.js';
import { describeLeaf, leavesOf, showTraced, type Verdict } from '../../engine/rules/trace.js';
import { type Colors, indent, plain } from './terminal.js';
import { writtenNameOf } from './written-names.js';

export interface ShownStep {
  readonly decision: StepDecision;
  /** What the state did, and what came of it. */
  readonly details?: readonly string[];
  readonly action?: string;
}

export function depthOf(key: string): number {
  return key.split('/').length - 1;
}

export function formatVerdicts(tried: readonly Verdict[], colors: Colors): string[] {
  return tried.flatMap(({ rule, holds, when }) => {
    if (!when && tried.length === 1) return [];
    const facts = plain(when ? leavesOf(when).map(describeLeaf).join('; ') : 'no earlier rule held');
    return holds ? `${colors.green('✓')} ${rule}: ${facts}` : colors.dim(`✗ ${rule}: ${facts}`);
  });
}

export function describeRetried({ key, attempt, feedback }: Retried): string {
  return `${key}: try ${attempt} did not do. ${feedback}`.trimEnd();
}

export function formatMove({ rule, to, outcome, error }: StepDecision): string {
  if (outcome) return `ends in ${outcome}`;
  const move = to ? `→ ${writtenName(to.replace(/:if$/, ''))}` : '';
  if (error) return `failed ${move}`.trimEnd();
  return rule && rule !== 'default' ? `${rule} ${move}` : move;
}

/** One visit: what was done, each rule tried with its facts, and what was stored. */
export function formatStep({ decision, action, details = [] }: ShownStep, colors: Colors): string {
  const { key, tried, table, set = {}, said = [], retried = [], error } = decision;
  const stored = Object.entries(set).map(([name, value]) => `${name} = ${showTraced(value, 40)}`);
  const lines = [
    ...details.map((line) => colors.dim(plain(line))),
    ...(table?.tallies ?? []).map(({ rule, count, tried }) => {
      const facts = leavesOf(tried.at(-1)?.when).map(describeLeaf).join('; ');
      return `${count} × ${table?.name}.${rule}${facts && colors.dim(plain(`${count > 1 ? ', such as' : ':'} ${facts}`))}`;
    }),
    ...retried.map((one) => colors.dim(plain(describeRetried(one)))),
    ...(error ? [colors.red(plain(`${error.code}: ${error.message}`))] : []),
    ...formatVerdicts(tried, colors),
    ...(stored.length > 0 ? [colors.dim(plain(`set ${stored.join(', ')}`))] : []),
    ...said.map((line) => plain(`» ${line}`)),
  ];
  const heading = [
    colors.dim(key),
    colors.bold(writtenNameOf(decision)),
    action && colors.cyan(action),
    formatMove(decision),
  ]
    .filter(Boolean)
    .join('  ');
  return indent([heading, ...lines.map((line) => indent(line, '    '))].join('\n'), '  '.repeat(depthOf(key)));
}
