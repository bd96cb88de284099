const COMMENT_OR_STRING =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'/g;
const BRACKET = /[()[\]{}]/g;

/** A statement's first line, from 0, and its indentation. */
interface Statement {
  readonly index: number;
  readonly indent: number;
  readonly text: string;
}

/**
 * Valid Python, line for line, in which each function that holds none of the `wanted` lines is a bare `pass`. Parsing
 * is most of what a scope costs, and most functions have no finding.
 */
export function pythonExcerpt(lines: readonly string[], wanted: ReadonlySet<number>): string[] {
  const statements = statementsIn(lines);
  const excerpt = [...lines];
  let firstDecorator: Statement | undefined;
  for (let position = 0; position < statements.length; position++) {
    const statement = statements[position] as Statement;
    const first = firstDecorator ?? statement;
    firstDecorator = statement.text.startsWith('@') ? first : undefined;
    if (!/^(async\s+)?def\s/.test(statement.text)) continue;

    while ((statements[position + 1]?.indent ?? 0) > statement.indent) position++;
    const end = statements[position + 1]?.index ?? lines.length;
    if (lines.slice(first.index, end).some((_, offset) => wanted.has(first.index + offset + 1))) continue;
    excerpt.fill('', first.index, end);
    excerpt[first.index] = `${lines[first.index]?.slice(0, first.indent)}pass`;
  }
  return excerpt;
}

function statementsIn(lines: readonly string[]): Statement[] {
  // Brackets stand for each string, so that its later lines count as a continuation.
  const bare = lines
    .join('\n')
    .replace(COMMENT_OR_STRING, (text) => (text.startsWith('#') ? '' : `(${text.replace(/[^\n]+/g, '')})`))
    .split('\n');
  const statements: Statement[] = [];
  let depth = 0;
  for (const [index, line] of bare.entries()) {
    const indent = line.search(/\S/);
    const continues = depth > 0 || bare[index - 1]?.endsWith('\\');
    if (indent >= 0 && !continues) statements.push({ index, indent, text: line.slice(indent) });
    for (const bracket of line.match(BRACKET) ?? []) depth += '([{'.includes(bracket) ? 1 : -1;
  }
  return statements;
}
