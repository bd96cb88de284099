const LINE_ENDS = { javascript: /\r\n|[\r\n\u2028\u2029]/g, python: /\r\n|[\r\n]/g };

/** Turns a line and a column, both from 1, into an offset. JavaScript counts UTF-16 units, and Python code points. */
export function positionsIn(text: string, counting: keyof typeof LINE_ENDS): (line: number, column: number) => number {
  const starts = [0, ...Array.from(text.matchAll(LINE_ENDS[counting]), (match) => match.index + match[0].length)];
  return (line, column) => {
    let offset = starts[line - 1] ?? text.length;
    if (counting === 'javascript') return offset + Math.max(column - 1, 0);
    for (let passed = 1; passed < column; passed++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    return offset;
  };
}
