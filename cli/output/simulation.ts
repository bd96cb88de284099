import { preview } from '../../engine/data/cut-text.js';
import { groupBy } from '../../engine/data/group-by.js';
import { isMadeUp } from '../../engine/playbook/made-up-names.js';
import type { Mismatch } from '../../engine/scenario/expectations.js';
import type { SimulatedStep } from '../../engine/scenario/scripted-world.js';
import type { ScenarioResult } from '../../runtime/workbench/run-scenario.js';
import { formatStep } from './decisions.js';
import { type Colors, indent, plain, shownPath } from './terminal.js';

const LONGEST_PATH = 5;

export function formatSimulatedStep({ decision, performed }: SimulatedStep, colors: Colors): string {
  const given = performed
    .slice(0, 5)
    .flatMap((one) => (one.given === undefined ? [] : `given ${preview(one.given, 100)}`));
  const action = [...groupBy(performed, ({ label }) => label)]
    .map(([label, { length }]) => `${label}${length > 1 ? ` × ${length}` : ''}`)
    .join(', ');
  return formatStep({ decision, action, details: [...new Set(given)] }, colors);
}

/** In a loop the turn that was wanted may have been an earlier one, so those are named too. */
function earlierVisits(step: SimulatedStep, steps: readonly SimulatedStep[]): string[] {
  const { playbook, state } = step.decision;
  const ways = steps
    .slice(0, steps.indexOf(step))
    .filter(({ decision }) => decision.playbook === playbook && decision.state === state)
    .map(({ decision }) => `${decision.rule ?? 'on_error'} at step ${decision.key}`);
  if (ways.length === 0) return [];
  const shown = [...(ways.length > LONGEST_PATH ? ['…'] : []), ...ways.slice(-LONGEST_PATH)].join(', ');
  return [`That was visit ${ways.length + 1}. Before, it took ${shown}.`];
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
      decision.rule && decision.rule !== 'default' && !decision.key.includes('/') && !isMadeUp(decision.state)
        ? (passed.at(-1)?.[0] ?? [])
        : [],
    );
  const path = [...(choices.length > LONGEST_PATH ? ['…'] : []), ...choices.slice(-LONGEST_PATH)].join(' → ');
  return [
    ...lines,
    ...(path ? [colors.dim(`After ${path},`)] : []),
    code === 'expected-input' ? 'it was called here:' : 'it left the expected path here:',
    indent(formatSimulatedStep(step, colors)),
    ...earlierVisits(step, steps).map((line) => colors.dim(line)),
  ].join('\n');
}

export function formatMismatches({ simulation, mismatches }: ScenarioResult, colors: Colors): string {
  return mismatches.map((mismatch) => formatMismatch(mismatch, simulation.steps, colors)).join('\n');
}
