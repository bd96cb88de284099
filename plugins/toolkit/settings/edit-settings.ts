import { isDeepStrictEqual } from 'node:util';
import { documents, FixbookError } from '../../../sdk/index.js';
import { type Edit, type Frontmatter, type Suppression, suppressionOf } from './schema.js';
import { frontmatterOf, type Parts, partsOf } from './settings-file.js';
import { withItem, withoutItem, withValue } from './splice.js';

export interface Edited {
  readonly text: string;
  /** For each edit, the lines that it takes out and puts in. Empty when it changes nothing. */
  readonly diffs: string[];
}

/** Applies edits to a settings file's text. Applying them again changes nothing. */
export function editSettings(text: string, path: string, edits: readonly Edit[]): Edited {
  let parts = partsOf(text, path);
  const diffs = edits.map((edit) => {
    const before = parts.yaml;
    parts = { ...parts, yaml: applyEdit(parts, path, edit) };
    return diffOf(before, parts.yaml);
  });
  return { text: diffs.some(Boolean) ? parts.opening + parts.yaml + parts.notes : text, diffs };
}

function applyEdit(parts: Parts, path: string, { set = {}, suppress, unsuppress }: Edit): string {
  const settings: Frontmatter = frontmatterOf(parts, path);
  let { yaml } = parts;
  for (const [key, value] of Object.entries(set)) {
    if (!isDeepStrictEqual(settings[key], value)) yaml = withValue(yaml, key, value);
    settings[key] = value;
  }
  const positionOf = (sought: Suppression): number =>
    (settings.suppress ?? []).findLastIndex((entry) => isSame(suppressionOf(entry), sought));
  while (unsuppress && positionOf(unsuppress) !== -1) {
    yaml = withoutItem(yaml, 'suppress', positionOf(unsuppress));
    settings.suppress?.splice(positionOf(unsuppress), 1);
  }
  if (suppress && positionOf(suppress) === -1) {
    const { code, files, reason } = suppress;
    const entry = {
      code,
      ...(files.length > 0 && { files: files.length === 1 ? files[0] : files }),
      ...(reason && { reason }),
    };
    yaml = withItem(yaml, 'suppress', entry);
    settings.suppress = [...(settings.suppress ?? []), entry];
  }
  if (yaml === parts.yaml || readsAs({ ...parts, yaml }, path, settings)) return yaml;
  // A layout that cannot be spliced, such as one with anchors, is printed again with its comments.
  const printed = documents.formatYaml(settings, parts.yaml);
  frontmatterOf({ ...parts, yaml: printed }, path);
  return printed;
}

function readsAs(parts: Parts, path: string, expected: Frontmatter): boolean {
  const comparable = (settings: Frontmatter): Frontmatter => ({ ...settings, suppress: settings.suppress ?? [] });
  try {
    return isDeepStrictEqual(comparable(frontmatterOf(parts, path)), comparable(expected));
  } catch (error) {
    if (error instanceof FixbookError) return false;
    throw error;
  }
}

function isSame(one: Suppression, other: Suppression): boolean {
  return one.code.toLowerCase() === other.code.toLowerCase() && isDeepStrictEqual(one.files, other.files);
}

function diffOf(before: string, after: string): string {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  let [head, tail] = [0, 0];
  const shorter = Math.min(old.length, fresh.length);
  while (head < shorter && old[head] === fresh[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const marked = (lines: string[], mark: string): string[] =>
    lines.slice(head, lines.length - tail).map((line) => `${mark} ${line}`);
  return [...marked(old, '-'), ...marked(fresh, '+')].join('\n');
}
