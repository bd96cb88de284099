import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { defineAction, definePlugin, resumeRun, runPlaybook } from '../../runtime/index.js';
import { projectWith, run, withStates } from '../support/playbook.js';

const giving = (result) =>
  definePlugin({
    name: 'odd',
    actions: {
      give: defineAction({
        description: 'For tests.',
        effect: 'read',
        input: {},
        output: {},
        standIn: {},
        run: result,
      }),
    },
  });

const PASSES_IT_ON = `
  start: a
  states:
    a: { do: odd.give, next: done }
    done: { outcome: pass, outputs: { given: "\${{ steps.a }}" } }
`;

test('a run sees a result as JSON would give it back, and so does its journal', async () => {
  const anything = fc.anything({
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    withSparseArray: true,
    maxDepth: 8,
  });
  const values = fc.sample(anything, { seed: 1, numRuns: 400 });
  const odd = { values, ...JSON.parse('{"__proto__": {"a": 1}}'), gone: undefined, own: { toJSON: () => 'text' } };
  const [cwd, plugins] = [projectWith(PASSES_IT_ON).root, [giving(() => odd)]];

  const first = await runPlaybook('main', { cwd, plugins });
  expect(first.outputs.given).toStrictEqual(JSON.parse(JSON.stringify(odd)));
  expect((await resumeRun(first.run, { cwd, plugins })).outputs).toStrictEqual(first.outputs);
});

test('a result that holds itself is the failure of its step', async () => {
  const circle = { inner: [] };
  circle.inner.push(circle);
  const { error, message } = await run(PASSES_IT_ON, { plugins: [giving(() => circle)] });
  expect([error.code, message]).toEqual(['action-failed', expect.stringContaining('circular')]);
});

test('a secret is kept out of a long list, and out of the keys on the way to it', async () => {
  const secret = 'not-for-the-journal';
  vi.stubEnv('SERVICE_TOKEN', secret);
  const result = {
    [secret]: Array.from({ length: 1000 }, (_, index) => (index === 900 ? { [secret]: secret } : index)),
  };
  const project = projectWith(PASSES_IT_ON);
  const options = { cwd: project.root, plugins: [giving(() => result)] };

  const { run: id } = await runPlaybook('main', options);
  expect(project.read(`.fixbook/runs/runs/${id}/journal.jsonl`)).not.toContain(secret);
  const hidden = JSON.parse(JSON.stringify(result).replaceAll(secret, '⟦redacted $SERVICE_TOKEN⟧'));
  expect((await resumeRun(id, options)).outputs.given).toEqual(hidden);
});

test("the defaults that a called playbook fills in do not reach its caller's value", async () => {
  const { said } = await run({
    main: withStates(
      `
      a:
        call: inner
        with: { options: "\${{ vars.options }}" }
        say: \${{ vars.options }} \${{ result.outputs.options }}
        next: done`,
      'vars: { options: { a: 1 } }',
    ),
    inner: `
      inputs:
        options: { type: object, properties: { b: { type: integer, default: 2 } } }
      start: done
      states:
        done: { outcome: pass, outputs: { options: "\${{ inputs.options }}" } }
    `,
  });
  expect(said).toEqual(['{"a":1} {"a":1,"b":2}']);
});

test("an outcome's long list is not journalled again, and resuming the ended run gives it whole", async () => {
  const items = Array.from({ length: 1000 }, (_, index) => `item ${index}`);
  const project = projectWith(
    PASSES_IT_ON.replace('outcome: pass,', `outcome: pass, say: "\${{ steps.a.items.join('\\\\n') }}",`),
  );
  const options = { cwd: project.root, plugins: [giving(() => ({ items }))] };

  const { run: id } = await runPlaybook('main', options);
  const file = `.fixbook/runs/runs/${id}/journal.jsonl`;
  const whole = { message: `Run ${id} had already ended.\n${items.join('\n')}`, outputs: { given: { items } } };
  expect(project.read(file).match(/"item 500"/g)).toHaveLength(1);
  expect(await resumeRun(id, options)).toMatchObject(whole);

  // As format 1 had it.
  const older = {
    start: { format: 1 },
    result: { result: { items } },
    end: { abridged: true, message: 'item 0', outputs: { given: { items: '‹a list of 1000›' } } },
  };
  const records = project
    .read(file)
    .trimEnd()
    .split('\n')
    .map(JSON.parse)
    .filter(({ type }) => type !== 'parts');
  const lines = records.map(({ stored: _, ...record }) => `${JSON.stringify({ ...record, ...older[record.type] })}\n`);
  project.write({ [file]: lines.join('') });
  expect(await resumeRun(id, options)).toMatchObject(whole);
});

test('an outcome that rests on a hidden secret is journalled whole, since a replay could not see that secret', async () => {
  const items = Array.from(
    { length: 1000 },
    (_, index) => `https://me${index === 7 ? ':hunter2' : ''}@example.invalid`,
  );
  const say = `say: "\${{ size(steps.a.items.filter(url, url.contains('hunter2'))) }} found",`;
  const project = projectWith(PASSES_IT_ON.replace('outcome: pass,', `outcome: pass, ${say}`));
  const options = { cwd: project.root, plugins: [giving(() => ({ items }))] };

  const { run: id } = await runPlaybook('main', options);
  expect((await resumeRun(id, options)).message).toBe(`Run ${id} had already ended.\n1 found`);
});
