import { type JsonMap, own } from '../data/json.js';
import { Misuse } from '../expressions/misuse.js';
import { described } from '../expressions/operators.js';
import { render, renderEntries } from '../expressions/render.js';
import type { Effects } from '../playbook/playbook.js';
import type { PlaybookScope } from './playbook-scope.js';

/** The new values that `set` and `append` give to the fields of `current`. */
export function changesOf(
  { set, append }: Pick<Effects, 'set' | 'append'>,
  current: JsonMap,
  scope: PlaybookScope,
): JsonMap {
  const changes = renderEntries(set, scope);
  for (const [name, value] of Object.entries(append)) {
    const list = own(current, name) ?? [];
    if (!Array.isArray(list)) {
      const message = `"append" adds to a list, and "${name}" is ${described(list)}.`;
      throw new Misuse(message, 'Use "set".').at(value.keySpan ?? value.span);
    }
    const added = render(value, scope) ?? [];
    if (!Array.isArray(added) || added.length > 0 || !own(current, name)) changes[name] = list.concat(added);
  }
  return changes;
}
