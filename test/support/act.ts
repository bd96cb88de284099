import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { createExec, newMark } from '../../host/exec.js';
import { provisionsOf } from '../../runtime/project/provisions.js';
import { equip } from '../../runtime/runs/equip.js';

/** Runs one action of a plugin in `root`, and returns its result. A failure or a pause is thrown. */
export async function act(plugin, name, input, { root, config = {}, ...overrides }) {
  const ajv = new Ajv({ useDefaults: true, strict: false });
  const checked = (schema, value) => {
    const copy = structuredClone(value);
    if (!ajv.validate(schema, copy)) throw new Error(`${name}: ${ajv.errorsText()}`);
    return copy;
  };
  const { locateProject } = await import('../../workspace/git/locate-project.js');
  const { storeDirectory } = await locateProject(root);
  const runDirectory = join(storeDirectory, 'runs', 'test');
  mkdirSync(runDirectory, { recursive: true });
  const signal = overrides.signal ?? new AbortController().signal;
  const action = plugin.actions[name];
  const result = await action.run(
    checked(action.input, input),
    equip(
      {
        root,
        storeDirectory,
        runDirectory,
        runId: 'test',
        stepKey: newMark(),
        exec: createExec(root, newMark(), signal),
        signal,
        dryRun: false,
        resumedAfter: null,
        remember() {},
        notify() {},
        spend() {},
        settings: ({ key, schema }) => checked(schema, config[key] ?? {}),
        ...overrides,
      },
      provisionsOf(overrides.plugins ?? []),
    ),
  );
  return checked(action.output, result);
}
