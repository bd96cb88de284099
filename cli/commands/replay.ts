import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { Args, Flags } from '@oclif/core';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { History } from '../../engine/journal/history.js';
import { isPath } from '../../engine/playbook/shelf.js';
import { scenarioOf } from '../../engine/replay/as-scenario.js';
import { type Replay as Replayed, replay } from '../../engine/replay/replay.js';
import { absoluteReference, loadInProject } from '../../runtime/load-playbook.js';
import { openProject } from '../../runtime/project/open-project.js';
import { parseAssignments, policyWith } from '../../runtime/project/policy-overrides.js';
import { rootOf } from '../../runtime/project/project.js';
import { recordedPlaybook } from '../../runtime/runs/recording.js';
import type { StoredRun } from '../../runtime/runs/run-store.js';
import { BaseCommand, commonFlags, findRun, type Report, runArgument, setFlag } from '../base-command.js';
import { formatStep } from '../output/decisions.js';
import { indent, plain, plural, shownPath } from '../output/terminal.js';

export class Replay extends BaseCommand {
  static override summary =
    "Feed a recorded run to today's playbook and policy, and show the first decision that differs.";
  static override description =
    "It has no effects. The run's own --set values still hold, under those given now. It exits 1 when a decision differs.";
  static override examples = [
    '<%= config.bin %> replay last --set flat_rounds=1',
    '<%= config.bin %> replay last --as-scenario .fixbook/playbooks/flaky.test.yaml',
  ];
  static override args = {
    run: runArgument,
    file: Args.string({ description: 'With --as-scenario: the file to write, in place of stdout.', ignoreStdin: true }),
  };
  static override flags = {
    playbook: Flags.string({ helpValue: 'FILE', description: 'Replay through this playbook, by name or path.' }),
    set: setFlag,
    'as-scenario': Flags.boolean({ exclusive: ['playbook', 'set'], description: 'Turn the run into a scenario file.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Replay);
    const run = findRun(args.run, flags.directory);
    const here = rootOf({ cwd: flags.directory });
    if (flags['as-scenario']) return writeScenario(run, args.file && resolve(here, args.file));
    if (args.file)
      throw new FixbookError('bad-usage', `There is no use for "${args.file}".`, {
        hint: 'Did you mean --playbook or --as-scenario?',
      });

    const history = run.history({ reveal: true });
    const project = await openProject({ cwd: run.root });
    const { playbook } = loadInProject(
      flags.playbook ? absoluteReference(flags.playbook, here) : history.start.reference,
      project,
      history.start.worktree,
    );
    const given = parseAssignments(playbook, flags.set);
    const result = await replay(history, {
      playbook,
      registry: project.registry,
      policy: (later) => policyWith(project, playbook, [history.start.set, ...later, given]),
    });
    const { same, difference = null, changedInputs, ending } = result;
    return {
      json: {
        run: run.id,
        differs: difference !== null,
        same,
        difference,
        changed_inputs: changedInputs,
        outcome: ending?.outcome ?? null,
      },
      text: this.#format(result, history),
      exit: difference ? 1 : 0,
    };
  }

  #format({ same, difference, changedInputs, ending }: Replayed, { start }: History): string {
    const { bold, yellow } = this.colors;
    const changes = [
      ...new Set(changedInputs.map(({ state, action, keys }) => `${state} (${action}): ${keys.join(', ')}`)),
    ];
    const assumed = 'These steps would be given other input, and their recorded results were assumed:';
    const caveat = changes.length > 0 ? [yellow(`${assumed}\n${indent(plain(changes.join('\n')))}`)] : [];
    if (!difference) {
      const end = ending ? `It ends in "${ending.outcome}" as before.` : 'The recording stops there.';
      return [`No decision differs: all ${same} of run ${start.run} come out the same. ${end}`, ...caveat].join('\n\n');
    }
    const { step, reason, recorded, replayed } = difference;
    const sides = Object.entries({ 'In the run': recorded, Now: replayed }).flatMap(([label, decision]) =>
      decision ? `${bold(label)}\n${indent(formatStep({ decision }, this.colors))}` : [],
    );
    return [
      `After ${plural(same, 'decision')} alike, run ${start.run} differs at ${bold(`${step.playbook}/${step.state}`)}.\n${plain(reason)}`,
      ...sides,
      ...caveat,
    ].join('\n\n');
  }
}

async function writeScenario(run: StoredRun, file: string | undefined): Promise<Report> {
  const history = run.history();
  const { reference } = history.start;
  const project = await openProject({ cwd: run.root });
  const scenario = scenarioOf(
    history,
    recordedPlaybook(run, history, project),
    file && isPath(reference) ? relative(dirname(file), reference) : reference,
    project.registry,
  );
  if (!file) return { json: { run: run.id, file: null, scenario }, text: scenario };
  if (existsSync(file))
    throw new FixbookError('bad-usage', `${file} already exists.`, { hint: 'Name another file, or remove that one.' });
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, scenario, { flag: 'wx' });
  return {
    json: { run: run.id, file, scenario },
    text: plain(`Wrote ${shownPath(file)}. Try it with: fixbook test ${shownPath(file)}`),
  };
}
