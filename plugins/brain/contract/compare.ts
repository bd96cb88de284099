import { FixbookError, type Json } from '../../../sdk/index.js';
import { statusOf } from '../status-line.js';
import { Declared } from './declared-fields.js';
import { deltasOf, withoutRepeats } from './deltas.js';
import { disagreements } from './disagreements.js';
import { findPart, listParts, noSuchPart, partsOf } from './parts.js';
import type { CompareInput, Comparison, Delta } from './schemas.js';
import { nextVersionPath, otherVersions } from './versions.js';

const breaking = (deltas: readonly Delta[]): Delta[] => deltas.filter(({ breaks }) => breaks);

export async function compare({ brain, path, text, at = '', payloads }: CompareInput): Promise<Comparison> {
  const parts = await partsOf(brain, path, text);
  const part = findPart(parts, at, payloads.length > 0);
  if (!part)
    throw new FixbookError('unknown-part', noSuchPart(path, at), {
      hint: listParts(path, parts, payloads.length > 0, at),
    });
  const status = await statusOf(path, text);
  const facts = { at: part.name, status, next_version: nextVersionPath(brain, path, [status, part.name]) };
  if (!part.schema || payloads.length === 0) return { ...facts, fields: [], payloads: [] };

  const schema = await part.schema();
  const declared = new Declared(schema);
  const versions = await otherVersions(brain, path, parts, part);
  const checked = payloads.map(({ name, observed }) => ({
    name,
    observed: observed as Json,
    deltas: deltasOf(schema, observed as Json),
  }));
  const faultsOf = (deltas: Delta[]): string => JSON.stringify(breaking(deltas).map((one) => [one.path, one.kind]));
  const leaders: typeof checked = [];
  return {
    ...facts,
    fields: [...new Set(declared.keys)].map((key) => `${key}: ${declared.at(key).description}`),
    payloads: checked.map((one) => {
      const { name, observed, deltas } = one;
      const from = (other = one): Delta[] => withoutRepeats(disagreements(other.observed, observed, declared));
      const agrees = (other: typeof one): boolean =>
        from(other).length === 0 && faultsOf(other.deltas) === faultsOf(deltas);
      if (!leaders.some(agrees)) leaders.push(one);
      const conforms = breaking(deltas).length === 0;
      const version = conforms
        ? undefined
        : versions.find(([, other]) => breaking(deltasOf(other, observed)).length === 0);
      const side = leaders.findIndex(agrees) + 1;
      return { name, conforms, deltas, side, disagreements: from(checked[0]), other_version: version?.[0] ?? '' };
    }),
  };
}
