/** Turns a line and a column, both from 1, into an offset. */
export type Locate = (line: number, column: number) => number;

/** As TypeScript and ESLint count: in UTF-16 units. */
export function javascriptPositions(text: string): Locate {
  const starts = lineStarts(text, /\r\n|[\r\n\u2028\u2029]/g);
  return (line, column) => (starts[line - 1] ?? text.length) + Math.max(column - 1, 0);
}

/** As Ruff counts: in code points. */
export function pythonPositions(text: string): Locate {
  const starts = lineStarts(text, /\r\n|[\r\n]/g);
  return (line, column) => {
    let offset = starts[line - 1] ?? text.length;
    for (let passed = 1; passed < column; passed++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    return offset;
  };
}

function lineStarts(text: string, lineEnd: RegExp): number[] {
  return [0, ...Array.from(text.matchAll(lineEnd), (match) => match.index + match[0].length)];
}
