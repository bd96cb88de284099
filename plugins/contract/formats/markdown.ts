import JSON5 from 'json5';
import { brokenFile, isMap, type Json, type JsonMap } from '../../../sdk/index.js';
import { fromAvro, isAvroRecord } from './avro.js';
import { bundle } from './json-schema.js';
import type { Part } from './part.js';
import { fromExample } from './type-words.js';

const BLOCK =
  /^[ \t]*(?<ticks>`{3,}|~{3,})(?<language>.*)\n(?<body>[\s\S]*?)^[ \t]*\k<ticks>|^(?<level>#{1,6})[ \t]+(?<heading>.+)|^[ \t]*(?:[*+-][ \t]+)?\*\*(?<label>.+?)\*\*(?<after>.*)/gm;
const ENDPOINT = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\s+\/\S*/;
const STRING_OR_ELLIPSIS = /("(?:\\.|[^"\\\n])*")|(?:\.\.\.|…),?/g;
const MARKED_OPTIONAL = /"([^"\n]+)"\s*:.*\/[/*].*\boptional\b/gi;

/** Each heading, and each JSON or Avro fence, named by its endpoint and label: `POST /v2/orders 201`. */
export function markdownParts(file: string, text: string, folder: string): Part[] {
  const parts: Part[] = [];
  let section = { name: '', level: 0, isEndpoint: false };
  let label = '';
  for (const { groups = {}, index, 0: whole } of text.matchAll(BLOCK)) {
    if (groups.heading && groups.level) {
      const heading = groups.heading.replace(/[`*]/g, '').trim();
      const endpoint = ENDPOINT.exec(heading)?.[0];
      const isLabel = !endpoint && section.isEndpoint && groups.level.length > section.level;
      label = isLabel ? shortLabel(heading) : '';
      if (isLabel) continue;
      section = { name: endpoint ?? heading, level: groups.level.length, isEndpoint: endpoint !== undefined };
      parts.push({ name: section.name, schema: null });
    } else if (groups.label) {
      label = section.isEndpoint ? shortLabel(groups.label, groups.after) : '';
    } else if (/^(json[c5]?|avro|avsc|http)?$/i.test(groups.language?.trim() ?? '')) {
      const body = groups.body ?? '';
      const start = body.search(/^[ \t]*[{[]/m);
      if (start === -1) continue;
      const offset = index + whole.indexOf('\n') + 1 + start;
      const schema = (): JsonMap => schemaOfFence(body.slice(start), { file, text, offset, folder });
      parts.push({ name: `${section.name} ${label}`.trim() || file, schema });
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
  readonly offset: number;
  readonly folder: string;
}

function schemaOfFence(body: string, { file, text, offset, folder }: Fence): JsonMap {
  let value: Json;
  try {
    value = JSON5.parse(body.replace(STRING_OR_ELLIPSIS, (all, string?: string) => string ?? ' '.repeat(all.length)));
  } catch (error) {
    const { lineNumber = 1, columnNumber = 1 } = error as { lineNumber?: number; columnNumber?: number };
    const start = offset + [...body.split('\n').slice(0, lineNumber - 1), ''].join('\n').length + columnNumber - 1;
    const hint = 'Mend the JSON. A type in words needs quotes, as in "integer (optional)".';
    throw brokenFile({ file, text, start, end: start + 1 }, 'bad-contract', 'This fence is not JSON.', hint);
  }
  if (isAvroRecord(value)) return fromAvro(value, file);
  if (isMap(value) && (value.$schema || (value.type === 'object' && isMap(value.properties))))
    return bundle(value, { folder, file, data: value });
  return fromExample(value, new Set(Array.from(body.matchAll(MARKED_OPTIONAL), ([, key = '']) => key)));
}
