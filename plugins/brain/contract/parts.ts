import { documents, isMap, type Json, wording } from '../../../sdk/index.js';
import { isMarkdown } from '../status-line.js';
import { isUsable, partsMeantBy } from './find-part.js';
import { asyncApiParts } from './formats/asyncapi.js';
import { fromAvro, isAvroRecord } from './formats/avro.js';
import { markdownParts } from './formats/markdown.js';
import { namedParts, openApiParts } from './formats/openapi.js';
import { isForeignFile, type Part } from './formats/part.js';
import { Place } from './place.js';
import { compileAt, compileMade } from './validator/compile.js';

export { findPart } from './find-part.js';

const MOST_LISTED = 40;
const ASSERTING =
  /^(type|enum|const|format|pattern|required|not|if|then|else|contains|propertyNames|multipleOf|\$(dynamic|recursive)?ref|(all|any|one)Of|(exclusive)?(max|min)[a-z]+|depend[a-z]+|[a-z]*(items|properties))$/i;

/** The parts of a contract in any format, each under a name of its own. */
export async function partsOf(folder: string, file: string, text: string): Promise<Part[]> {
  if (isForeignFile(file)) return [{ name: '', schema: null, isForeign: true }];
  const parts = isMarkdown(file) ? await markdownParts(file, text, folder) : dataParts(folder, file, text);
  const shapes = new Set(parts.filter(({ schema }) => schema).map(({ name }) => name));
  const seen = new Map<string, number>();
  return parts
    .filter(({ name, schema }) => schema || !shapes.has(name))
    .map(({ name, ...rest }) => {
      const count = (seen.get(name) ?? 0) + 1;
      seen.set(name, count);
      return { name: count > 1 ? `${name} (${count})` : name, ...rest };
    });
}

function dataParts(folder: string, file: string, text: string): Part[] {
  const data = documents.parseYaml(text, file);
  const document = new Place({ folder, file, data });
  const { openapi, swagger, asyncapi, title, $schema, $defs, protocol, types } = document.map;
  if (protocol && Array.isArray(types)) return avroParts(types, file, document.texts('namespace')[0]);
  if (isAvroRecord(data) || /\.avsc$/i.test(file)) {
    if (Array.isArray(data) && data.every((type) => isMap(type) && type.name)) return avroParts(data, file);
    return [{ name: document.texts('name')[0] ?? file, schema: async () => compileMade(fromAvro(data, file), file) }];
  }
  if (openapi || swagger) return openApiParts(document);
  if (asyncapi) return asyncApiParts(document);
  const named = namedParts(document.at($defs ? '$defs' : 'definitions'));
  const asserts = Object.keys(document.map).some((key) => ASSERTING.test(key));
  const isSchema = asserts || typeof data === 'boolean' || ($schema !== undefined && named.length === 0);
  return isSchema ? [{ name: String(title ?? file), schema: () => compileAt(document) }] : named;
}

/** A file may list several types, of which the later use the earlier. Each is then a branch of a union. */
function avroParts(written: readonly Json[], file: string, namespace = ''): Part[] {
  const types = written.map((type): Json => (isMap(type) ? { namespace, ...type } : type));
  return types.map((type, index) => ({
    name: String((isMap(type) && type.name) || file),
    aliases: isMap(type) ? [`${type.namespace}.${type.name}`] : [],
    schema: async () => compileMade(fromAvro([type], file, types.slice(0, index)), file),
  }));
}

/** What there is to choose from, as a sentence. */
export function listParts(file: string, parts: readonly Part[], needsShape: boolean, at = ''): string {
  const names = parts.filter((part) => isUsable(part, needsShape)).map(({ name }) => name);
  if (names[0] === '') return `${file} is assessed in words, so \`at\` may name anything in it.`;
  if (names.length === 0) return `${file} has no JSON or Avro shape. Give each service an \`assertion\` in words.`;
  const fitting = partsMeantBy(parts, at).filter((part) => isUsable(part, needsShape));
  if (fitting.length > 1 && fitting.length < Math.min(names.length, MOST_LISTED))
    return `It could mean: ${fitting.map(({ name }) => `"${name}"`).join(', ')}.`;
  const meant = at && wording.closest(at, names);
  const shared = (name: string): number => at.split(/[\s/]+/).filter((word) => name.includes(word)).length;
  const listed =
    names.length > MOST_LISTED ? names.toSorted((a, b) => shared(b) - shared(a)).slice(0, MOST_LISTED) : names;
  const more = names.length > listed.length ? `, and ${names.length - listed.length} more` : '';
  return `${meant ? `Did you mean "${meant}"? ` : ''}${file} has: ${listed.map((name) => `"${name}"`).join(', ')}${more}.`;
}

export function noSuchPart(file: string, at: string): string {
  return at === '' ? `"at" must say which part of ${file} is meant.` : `"${at}" is not one part of ${file}.`;
}
