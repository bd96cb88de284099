// Makes half-typed YAML parse, for finding one's way in it. Problems are always reported on the text as it is.
import { Lexer } from 'yaml';
import { Problems } from '../../engine/errors/problem.js';
import type { Located } from '../../engine/source/located.js';
import { readYaml } from '../../engine/source/read-yaml.js';

const MOST_BLANKED = 8;

interface Attempt {
  readonly text: string;
  readonly root?: Located;
  /** The lines with mistakes, from 0. */
  readonly broken: readonly number[];
}

function attempt(file: string, text: string): Attempt {
  const problems = new Problems();
  const root = readYaml(file, text, problems);
  return { text, root, broken: root ? [] : problems.list().map(({ line }) => line - 1) };
}

/**
 * The first of `texts` that parses, or else the first that does once its broken lines, other than `keptLine`, are
 * filled with spaces. Its text is in the result's span.
 */
export function mendYaml(file: string, texts: readonly string[], keptLine = -1): Located | undefined {
  const attempts: Attempt[] = [];
  for (const text of texts) {
    const tried = attempt(file, text);
    if (tried.root) return tried.root;
    attempts.push(tried);
  }
  for (let best of attempts.toSorted(byPromise)) {
    for (let round = 0; round < MOST_BLANKED && !best.root; round += 1) {
      const [better] = blankings(best, keptLine)
        .map((text) => attempt(file, text))
        .sort(byPromise);
      if (!better) break;
      best = better;
    }
    if (best.root) return best.root;
  }
  return undefined;
}

function byPromise(one: Attempt, other: Attempt): number {
  return one.broken.length - other.broken.length;
}

/** The parser notices an open bracket only on the line after it, so the line before the first mistake is tried too. */
function blankings({ text, broken: [first = 0] }: Attempt, keptLine: number): string[] {
  const lines = text.split('\n');
  const hasCode = (line = ''): boolean => /^\s*[^\s#]/.test(line);
  const before = lines.findLastIndex((line, index) => index < first && hasCode(line));
  return [first, before]
    .filter((index) => index !== keptLine && hasCode(lines[index]))
    .map((index) => lines.with(index, ' '.repeat(lines[index]?.length ?? 0)).join('\n'));
}

/** The quote and the brackets that would close the start of a line. */
export function closersOf(line: string): string {
  const tokens = [...new Lexer().lex(line)];
  const closers: string[] = [];
  for (const token of tokens) {
    if (token === '{' || token === '[') closers.unshift(token === '{' ? ' }' : ']');
    if (token === '}' || token === ']') closers.shift();
  }
  const quote = /^["']/.exec(tokens.findLast((token) => /\w/.test(token)) ?? '')?.[0] ?? '';
  return quote + closers.join('');
}
