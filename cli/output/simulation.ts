import { preview } from '../../engine/data/cut-text.js';
import type { Mismatch } from '../../engine/scenario/expectations.js';
import type { SimulatedStep } from '../../engine/scenario/scripted-world.js';
import type { ScenarioResult } from '../../runtime/workbench/run-scenario.js';
import { formatStep } from './decisions.js';
import { type Colors, indent, plain, shownPath } from './terminal.js';

const LONGEST_PATH = 5;

export function formatSimulatedStep({ decision, performed }: SimulatedStep, colors: Colors): string {
  const [first] = performed;
  const given = performed
    .slice(0, 5)
    .flatMap((one) => (one.given === undefined ? [] : `given ${preview(one.given, 100)}`));
  const action = first && `${first.label}${performed.length > 1 ? ` × ${performed.length}` : ''}`;
  return formatStep({ decision, action, details: [...new Set(given)] }, colors);
}

function formatMismatch(
  { file, line, column, message, step, code, hint }: Mismatch,
  steps: readonly SimulatedStep[],
  colors: Colors,
): string {
  const lines = [`${colors.dim(`${shownPath(file)}:${line}:${column}`)} ${plain(message)}`];
  if (!code.startsWith('expected-')) lines.push(`${colors.cyan('hint:')} ${plain(hint)}`);
  if (!step) return lines.join('\n');
  const choices = steps
    .slice(0, steps.indexOf(step))
    .flatMap(({ decision, passed }) =>
      decision.rule && decision.rule !== 'default' && !decision.key.includes('/') ? (passed.at(-1)?.[0] ?? []) : [],
    );
  const path = [...(choices.length > LONGEST_PATH ? ['…'] : []), ...choices.slice(-LONGEST_PATH)].join(' → ');
  return [
    ...lines,
    ...(path ? [colors.dim(`After ${path},`)] : []),
    'it left the expected path here:',
    indent(formatSimulatedStep(step, colors)),
  ].join('\n');
}

export function formatMismatches({ simulation, mismatches }: ScenarioResult, colors: Colors): string {
  return mismatches.map((mismatch) => formatMismatch(mismatch, simulation.steps, colors)).join('\n');
}
