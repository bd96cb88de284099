// The harness's OKF bundle: a Markdown file for each entry, and an index.md in each folder that lists them.
import { documents, isMap, type Json, type JsonMap, parsing, wording } from '../../sdk/index.js';
import type { HarnessFolder } from './harness-folder.js';
import { textOf, textsOf } from './loose-values.js';

const KINDS = {
  failures: { type: 'Failure', prefix: 'fail', heading: 'Failures' },
  successes: { type: 'Success', prefix: 'suc', heading: 'Successes' },
};
export type Memory = keyof typeof KINDS;

/** The fields that are sections of the body. All others are in the frontmatter. */
const SECTIONS = {
  errors: 'Errors',
  rootCause: 'Root Cause',
  prevention: 'Prevention',
  files: 'Files',
  patterns: 'Patterns',
  lessons: 'Lessons',
};
const LONGEST_TITLE = 80;
const LONGEST_SLUG = 48;

const namesIn = (folder: HarnessFolder, layer: string): string[] =>
  folder.namesIn(`memory/${layer}`).filter((name) => /^(?!\.|(index|log)\.md$).*\.md$/.test(name));

/** Each file that `isWanted` by its frontmatter, as the JSON memory would have it. `description` is the text under its title. */
export async function readEntries(
  folder: HarnessFolder,
  layer: Memory | 'rules',
  isWanted: (fields: JsonMap) => boolean,
): Promise<JsonMap[]> {
  const entries: JsonMap[] = [];
  for (const name of namesIn(folder, layer)) {
    const { fields, body } = readEntry(folder, layer, name);
    if (isWanted(fields)) entries.push({ approach: fields.title ?? name, ...fields, ...(await fieldsOfBody(body)) });
  }
  return entries;
}

function readEntry(folder: HarnessFolder, layer: string, name: string): { fields: JsonMap; body: string } {
  const { yaml, body } = documents.splitFrontmatter(folder.read(`memory/${layer}/${name}`) ?? '');
  const fields = parsing.unlessItFails(() => documents.parseYaml(yaml, name));
  return { fields: isMap(fields) ? fields : fieldsByLine(yaml), body };
}

/** The harness itself reads a line at a time, so it accepts what is no YAML, such as `title: fix: it`. */
function fieldsByLine(yaml: string): JsonMap {
  const lines = [...yaml.matchAll(/^(\w+):[ \t]*(["']?)(.*)\2[ \t]*$/gm)];
  return Object.fromEntries(lines.map(([, key, , value = '']) => [key, value.trim()]));
}

async function fieldsOfBody(body: string): Promise<JsonMap> {
  const fields: Record<string, string[]> = {};
  let title: string | undefined;
  let field: string | undefined = 'description';
  for (const block of await documents.readMarkdown(body)) {
    if (block.kind === 'heading' && block.level === 1) title ??= block.source;
    else if (block.kind === 'heading' && block.level === 2) {
      field = Object.entries(SECTIONS).find(([, heading]) => heading.toLowerCase() === block.text.toLowerCase())?.[0];
    } else if (field && block.kind !== 'row') {
      // As written, since `__init__.py` and `Promise<void>` are not meant as markup.
      const text = block.kind === 'code' ? block.text.trimEnd() : block.source.replace(/^`([^`]+)`$/, '$1');
      fields[field] = [...(fields[field] ?? []), text];
    }
  }
  const prose = ['description', 'rootCause', 'prevention'].flatMap((key) =>
    fields[key] ? [[key, fields[key].join(' ')]] : [],
  );
  return { ...fields, ...Object.fromEntries(prose), ...(title && { approach: title }) };
}

/** Adds an entry unless one has its `uuid`, and lists it in the index. */
export function writeEntry(folder: HarnessFolder, memory: Memory, uuid: string, entry: JsonMap) {
  const { type, prefix, heading } = KINDS[memory];
  const names = namesIn(folder, memory);
  const written = names.find((name) => readEntry(folder, memory, name).fields.uuid === uuid);
  const numberOf = (name: string): number => Number(new RegExp(`^${prefix}-(\\d+)`).exec(name)?.[1] ?? 0);
  const number = written ? numberOf(written) : Math.max(0, ...names.map(numberOf)) + 1;
  const id = `${prefix}-${String(number).padStart(3, '0')}`;
  const approach = oneLine(entry.approach) || type;
  const title = wording.truncate(approach, LONGEST_TITLE);
  const name = written ?? `${id}-${wording.slug(approach, LONGEST_SLUG) || 'entry'}.md`;

  const indexName = `memory/${memory}/index.md`;
  const [path, indexPath] = [folder.pathOf(`memory/${memory}/${name}`), folder.pathOf(indexName)];
  const index = (folder.read(indexName) ?? `# ${heading}`).trimEnd();
  if (!written) {
    const others = Object.entries(entry).filter(([key]) => !(key in SECTIONS) && key !== 'approach' && key !== 'type');
    folder.files.write(path, entryText({ type, id, title, ...Object.fromEntries(others), uuid }, approach, entry));
  }
  if (!index.includes(`/${name})`)) {
    const line = `* [${id}: ${title.replace(/[[\]\\]/g, '\\$&')}](/${memory}/${name}) - ${oneLine(entry.feature) || type}`;
    folder.files.write(indexPath, `${index}\n${/(^|\n)[*-] .*$/.test(index) ? '' : '\n'}${line}\n`);
  }
  return { id, ...folder.report(path, indexPath) };
}

function entryText(frontmatter: JsonMap, approach: string, entry: JsonMap): string {
  // JSON is YAML that stays on one line, as the harness's readers need.
  const scalar = (value: Json): string =>
    typeof value === 'string' && /^(?!(true|false|null)$)[a-z][\w-]*$/i.test(value) ? value : JSON.stringify(value);
  const head = Object.entries(frontmatter).map(([key, value]) => `${key}: ${scalar(value)}`);
  const sections = Object.entries(SECTIONS).flatMap(([key, heading]) => {
    const texts = textsOf(entry[key]);
    if (texts.length === 0) return [];
    return `## ${heading}\n\n${Array.isArray(entry[key]) ? texts.map(listItem).join('\n') : paragraph(texts[0])}`;
  });
  return `${[`---\n${head.join('\n')}\n---`, `# ${approach}`, ...sections].join('\n\n')}\n`;
}

const oneLine = (value: Json | undefined): string => textOf(value).replace(/\s+/g, ' ').trim();

const startsMarkup = (text: string): boolean => /^([#>*+<[`~=-]|___|\d+[.)])/.test(text);

/** Text that would open a heading or another block is fenced, and indented for readers that know no fence. */
const paragraph = (text: string | undefined): string =>
  startsMarkup(oneLine(text)) ? listItem(oneLine(text)) : oneLine(text);

function listItem(text: string): string {
  if (!/[\r\n]/.test(text) && !startsMarkup(text.trim())) return `- ${text.trim()}`;
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `- ${[fence, ...text.trimEnd().split(/\r\n?|\n/), fence].join('\n  ')}`;
}
