import { basename } from 'node:path';
import JSON5 from 'json5';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { isMap, type Json, type JsonMap, parsing } from '../../../sdk/index.js';

const yaml = (text: string): unknown => parseYaml(text, { merge: true, logLevel: 'error' }) ?? {};

/** By the file's name. The first that fits is its format. */
const FORMATS: readonly (readonly [RegExp, (text: string) => unknown])[] = [
  [/\.json[c5]?$/, JSON5.parse],
  [/\.toml$/, parseToml],
  [/\.ya?ml$/, yaml],
  [/\.(cfg|ini)$|^\.?(flake8|pylintrc|npmrc|coveragerc)$/, ini],
  [/^\.(eslint|prettier)rc$/, (text) => (/^\s*[{/]/.test(text) ? JSON5.parse(text) : yaml(text))],
  [/^\..*ignore$/, listed],
];

const formatOf = (path: string): ((text: string) => unknown) | undefined =>
  FORMATS.find(([name]) => name.test(basename(path)))?.[1];

export const isData = (path: string): boolean => formatOf(path) !== undefined;

/** What a config file holds, or undefined when it cannot be read. One that is only a list has the key `lines`. */
export function configOf(path: string, text: string): Json | undefined {
  // TOML has dates, and YAML has infinities and circles.
  return parsing.unlessItFails(() => JSON.parse(JSON.stringify((formatOf(path) ?? listed)(text))));
}

/** A config file's values by dotted key. A file that cannot be read has none, as it has none for its tool. */
export function keysOf(path: string, text: string): Map<string, unknown> {
  return new Map(leaves(configOf(path, text) ?? {}, []));
}

/** An empty table counts too: for some tools, it marks the root of the project. */
function leaves(value: unknown, path: readonly string[]): [string, unknown][] {
  if (!isMap(value) || (path.length > 0 && Object.keys(value).length === 0)) return [[path.join('.'), value]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

function listed(text: string): Json {
  const lines = text.split('\n').map((line) => line.trim());
  return { lines: lines.filter((line) => !/^(#|$)/.test(line)) };
}

/** Python's dialect, in which a value runs on over the lines that are indented further than its key. */
function ini(text: string): Json {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  const top = section;
  let open: { key: string; indent: number } | undefined;
  for (const raw of text.split('\n')) {
    const [line, indent] = [raw.replace(/(^|\s)[#;].*/, '').trim(), raw.search(/\S/)];
    const heading = /^\[([^\]]+)\]/.exec(line)?.[1]?.trim();
    if (line === '') continue;
    if (open && indent > open.indent) section.set(open.key, `${section.get(open.key)}\n${line}`);
    else if (heading === undefined) {
      const [key = '', value = ''] = line.split(/[=:](.*)/).map((part) => part.trim());
      section.set(key, value);
      open = { key, indent };
    } else {
      section = sections.get(heading) ?? new Map();
      sections.set(heading, section);
      open = undefined;
    }
  }
  const typed = (values: Map<string, string>): JsonMap =>
    Object.fromEntries([...values].map(([key, value]) => [key, iniValue(value)]));
  return { ...typed(top), ...Object.fromEntries([...sections].map(([name, values]) => [name, typed(values)])) };
}

function iniValue(text: string): Json {
  if (/^(true|yes|on|false|no|off)$/i.test(text)) return /^(true|yes|on)$/i.test(text);
  const items = text.split(/[\s,]+/).filter(Boolean);
  return items.length === 1 ? (items[0] ?? '') : items;
}
