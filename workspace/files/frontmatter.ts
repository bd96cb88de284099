const FENCED = /^(\s*---[ \t]*\n((?:.*?\n)??))---[ \t]*(?:\n|$)/s;

export interface Frontmatter {
  readonly yaml: string;
  /** Where the closing fence begins. Parsing the text up to there gives errors their true lines. */
  readonly end: number;
  readonly body: string;
}

/** The parts of Markdown that starts with YAML between two lines of `---`. */
export function splitFrontmatter(text: string): Frontmatter | undefined {
  const [head, beforeClosing = '', yaml = ''] = FENCED.exec(text) ?? [];
  return head === undefined ? undefined : { yaml, end: beforeClosing.length, body: text.slice(head.length) };
}
