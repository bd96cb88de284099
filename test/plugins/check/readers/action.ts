import { Ajv } from 'ajv';
import { checkPlugin } from '../../../../plugins/check/index.ts';
import { provisionsOf } from '../../../../runtime/project/provisions.ts';

/**
 * An action that only reads files, held to its schema for output. `act` would start git and compile the schemas for each
 * of hundreds of calls.
 */
export function actionIn<Result>(name: 'parse' | 'plan'): (root: string, input: object) => Promise<Result> {
  const { output, run } = checkPlugin.actions[name];
  const ajv = new Ajv({ strict: false });
  const isValid = ajv.compile<Result>(output);
  const provided = provisionsOf([]);
  return async (root, input) => {
    const result = await run(input, { root, provided, settings: () => ({}) });
    if (!isValid(result)) throw new Error(`${name}: ${ajv.errorsText(isValid.errors)}`);
    return result;
  };
}
