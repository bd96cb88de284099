import { own } from '../data/json.js';
import type { Mistake, Surroundings } from './surroundings.js';

const FACT = '(inputs|policy|vars|steps|result|item|error|run|templates)\\.(\\w+)';
/** `vars.n + 1` as a whole value, and `${vars.n}` or `{{ vars.n }}` inside one. */
const BARE = new RegExp(`^${FACT}[\\w.]*(?: [-+*/] .+)?$`);
const OTHER_BRACES = new RegExp(`(?:\\$\\{|\\{\\{) *${FACT}`);

/** Text that names one of the playbook's own facts was very likely meant to be computed. */
export function checkUnevaluated(
  text: string,
  { names }: Surroundings,
  templates: ReadonlyMap<string, unknown>,
): Mistake | undefined {
  const [, root, key = ''] = BARE.exec(text) ?? OTHER_BRACES.exec(text) ?? [];
  if (root === undefined) return undefined;
  const type = own(names, root);
  if (root === 'templates' ? !templates.has(key) : type?.kind !== 'map' || !own(type.fields, key)) return undefined;
  return {
    code: 'unevaluated',
    message: `"${root}.${key}" is plain text here, and is not evaluated.`,
    hint: `Write it inside \${{ }}. If the text is meant, write \${{ '${root}.${key}' }}.`,
    isWarning: true,
  };
}
