import type { Finding } from '../finding.js';

export interface TestFailure {
  /** Null when the file could not be loaded, so that none of its tests ran. */
  readonly title: string | null;
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
  readonly detail: readonly string[];
}

const DETAIL_LINES = 20;
const DETAIL_WIDTH = 300;

/** The lines of a failure's detail that its message has room for. */
export const keptDetail = (detail: readonly string[]): string[] =>
  detail.filter((line) => line.trim() !== '').slice(0, DETAIL_LINES);

/** The message's first line names the test and is its identity, so a test that fails in a new way still persists. */
export function testFailure(tool: string, { title, detail, ...place }: TestFailure): Finding {
  const written = keptDetail(detail);
  const indent = Math.min(...written.map((line) => line.search(/\S/)));
  const lines = written.map((line) => line.slice(indent, indent + DETAIL_WIDTH));
  const message = [title ?? 'The test file could not be loaded.', ...lines].join('\n');
  return { tool, kind: title === null ? 'collection' : 'test', ...place, message };
}
