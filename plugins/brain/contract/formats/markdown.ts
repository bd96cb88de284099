import JSON5 from 'json5';
import { documents, isMap, type Json } from '../../../../sdk/index.js';
import { blocksOf } from '../../contract-blocks.js';
import { Place } from '../place.js';
import { compileAt, compileMade, type Schema } from '../validator/compile.js';
import { fromAvro, isAvroRecord } from './avro.js';
import type { Part } from './part.js';
import { fromExample } from './type-words.js';

const LABEL = /^[ \t]*\*\*(.+?)\*\*(.*)/gm;
const SHAPE_LANGUAGE = /^(json[c5]?|avro|avsc|http)?$/i;
const ENDPOINT = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\s+\/\S*/;
const STRING_OR_ELLIPSIS = /("(?:\\.|[^"\\\n])*")|(?:\.\.\.|…),?/g;
const MARKED_OPTIONAL = /"([^"\n]+)"\s*:.*\/[/*].*\boptional\b/gi;

/** Each heading, and each JSON or Avro fence, named by its endpoint and label: `POST /v2/orders 201`. */
export async function markdownParts(file: string, text: string, folder: string): Promise<Part[]> {
  const parts: Part[] = [];
  let section = { name: '', level: 0, isEndpoint: false };
  const routes = (): string[] => (section.isEndpoint ? [section.name.replace(/^\S+\s+|\?.*/g, '')] : []);
  let label = '';
  for (const block of await blocksOf(text)) {
    if (block.kind === 'heading') {
      const heading = block.source.replace(/[`*]/g, '').trim();
      const endpoint = ENDPOINT.exec(heading)?.[0];
      const isLabel = !endpoint && section.isEndpoint && block.level > section.level;
      label = isLabel ? shortLabel(heading) : '';
      if (isLabel || heading === '') continue;
      section = { name: endpoint ?? heading, level: block.level, isEndpoint: endpoint !== undefined };
      parts.push({ name: section.name, schema: null, routes: routes() });
    } else if (block.kind === 'paragraph' && section.isEndpoint) {
      for (const [, bold = '', after] of block.source.matchAll(LABEL)) label = shortLabel(bold, after);
    } else if (block.kind === 'code' && block.language !== null && SHAPE_LANGUAGE.test(block.language)) {
      const lines = block.text.split('\n');
      const first = lines.findIndex((line) => /^\s*[{[]/.test(line));
      if (first === -1) continue;
      const fence = { file, text, folder, line: block.start + 1 + first };
      const schema = (): Promise<Schema> => schemaOfFence(lines.slice(first).join('\n'), fence);
      parts.push({ name: `${section.name} ${label}`.trim() || file, schema, routes: routes() });
    }
  }
  return parts;
}

function shortLabel(label: string, after = ''): string {
  if (/request/i.test(label) && !/\b\d{3}\b/.test(label)) return /header/i.test(label) ? 'request headers' : 'request';
  return /\b[1-5]\d\d\b/.exec(`${label} ${after}`)?.[0] ?? label.replace(/:$/, '').toLowerCase();
}

interface Fence {
  readonly file: string;
  readonly text: string;
  /** Where in `text` the JSON starts, from 0. */
  readonly line: number;
  readonly folder: string;
}

async function schemaOfFence(body: string, { file, text, line, folder }: Fence): Promise<Schema> {
  let value: Json;
  try {
    value = JSON5.parse(body.replace(STRING_OR_ELLIPSIS, (all, string?: string) => string ?? ' '.repeat(all.length)));
  } catch (error) {
    const { lineNumber = 1, columnNumber = 1 } = error as { lineNumber?: number; columnNumber?: number };
    const start = [...text.split('\n', line + lineNumber - 1), ''].join('\n').length + columnNumber - 1;
    const hint = 'Mend the JSON. A type in words needs quotes, as in "integer (optional)".';
    throw documents.brokenFile({ file, text, start, end: start + 1 }, 'bad-contract', 'This fence is not JSON.', hint);
  }
  if (isAvroRecord(value)) return compileMade(fromAvro(value, file), file);
  if (isMap(value) && (value.$schema || (value.type === 'object' && isMap(value.properties))))
    return compileAt(new Place({ folder, file, data: value }));
  const optionalKeys = new Set(Array.from(body.matchAll(MARKED_OPTIONAL), ([, key = '']) => key));
  return compileMade(fromExample(value, optionalKeys), file);
}
