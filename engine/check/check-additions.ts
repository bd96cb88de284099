import type { Problems } from '../errors/problem.js';
import { closest, suggest } from '../errors/suggest.js';
import type { Playbook } from '../playbook/playbook.js';
import { isPolicyRead } from '../playbook/policy.js';
import { child, entriesOf, keySpanOf, type Located } from '../source/located.js';

const NOUNS = { inputs: 'input', vars: 'var', conditions: 'condition', templates: 'template', tables: 'table' };

/** In an override a misspelt name adds something that nothing uses, and leaves the inherited one as it was. */
export function checkAdditions(playbook: Playbook, used: ReadonlySet<string>, problems: Problems): void {
  const original = playbook.bases.at(-1);
  if (!original) return;
  checkAddedPolicy(playbook, original, problems);
  for (const [section, noun] of Object.entries(NOUNS)) {
    const inherited = entriesOf(child(original, section));
    for (const [name, entry] of entriesOf(child(playbook.source, section))) {
      const isUsed = used.has(section) || used.has(`${section}.${name}`);
      const meant = isUsed || inherited.has(name) ? undefined : closest(name, namesBeneath(playbook, section, name));
      const message = `Nothing uses the ${noun} "${name}".`;
      if (meant) problems.error(keySpanOf(entry), `unknown-${noun}`, message, `Did you mean "${meant}"?`);
    }
  }
}

/** The names that the override which added this one had inherited. */
function namesBeneath({ bases }: Playbook, section: string, name: string): Iterable<string> {
  const sections = bases.map((base) => entriesOf(child(base, section)));
  return sections.find((names) => !names.has(name))?.keys() ?? [];
}

function checkAddedPolicy(playbook: Playbook, original: Located, problems: Problems): void {
  const visit = (merged: Located | undefined, inherited: Located | undefined, path: readonly string[]): void => {
    for (const [key, entry] of entriesOf(merged)) {
      const [known, here] = [child(inherited, key), [...path, key]];
      if (known) visit(entry, known, here);
      else if (!isPolicyRead(playbook, here)) {
        const message = `Nothing reads the policy "${here.join('.')}".`;
        problems.error(keySpanOf(entry), 'unknown-policy', message, suggest(key, entriesOf(inherited).keys()));
      }
    }
  };
  visit(child(playbook.source, 'policy'), child(original, 'policy'), []);
}
