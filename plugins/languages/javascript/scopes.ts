import { createHash } from 'node:crypto';
import { type Form, forms, type Rule, rules } from '../../../sdk/index.js';

const { NO_FORM, name } = forms;
const { block } = rules;

/** The names that a pattern binds. */
function namesBy(pattern: Form): string[] {
  if (pattern.is('name')) return [pattern.text];
  if (pattern.is('pair')) return namesBy(pattern.last);
  return pattern.is('default') ? namesBy(pattern.first) : pattern.parts.flatMap(namesBy);
}

/** Normal form drops the braces of a block that stands by itself, so its variables get names of their own. */
export const scoped: Rule = (node, read) => {
  const [made = NO_FORM] = [block(node, read)].flat();
  if (!/^(?:program|statement_block)$/.test(node.parent?.type ?? '')) return made;
  const own = new Set(
    node.namedChildren
      .filter(({ type }) => type === 'lexical_declaration')
      .flatMap((declaration) => read.children(declaration))
      .flatMap((step) => (step.is('define') ? namesBy(step.first) : [])),
  );
  if (own.size === 0) return made;
  const mark = createHash('sha256').update(made.key).digest('hex').slice(0, 8);
  const marked = (part: Form): Form =>
    part.is('name') && own.has(part.text) ? name(`${part.text}#${mark}`) : part.with(part.parts.map(marked));
  return marked(made);
};
