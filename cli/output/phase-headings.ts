import { Problems } from '../../engine/errors/problem.js';
import type { History } from '../../engine/journal/history.js';
import type { Phase, Playbook } from '../../engine/playbook/playbook.js';
import { readProject } from '../../runtime/project/open-project.js';
import { recordedPlaybook } from '../../runtime/runs/recording.js';
import type { StoredRun } from '../../runtime/runs/run-store.js';
import { depthOf, formatStep, type ShownStep } from './decisions.js';
import { type Colors, plain } from './terminal.js';

/** Nothing if it can no longer be loaded, as when a plugin is gone. The steps can be read without it. */
export function playbookOfRun(run: StoredRun, history: History): Promise<Playbook | undefined> {
  return readProject({ cwd: run.root }, new Problems())
    .then((project) => recordedPlaybook(run, history, project))
    .catch(() => undefined);
}

/** The steps, with a heading wherever the run enters a phase of its own playbook. */
export function formatInPhases(steps: readonly ShownStep[], playbook: Playbook | undefined, colors: Colors): string[] {
  const phaseOfState = new Map([...(playbook?.states.values() ?? [])].map(({ name, phase }) => [name, phase]));
  // What a call does comes before the decision of the state that made it, so visits are looked up by their number.
  const visitOf = (key: string): number => Number.parseInt(key, 10);
  const own = steps.filter(({ decision }) => depthOf(decision.key) === 0);
  const phases = new Map(own.map(({ decision: { key, state } }) => [visitOf(key), phaseOfState.get(state)]));
  let current: Phase | undefined;
  return steps.map((step) => {
    const phase = playbook?.phases.get(phases.get(visitOf(step.decision.key)) ?? '');
    const heading = phase && phase !== current && [`── ${phase.name}`, phase.description].filter(Boolean).join(': ');
    current = phase;
    return [heading && colors.yellow(plain(heading)), formatStep(step, colors)].filter(Boolean).join('\n');
  });
}
