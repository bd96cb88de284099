import type { Node } from 'web-tree-sitter';
import type { Form } from '../../../sdk/index.js';

const TYPE_MAKER = /(?:^|\.)(?:TypeVar(?:Tuple)?|ParamSpec|NewType|TypedDict|TypeAliasType)$/;
const GENERIC =
  /^(?:\w+\.)?(?:Union|Optional|Literal|Callable|Awaitable|Iterable|Iterator|Sequence|Mapping|[lL]ist|[dD]ict|[sS]et|[tT]uple|[tT]ype)\.$/;
const SHAPE = /(?:^|\.)(?:Protocol|TypedDict)\.?$/;

function definesType({ kind, last: value, line }: Form, aliasLines: ReadonlySet<number>): boolean {
  if (kind !== 'define') return false;
  if (value.is('class')) return value.parts.some(({ path }) => SHAPE.test(path));
  // A call in it could do anything.
  if (value.all.slice(1).some((part) => part.is('call'))) return false;
  if (value.is('call')) return TYPE_MAKER.test(value.path);
  return aliasLines.has(line) || (value.is('member') && GENERIC.test(value.path));
}

/** A module without the types that only its annotations use. One that its code uses is a value like any other. */
export function withoutTypeDefinitions(module: Form, root: Node): Form {
  const aliasLines = new Set(
    root.namedChildren
      .filter((statement) => /\bTypeAlias$/.test(statement.firstNamedChild?.childForFieldName('type')?.text ?? ''))
      .map(({ startPosition }) => startPosition.row),
  );
  const idle = new Set(module.parts.filter((step) => definesType(step, aliasLines)));
  const keepUsedBy = (step: Form): void => {
    for (const type of idle)
      if (step.all.some(({ key }) => key === type.first.key) && idle.delete(type)) keepUsedBy(type);
  };
  for (const step of module.parts) if (!idle.has(step)) keepUsedBy(step);
  return module.with(module.parts.filter((step) => !idle.has(step)));
}
