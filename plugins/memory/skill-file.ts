import { decodeText, formatYaml, isMap, type JsonMap, parseYaml, splitFrontmatter } from '../../sdk/index.js';

export const SKILL_FORMAT = 1;

/** A SKILL.md: YAML frontmatter, then Markdown. People write them too, so no part can be counted on. */
export interface Skill {
  readonly fields: JsonMap;
  /** The frontmatter as written, or null when it is not valid YAML and must not be rewritten. */
  readonly frontmatter: string | null;
  readonly body: string;
}

export function parseSkill(bytes: Uint8Array): Skill {
  const text = decodeText(bytes);
  const parts = splitFrontmatter(text);
  const [frontmatter, body] = [parts?.yaml ?? '', (parts?.body ?? text).trim()];
  try {
    const data = parseYaml(frontmatter, '');
    return { fields: isMap(data) ? data : {}, frontmatter, body };
  } catch {
    return { fields: {}, frontmatter: null, body };
  }
}

export function formatSkill(fields: JsonMap, body: string, oldFrontmatter = ''): string {
  return `---\n${formatYaml(fields, oldFrontmatter)}---\n\n${body.trim()}\n`;
}

/** The `##` sections of Markdown, by heading. A line inside a code block is no heading. */
export function sectionsOf(body: string): { heading: string; text: string }[] {
  const sections = [{ heading: '', lines: [] as string[] }];
  let fence = '';
  for (const line of body.split('\n')) {
    const marker = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marker && (!fence || marker.startsWith(fence))) fence = fence ? '' : marker;
    const heading = fence ? undefined : /^##\s+(.+)/.exec(line)?.[1];
    if (heading) sections.push({ heading: heading.trim(), lines: [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections.map(({ heading, lines }) => ({ heading, text: lines.join('\n').trim() }));
}
