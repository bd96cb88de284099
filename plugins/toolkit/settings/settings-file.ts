import { isNode, isMap as isYamlMap, parseDocument } from 'yaml';
import type { Problem } from '../../../sdk/index.js';
import { documents, type Files, isMap, type Json, type JsonMap, type TextFile, wording } from '../../../sdk/index.js';
import { type Frontmatter, frontmatterSchema } from './schema.js';

/** The first that exists is used, and the first is the one that is made. */
export const SETTINGS_PATHS = ['.claude/python-toolkit.local.md', '.toolkit.local.md'] as const;
const LARGEST = 2 ** 20;
const SETTING = new RegExp(`^(?:${Object.keys(frontmatterSchema.properties).join('|')}):`, 'm');

export interface SettingsFile {
  readonly path: string;
  readonly file: TextFile | null;
}

/** A settings file's text, cut so that `opening + yaml + notes` is the whole. `notes` starts with the closing line. */
export interface Parts {
  readonly opening: string;
  readonly yaml: string;
  readonly notes: string;
}

export function existingSettings(files: Files): string[] {
  return SETTINGS_PATHS.filter((path) => files.stat(path));
}

export function readSettingsFile(files: Files): SettingsFile {
  const [path = SETTINGS_PATHS[0]] = existingSettings(files);
  return { path, file: files.read(path, LARGEST) };
}

/** A file that is all notes is given an empty frontmatter. */
export function partsOf(text: string, path: string): Parts {
  const refuse = (start: number, message: string): Error =>
    documents.brokenFile({ file: path, text, start, end: start + 3 }, 'bad-settings', message, FENCE_HINT);
  const { opening, yaml, closing, body } = documents.splitFrontmatter(text);
  if (!opening) {
    // Reading on would drop the user's suppressions without a word.
    if (SETTING.test(text)) throw refuse(text.search(SETTING), 'This setting is not in a frontmatter.');
    return { opening: '---\n', yaml: '', notes: `---\n${text}` };
  }
  if (!closing) throw refuse(opening.indexOf('-'), 'This frontmatter is never closed.');
  return { opening, yaml, notes: closing + body };
}

const FENCE_HINT = 'Start the file with a line of ---, and put another after the settings.';

/** Anything that would be misread is an error with its line and column. */
export function frontmatterOf({ opening, yaml }: Parts, path: string): Frontmatter {
  const text = opening + yaml;
  const data = documents.parseYaml(text, path);
  const [fault] = [
    ...slipsIn(data, frontmatterSchema, []),
    ...documents.violationsOf(frontmatterSchema, data, 'the frontmatter'),
  ];
  if (!fault) return (data ?? {}) as Frontmatter;

  const document = parseDocument(text);
  const parent = document.getIn(fault.path.slice(0, -1), true);
  const key = isYamlMap(parent) && parent.items.find((pair) => String(pair.key) === fault.path.at(-1))?.key;
  const node = [key, document.getIn(fault.path, true), parent].find(isNode);
  const [start = 0, end = start] = node?.range ?? [];
  throw documents.brokenFile({ file: path, text, start, end }, 'bad-settings', fault.message, fault.hint);
}

type Fault = Pick<Problem, 'message' | 'hint'> & { readonly path: readonly string[] };

/** Unknown keys are let be, unless they look meant for us: `file:` for `files:` would suppress a code everywhere. */
function slipsIn(data: Json, schema: object, path: readonly string[]): Fault[] {
  const { items, properties } = schema as { items?: object; properties?: Record<string, JsonMap> };
  if (Array.isArray(data) && items) return data.flatMap((item, index) => slipsIn(item, items, [...path, `${index}`]));
  if (!isMap(data) || !properties) return [];
  return Object.entries(data).flatMap(([key, value]) => {
    if (Object.hasOwn(properties, key)) return slipsIn(value, properties[key] ?? {}, [...path, key]);
    const unused = Object.keys(properties).filter((name) => !(name in data));
    const meant = wording.closest(key, unused);
    return meant ? [{ path: [...path, key], message: `Unknown key "${key}".`, hint: `Did you mean "${meant}"?` }] : [];
  });
}
