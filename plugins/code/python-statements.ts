/** One logical line of Python: a simple statement, or the header of a block. Lines count from 0. */
export interface Statement {
  readonly first: number;
  readonly last: number;
  readonly indent: number;
}

/** An f-string that has its own quote inside a field does not match, since only a parser can tell where it ends. */
function stringIn(quote: string): string {
  const long = String.raw`${quote}{3}[^${quote}\\]*(?:(?:\\[^]|${quote}(?!${quote}{2}))[^${quote}\\]*)*${quote}{3}`;
  const plain = String.raw`(?<![fFtT][rR]?)${quote}(?:[^${quote}\\\n]|\\[^])*${quote}`;
  const field = String.raw`\{(?!\{)(?:[^${quote}\n{}]|\{[^${quote}\n{}]*\})*\}`;
  const formatted = String.raw`${quote}(?:[^${quote}\\\n{]|\\[^{]|\\(?=\{)|\{\{|${field})*${quote}`;
  return `${long}|${plain}|${formatted}`;
}

/** Everything up to the next bracket or line end that counts. */
const FILLER = new RegExp(String.raw`(?:[^\n#"'\\()[\]{}]+|#[^\n]*|\\\n|${stringIn('"')}|${stringIn("'")})*`, 'y');

/** Null when the brackets or the quotes do not add up. */
export function statementsIn(lines: readonly string[]): Statement[] | null {
  const text = lines.join('\n');
  const statements: Statement[] = [];
  for (let first = 0, start = 0; first < lines.length; first++) {
    const line = lines[first] as string;
    const indent = line.search(/\S/);
    let lineEnd = start + line.length;
    if (indent >= 0 && line[indent] !== '#') {
      const end = endOfStatement(text, start + indent);
      if (end === null || line[0] === '\f') return null;
      let last = first;
      while (lineEnd < end) lineEnd += (lines[++last] as string).length + 1;
      statements.push({ first, last, indent });
      first = last;
    }
    start = lineEnd + 1;
  }
  return statements;
}

function endOfStatement(text: string, start: number): number | null {
  let depth = 0;
  for (let index = start; depth >= 0; index++) {
    FILLER.lastIndex = index;
    FILLER.test(text);
    index = FILLER.lastIndex;
    const mark = text[index];
    if (mark === '(' || mark === '[' || mark === '{') depth++;
    else if (mark === ')' || mark === ']' || mark === '}') depth--;
    else if (depth === 0 && (mark === '\n' || mark === undefined)) return index;
    else if (mark !== '\n') break;
  }
  return null;
}
