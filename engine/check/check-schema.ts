import type { JsonMap } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import type { Playbook } from '../playbook/playbook.js';
import { schemaMistakes } from '../playbook/policy.js';
import { compileSchema } from '../schema/compile-schema.js';
import { child, keySpanOf, locate } from '../source/located.js';
import { restsOn } from './declared-types.js';
import type { PlaybookTypes } from './playbook-types.js';
import { isKnown, typeOfSchema, wordsFor } from './value-type.js';

/** Checks the `schema` section itself, and the playbook's own policy against it. */
export function checkSchema(playbook: Playbook, types: PlaybookTypes, problems: Problems): void {
  const { source, schema } = playbook;
  const isSound = (declared: JsonMap, ...path: string[]): boolean => {
    try {
      return Boolean(compileSchema(declared));
    } catch (error) {
      const message = `The type of "${path.at(-1)}" is not a valid JSON Schema: ${(error as Error).message}.`;
      problems.error(keySpanOf(locate(source, ['schema', ...path])), 'wrong-value', message, 'Correct that keyword.');
      return false;
    }
  };
  for (const [key, declared] of schema.policy) {
    if (!isSound(declared, 'policy', key)) continue;
    for (const { path, code, message, hint } of schemaMistakes(
      playbook,
      key,
      playbook.policy.get(key)?.value ?? null,
    )) {
      const node = locate(source, ['policy', ...path]);
      problems.error(code === 'unknown-policy' ? keySpanOf(node) : node.span, code, message, hint);
    }
  }

  const outputs = typeOfSchema(schema.outputs);
  if (isKnown(outputs) && outputs.kind !== 'map') {
    const { span } = locate(source, ['schema', 'outputs']);
    problems.error(span, 'wrong-type', `Outputs are a map, not ${wordsFor(outputs)}.`, 'List their names and types.');
  }
  checkBorrowings(playbook, types, problems);
}

function checkBorrowings(playbook: Playbook, types: PlaybookTypes, problems: Problems): void {
  for (const { name, span } of playbook.schema.uses.playbooks) {
    const owner = playbook.consulted.get(name);
    // A copy or an override may have made the circle, or dropped the field, before this type was written.
    if (!owner || owner.original || owner.bases.length > 0) continue;
    if (!child(child(owner.source, 'schema'), 'outputs') && restsOn(owner, playbook)) {
      const message = `The outputs of ${name} cannot be worked out here, since they may rest on this type.`;
      problems.warn(span, 'circular-type', message, `Declare them in ${name}, under schema.outputs.`);
    }
    for (const { playbook: lender, path, fields } of types.missingParts) {
      if (lender !== name) continue;
      const message = `The outputs of ${name} have no "${path.map((step) => step ?? 'item').join('.')}".`;
      problems.error(span, 'unknown-field', message, suggest(path[0] ?? '', fields));
    }
  }
}
