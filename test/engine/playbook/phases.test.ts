import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Registry } from '../../../engine/actions/registry.js';
import { Problems } from '../../../engine/errors/problem.js';
import { compileMachine } from '../../../engine/machine/compile-machine.js';
import { Loader } from '../../../engine/playbook/loader.js';
import { FolderShelf } from '../../../engine/playbook/shelf.js';
import { resumeRun, runPlaybook } from '../../../runtime/index.js';
import { expectProblems, projectWith, run } from '../../support/playbook.js';

const WORK = '.fixbook/playbooks/phases/work.yaml';
const MAIN = `
  start: greet
  phases:
    open:
      states:
        unused_first: { say: Again., next: act }
        greet: { say: "\${{ templates.greeting }}", next: { again: { when: run.dry_run, to: unused_first }, on: { to: act } } }
    work: { description: Do it., file: phases/work.yaml, on_error: { say: "\${{ error.code }}", to: failed } }
  states:
    done: { outcome: pass }
    failed: { outcome: fail }
`;
const PHASE = `
  policy:
    succeeds: true
  templates:
    greeting: { file: greeting.md }
  states:
    act: { do: t.fail, with: { unless: "\${{ policy.succeeds }}" }, next: done }
`;
const FILES = { main: MAIN, [WORK]: PHASE, '.fixbook/playbooks/phases/greeting.md': 'Hello.\n' };

describe('phases', () => {
  it('run as one playbook, inline or from a file, BOM and CRLF too', async () => {
    for (const phase of [PHASE, `\uFEFF${PHASE.replaceAll('\n', '\r\n')}`]) {
      const { path, said } = await run({ ...FILES, [WORK]: phase });
      expect([path, said]).toEqual([['greet.on', 'act', 'done'], ['Hello.']]);
    }
  });

  it('can lie in several files, which share their names', async () => {
    const [settings, states] = PHASE.split(/(?= {2}states:)/);
    const SETTINGS = '.fixbook/playbooks/phases/settings.yaml';
    const main = MAIN.replace('phases/work.yaml', '[phases/work.yaml, phases/settings.yaml]');
    const files = { ...FILES, main, [WORK]: states, [SETTINGS]: settings };
    expect(await run(files)).toMatchObject({ path: ['greet.on', 'act', 'done'], said: ['Hello.'] });
    await expectProblems({ ...files, [SETTINGS]: `${settings}  states: { ‸act: { next: done } }` }, [
      ['duplicate-key', 'Rename'],
    ]);
    await expectProblems({ ...files, main: main.replace('phases/settings', '‸phases/none') }, [
      ['missing-file', 'folder'],
    ]);
  });

  it('are compound states of the machine', () => {
    const file = join(projectWith(FILES).root, '.fixbook/playbooks/main.yaml');
    const { states } = compileMachine(
      new Loader(new FolderShelf([]), new Problems(), new Registry([])).load(file),
    ).root;
    expect(states['[open]'].type).toBe('compound');
    expect(Object.keys(states['[open]'].states)).toEqual(['unused_first', 'greet']);
  });

  it('share an on_error, which a state with its own does not use', async () => {
    const failing = { ...FILES, variant: 'extends: main\npolicy: { succeeds: false }' };
    expect(await run(failing, { playbook: 'variant' })).toMatchObject({ outcome: 'fail', said: ['Hello.', 'boom'] });
    const own = { ...failing, variant: `${failing.variant}\nstates: { act: { on_error: done } }` };
    expect(await run(own, { playbook: 'variant' })).toMatchObject({ outcome: 'pass', said: ['Hello.'] });
  });

  it("do not send a handler's own failure back to it", async () => {
    const { error, path } = await run(`
      start: a
      phases:
        all:
          on_error: mend
          states:
            a: { do: t.fail, next: done }
            mend: { do: t.fail, next: done }
            done: { outcome: pass }
    `);
    expect([error.code, path]).toEqual(['boom', ['a', 'mend']]);
  });

  it("call by name what their playbook would, not a neighbour of the phase's file", async () => {
    const { said } = await run({
      main: 'start: a\nphases: { part: { file: phases/part.yaml } }',
      '.fixbook/playbooks/phases/part.yaml':
        'states: { a: { call: part, say: "${{ result.outcome }}", next: b }, b: { outcome: pass } }',
      part: 'start: a\nstates: { a: { outcome: the_playbook } }',
    });
    expect(said).toEqual(['the_playbook']);
  });

  it('are resumed as they were, when their file has gone', async () => {
    const { root } = projectWith({
      main: 'start: a\nphases: { work: { file: phases/work.yaml } }',
      [WORK]: 'states: { a: { approve: Go on?, next: b }, b: { call: part, next: c }, c: { outcome: pass } }',
      part: 'start: a\nstates: { a: { outcome: pass } }',
    });
    const paused = await runPlaybook('main', { cwd: root });
    rmSync(join(root, WORK));
    expect((await resumeRun(paused.run, { cwd: root, approve: true })).outcome).toBe('pass');
  });

  it('report a mistake in the file that has it', async () => {
    const main = (phase) => `start: a\nphases: { work: ${phase} }\nstates: { done: { outcome: pass } }`;
    const inFile = main('{ file: phases/work.yaml }');
    await expectProblems({ main: main('{ file: ‸phases/none.yaml }') }, [['missing-file', 'folder']]);
    const twice = 'states: { a: { next: b } }\n‸states: { b: { next: done } }';
    await expectProblems({ main: inFile, [WORK]: twice }, [['duplicate-key', 'line 1']]);
    await expectProblems({ main: inFile, [WORK]: '‸- a' }, [['wrong-type', '"states"']]);
    await expectProblems(
      { main: inFile, [WORK]: 'states: { a: { next: ‸dnoe }, ‸done: { outcome: x } }\n‸inputs: {}' },
      [
        ['unknown-state', 'done'],
        ['duplicate-key', 'Rename'],
        ['unknown-key', ''],
      ],
    );
    await expectProblems({ main: main('{ ‸on_error: { say: x }, states: { a: { next: done } } }') }, [
      ['no-way-out', '"to"'],
    ]);
  });
});
