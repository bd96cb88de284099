import { documents, isMap, type JsonMap, parsing } from '../../sdk/index.js';

export const SKILL_FORMAT = 1;

/** A SKILL.md: YAML frontmatter, then Markdown. People write them too, so no part can be counted on. */
export interface Skill {
  readonly fields: JsonMap;
  /** The frontmatter as written, or null when it is not valid YAML and must not be rewritten. */
  readonly frontmatter: string | null;
  readonly body: string;
}

export function parseSkill(bytes: Uint8Array): Skill {
  const text = documents.decodeText(bytes);
  const parts = documents.splitFrontmatter(text);
  const [frontmatter, body] = [parts.yaml, (parts.closing ? parts.body : text).trim()];
  const data = parsing.unlessItFails(() => documents.parseYaml(frontmatter, ''));
  return { fields: isMap(data) ? data : {}, frontmatter: data === undefined ? null : frontmatter, body };
}

export function formatSkill(fields: JsonMap, body: string, oldFrontmatter = ''): string {
  return `---\n${documents.formatYaml(fields, oldFrontmatter)}---\n\n${body.trim()}\n`;
}

/** The `##` sections of Markdown. */
export async function sectionsOf(body: string): Promise<{ heading: string; text: string }[]> {
  const lines = body.split('\n');
  const headings = (await documents.readMarkdown(body))
    .filter((block) => block.kind === 'heading')
    .filter(({ level }) => level === 2);
  return headings.map(({ source: heading, end }, at) => ({
    heading,
    text: lines
      .slice(end, headings[at + 1]?.start)
      .join('\n')
      .trim(),
  }));
}
