import { documents, isMap, wording } from '../../../sdk/index.js';
import { isMarkdown } from '../status-line.js';
import { fromAvro, isAvroRecord } from './formats/avro.js';
import { bundle } from './formats/json-schema.js';
import { markdownParts } from './formats/markdown.js';
import { openApiParts } from './formats/openapi.js';
import type { Part } from './formats/part.js';

const SCHEMA_KEYWORDS = ['type', 'properties', '$ref', 'allOf', 'anyOf', 'oneOf'];

/** The parts of a contract in any format, each under a name of its own. */
export async function partsOf(folder: string, file: string, text: string): Promise<Part[]> {
  const parts = isMarkdown(file) ? await markdownParts(file, text, folder) : dataParts(folder, file, text);
  const shapes = new Set(parts.filter(({ schema }) => schema).map(({ name }) => name));
  const seen = new Map<string, number>();
  return parts
    .filter(({ name, schema }) => schema || !shapes.has(name))
    .map(({ name, schema }) => {
      const count = (seen.get(name) ?? 0) + 1;
      seen.set(name, count);
      return { name: count > 1 ? `${name} (${count})` : name, schema };
    });
}

function dataParts(folder: string, file: string, text: string): Part[] {
  const data = documents.parseYaml(text, file);
  const source = { folder, file, data };
  if (isAvroRecord(data)) return [{ name: String(data.name), schema: () => fromAvro(data, file) }];
  if (!isMap(data)) return [];
  if (data.openapi || data.swagger) return openApiParts(source);
  if (SCHEMA_KEYWORDS.some((keyword) => keyword in data))
    return [{ name: String(data.title ?? file), schema: () => bundle(data, source) }];
  const named = data.$defs ?? data.definitions;
  return Object.entries(isMap(named) ? named : {}).map(([name, one]) => ({ name, schema: () => bundle(one, source) }));
}

const wordsOf = (name: string): string[] => name.toLowerCase().match(/[^\s`]+/g) ?? [];

/** The one part that `at` names, in full or by some of its words. A payload needs a part that has a shape. */
export function findPart(parts: readonly Part[], at: string, needsShape: boolean): Part | undefined {
  if (at === '' && !needsShape) return { name: '', schema: null };
  const wanted = wordsOf(at);
  const usable = parts.filter(({ schema }) => schema || !needsShape);
  const fitting = usable.filter(({ name }) => wanted.every((word) => wordsOf(name).includes(word)));
  return fitting.length === 1 ? fitting[0] : fitting.find(({ name }) => wordsOf(name).length === wanted.length);
}

/** What there is to choose from, as a sentence. */
export function listParts(file: string, parts: readonly Part[], needsShape: boolean, at = ''): string {
  const names = parts.filter(({ schema }) => schema || !needsShape).map(({ name }) => name);
  if (names.length === 0) return `${file} has no JSON or Avro shape. Give each service an \`assertion\` in words.`;
  const meant = at && wording.closest(at, names);
  return `${meant ? `Did you mean "${meant}"? ` : ''}${file} has: ${names.map((name) => `"${name}"`).join(', ')}.`;
}

export function noSuchPart(file: string, at: string): string {
  return at === '' ? `"at" must say which part of ${file} is meant.` : `"${at}" is not one part of ${file}.`;
}
