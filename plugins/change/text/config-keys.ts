import JSON5 from 'json5';
import { parse as parseToml } from 'smol-toml';
import { isMap } from '../../../engine/data/json.js';

/** A config file's values by dotted key. A file that cannot be read has none, as it has none for its tool. */
export function keysOf(path: string, text: string): Map<string, unknown> {
  try {
    return new Map(leaves(parse(path, text), []));
  } catch {
    return new Map();
  }
}

function parse(path: string, text: string): unknown {
  if (/\.json[c5]?$/.test(path)) return JSON5.parse(text);
  if (path.endsWith('.toml')) return parseToml(text);
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !/^([#;]|$)/.test(line));
  return /\.(cfg|ini)$/.test(path) ? sectionsOf(lines) : { lines };
}

/** An empty table counts too: for some tools, it marks the root of the project. */
function leaves(value: unknown, path: readonly string[]): [string, unknown][] {
  if (!isMap(value) || (path.length > 0 && Object.keys(value).length === 0)) return [[path.join('.'), value]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

/** Python's dialect of INI lets a value run over lines, so a section is compared as its lines. */
function sectionsOf(lines: readonly string[]): Record<string, string[]> {
  const sections = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of lines) {
    const name = /^\[([^\]]+)\]/.exec(line)?.[1]?.trim();
    if (name === undefined) current.push(line);
    else {
      current = sections.get(name) ?? [];
      sections.set(name, current);
    }
  }
  return Object.fromEntries(sections);
}
