// What ruff, ty and Python's own parser say, to hold a review against. The tests use it too.
import { execFileSync, spawnSync } from 'node:child_process';
import { relative } from 'node:path';

const ROOM = { encoding: 'utf8', maxBuffer: 2 ** 30 } as const;

export interface Reviewed {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly tool: string;
  readonly code: string;
  readonly message: string;
  readonly severity: string;
  readonly scope: { kind: string; name: string | null; start_line: number; end_line: number; source: string | null };
  readonly scope_degraded: boolean;
}

export const brief = ({
  tool,
  file,
  line,
  column,
  code,
  message,
}: Omit<Reviewed, 'scope' | 'scope_degraded' | 'severity'>): string =>
  `${tool} ${file}:${line}:${column} ${code} ${message}`;

/** The checkers' findings, read from other formats than those that fixbook reads. */
export function ownFindings(root: string): string[] {
  const linesOf = (tool: string, ...args: string[]): string[] =>
    spawnSync(tool, ['check', ...args], { cwd: root, ...ROOM }).stdout.split('\n');
  const ruff = linesOf('ruff', '--no-cache', '--output-format', 'json-lines')
    .filter(Boolean)
    .map((line) => {
      const { filename, location, code, message } = JSON.parse(line);
      return brief({
        tool: 'ruff',
        file: relative(root, filename),
        line: location.row,
        column: location.column,
        code,
        message,
      });
    });
  const ty = linesOf('ty', '--output-format', 'concise').flatMap((line) => {
    const [, place, code, message] = /^(.+?:\d+:\d+): \w+\[([\w-]+)\] (.*)/.exec(line) ?? [];
    return place ? [`ty ${place} ${code} ${message}`] : [];
  });
  return [...ruff, ...ty].sort();
}

const EXPECTED_SCOPES = `
import ast, functools, json, sys, tokenize

@functools.lru_cache(None)
def read(path):
    with tokenize.open(path) as file:
        text = file.read()
    lines = text.removesuffix("\\n").split("\\n")
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except SyntaxError:
        return lines, None
    return lines, [n for n in nodes if isinstance(n, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda))]

def first_line(node):
    return min([node.lineno] + [d.lineno for d in getattr(node, "decorator_list", [])])

def holds(node, line, offset):
    if isinstance(node, ast.Lambda):
        return (node.lineno, node.col_offset) <= (line, offset) < (node.end_lineno, node.end_col_offset)
    return first_line(node) <= line <= node.end_lineno

def scope(path, line, column, severity):
    lines, functions = read(path)
    line = min(line, len(lines))
    kind, name, start, end = "line", None, max(1, line - 2), min(len(lines), line + 2)
    if functions is not None and severity == "error":
        kind, start, end = "module", 1, len(lines)
    elif functions is not None and severity == "warning":
        offset = len(lines[line - 1][: column - 1].encode())
        # ast.walk goes breadth first, so the last holder is the innermost.
        for node in [n for n in functions if holds(n, line, offset)][-1:]:
            kind, name, start, end = "function", getattr(node, "name", "<lambda>"), first_line(node), node.end_lineno
    source = None if kind == "module" else "\\n".join(lines[start - 1 : end]) + "\\n"
    return [kind, name, start, end, functions is None, source]

json.dump([scope(*place) for place in json.load(sys.stdin)], sys.stdout)
`;

/** The findings whose scope is not what Python's `ast` module makes it. */
export function scopesUnlikeAst(root: string, findings: readonly Reviewed[]): string[] {
  const input = JSON.stringify(findings.map(({ file, line, column, severity }) => [file, line, column, severity]));
  const expected: unknown[][] = JSON.parse(
    execFileSync('python3', ['-I', '-W', 'ignore', '-c', EXPECTED_SCOPES], { cwd: root, input, ...ROOM }),
  );
  return findings.flatMap((finding, index) => {
    const { kind, name, start_line, end_line, source } = finding.scope;
    const theirs = expected[index] ?? [];
    // A source that was given earlier, or is a whole file, is not compared.
    const text = source === null || kind === 'module' ? theirs[5] : source;
    const ours = [kind, kind === 'function' ? name : null, start_line, end_line, finding.scope_degraded, text];
    return JSON.stringify(ours) === JSON.stringify(theirs)
      ? []
      : [`${brief(finding)}: ${ours.slice(0, 5)}, not ${theirs.slice(0, 5)}`];
  });
}
