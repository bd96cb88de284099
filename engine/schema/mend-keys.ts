import type { JSONSchema } from 'json-schema-to-ts';
import type { Problems } from '../errors/problem.js';
import { child, entriesOf, itemsOf, type Located, locate, toJson } from '../source/located.js';
import { reportViolations, violationsOf } from './validate.js';

/**
 * Validates a file, and returns it with each misspelt key read as it was meant. The slip is then one error, and what
 * stands under the key is checked in the same pass.
 */
export function validateAndMend(schema: JSONSchema, root: Located, problems: Problems, subject: string): Located {
  const violations = violationsOf(schema, toJson(root), subject);
  const slips = violations.filter(({ path, meant }) => meant && !child(locate(root, path.slice(0, -1)), meant));
  reportViolations(slips.length > 0 ? slips : violations, root, problems);
  if (slips.length === 0) return root;
  const mended = slips.reduce((tree, { path, meant = '' }) => renamed(tree, path, meant), root);
  return validateAndMend(schema, mended, problems, subject);
}

function renamed(node: Located, [step, ...rest]: readonly string[], name: string): Located {
  if (Array.isArray(node.value)) {
    return { ...node, value: itemsOf(node).map((item, at) => (`${at}` === step ? renamed(item, rest, name) : item)) };
  }
  const entries = [...entriesOf(node)].map(([key, entry]): [string, Located] => {
    if (key !== step) return [key, entry];
    return rest.length > 0 ? [key, renamed(entry, rest, name)] : [name, entry];
  });
  return { ...node, value: new Map(entries) };
}
