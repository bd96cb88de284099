/** One logical line of Python: a simple statement, or the header of a block. Lines count from 0. */
export interface Statement {
  readonly first: number;
  readonly last: number;
  readonly indent: number;
}

/** An f-string that has its own quotes inside a field does not match, since only a parser can tell where it ends. */
function stringsIn(quote: string): string {
  const long = String.raw`${quote}{3}[^${quote}\\]*(?:(?:\\[^]|${quote}(?!${quote}{2}))[^${quote}\\]*)*${quote}{3}`;
  const short = String.raw`${quote}(?:[^${quote}\\\n]|\\[^])*${quote}`;
  const formatted = (delimiter: string, barred: string): string => {
    const within = `(?!${delimiter})[^${barred}{}]`;
    const field = String.raw`\{(?!\{)(?:${within}|\{(?:${within})*\})*\}`;
    return String.raw`${delimiter}(?:(?!${delimiter})[^${barred}\\{]|\\[^{]|\\(?=\{)|\{\{|${field})*${delimiter}`;
  };
  const isShort = `(?!${quote}{3})`;
  return `(?<![fFtT][rR]?)(?:${long}|${isShort}${short})|${formatted(`${quote}{3}`, '')}|${isShort}${formatted(quote, '\\n')}`;
}

/** Everything up to the next bracket or line end that counts. */
const FILLER = new RegExp(String.raw`(?:[^\n#"'\\()[\]{}]+|#[^\n]*|\\\n|${stringsIn('"')}|${stringsIn("'")})*`, 'y');

/** Null when the brackets or the quotes do not add up, or the layout misleads. */
export function statementsIn(lines: readonly string[]): Statement[] | null {
  const text = lines.join('\n');
  const statements: Statement[] = [];
  for (let first = 0, start = 0; first < lines.length; first++) {
    const line = lines[first] as string;
    const indent = line.search(/\S/);
    let lineEnd = start + line.length;
    if (indent >= 0 && line[indent] !== '#') {
      const end = endOfStatement(text, start + indent);
      if (end === null) return null;
      let last = first;
      while (lineEnd < end) lineEnd += (lines[++last] as string).length + 1;
      if (misleads(line, last > first ? lines[last] : undefined)) return null;
      statements.push({ first, last, indent });
      first = last;
    }
    start = lineEnd + 1;
  }
  return statements;
}

/** A form feed resets the indentation, and a backslash may join on a line that holds no code. */
function misleads(firstLine: string, continuedTo: string | undefined): boolean {
  if (continuedTo === undefined) return firstLine.includes('\f');
  return /^\s*\\|\f/.test(firstLine) || /^\s*(?:#[^"']*)?$/.test(continuedTo);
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
