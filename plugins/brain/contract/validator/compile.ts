import { posix } from 'node:path';
import type { Browser } from '@hyperjump/browser';
import type { SchemaObject } from '@hyperjump/json-schema/draft-2020-12';
import {
  buildSchemaDocument,
  type CompiledSchema,
  compile,
  getSchema,
  type SchemaDocument,
  Validation,
} from '@hyperjump/json-schema/experimental';
import { disk, Files, FixbookError, type JsonMap } from '../../../../sdk/index.js';
import { badReference, decoded, Place, readSource, type Source } from '../place.js';
import { LATEST } from './dialects.js';
import { KEYWORD } from './keywords.js';
import { prepared, unsupported } from './prepare.js';

/** The mark of a field that only travels the other way, and so is not required of this payload. */
export type OneWay = 'readOnly' | 'writeOnly';

export interface Schema extends CompiledSchema {
  readonly file: string;
  readonly oneWay?: OneWay | undefined;
}

type Ast = CompiledSchema['ast'];
type Node = readonly [id: string, location: string, value: unknown];

/** Deep enough that a `../` out of the brain still shows after a URI is resolved. */
const BRAIN = `brain:/${'_/'.repeat(16)}`;
const TYPES = ['null', 'boolean', 'object', 'array', 'number', 'integer', 'string'];
const NUMERIC = /^((max|min)(imum|Length|Items|Properties|Contains)|exclusiveM..imum)$/;

export const nameOf = ([id]: Node): string => id.replace(/^.*[/#]|-assertion$/g, '');

/** The compiled keywords of the schema at a URI. */
export const keywordsAt = (ast: Ast, uri: string): Node[] => (Array.isArray(ast[uri]) ? ast[uri] : []);

/** A schema that was made from another language, and refers to nothing outside itself. */
export const compileMade = (data: JsonMap, file: string): Promise<Schema> =>
  compileAt(new Place({ folder: '', file, data }));

/** The schema at a place, in whichever draft, with all that it refers to. */
export async function compileAt({ source, pointer }: Place, oneWay?: OneWay): Promise<Schema> {
  const { file } = source;
  try {
    const browser = browserOf(source);
    const compiled = await compile(await getSchema(`${uriOf(file)}#${encodeURI(pointer)}`, browser));
    await addDynamicAnchors(compiled.ast, browser);
    for (const uri of Object.keys(compiled.ast)) {
      const wrong = keywordsAt(compiled.ast, uri).find((node) => !isWellFormed(node));
      if (wrong) throw unsupported(file, `has ${JSON.stringify(wrong[2])} at ${shown(wrong[1], file)}`);
      applyOpenApi(compiled.ast, uri);
    }
    return { ...compiled, file, oneWay };
  } catch (cause) {
    if (cause instanceof FixbookError) throw cause;
    const { message } = cause as Error;
    const target = /^No (?:schema found at|such anchor) '(.*)'$/.exec(message)?.[1];
    if (target) throw badReference(file, shown(target, file), 'does not exist or is no schema');
    const [, holder, key] = /^Value at '(.*)' is undefined and does not have property '(.*)'$/.exec(message) ?? [];
    if (key) throw badReference(file, `#${holder}/${key}`, 'does not exist, or lies in an example or under an $id');
    throw new FixbookError('bad-contract', `${file} is not a valid schema: ${message.replaceAll(BRAIN, '')}`, {
      hint: 'Mend the contract.',
      cause,
    });
  }
}

const uriOf = (file: string): string => BRAIN + posix.normalize(file).split('/').map(encodeURIComponent).join('/');
const shown = (uri: string, file: string): string => decoded(uri.replace(BRAIN, '')).replace(`${file}#`, '#');

/** The validator asks its cache before the network. This one answers from the brain or throws, so nothing is fetched. */
function browserOf(origin: Source): Browser {
  const known: Record<string, SchemaDocument> = Object.create(null);
  const files = new Map<string, string>();

  function add(source: Source, uri: string, dialect: string): SchemaDocument {
    const document = buildSchemaDocument(prepared(source, dialect) as SchemaObject, uri, dialect);
    Object.assign(known, document.embedded, { [uri]: document });
    files.set(document.baseUri, source.file);
    return document;
  }

  function load(uri: string): SchemaDocument {
    // Under an `$id`, `address.json` is a URL beside that id, and means the file beside this one.
    const site = (one: string): string | undefined => /^[^:]+:(\/\/[^/]*)?/.exec(one)?.[0];
    const file = [...files]
      .filter(([base]) => site(base) === site(uri))
      .map(([base, from]) => posix.join(from, '..', decoded(posix.relative(`/${base}/..`, `/${uri}`))))
      .find((path) => uri.startsWith(BRAIN.slice(0, 7)) || isInBrain(origin.folder, path));
    if (file === undefined) throw badReference(origin.file, uri, 'is not in the brain');
    const source = file === origin.file ? origin : readSource(origin.folder, file);
    return add(source, uri, document.dialectId);
  }

  const document = add(origin, uriOf(origin.file), LATEST);
  const _cache = new Proxy(known, { get: (_, uri: string) => known[uri] ?? load(uri) });
  return { document, _cache } as unknown as Browser;
}

/** A `$dynamicRef` may reach one that no `$ref` does. */
async function addDynamicAnchors(ast: Ast, browser: Browser): Promise<void> {
  const anchors = Object.values(ast.metaData).flatMap(({ dynamicAnchors }) => Object.values(dynamicAnchors));
  const absent = anchors.find((uri) => !(uri in ast));
  if (absent === undefined) return;
  const schema = await getSchema(absent, browser);
  const found = await Validation.compile(schema, ast, schema);
  ast[absent] ??= ast[found] ?? false;
  await addDynamicAnchors(ast, browser);
}

function isInBrain(folder: string, path: string): boolean {
  return !path.startsWith('..') && disk.entryAt(new Files(folder).resolve(path))?.isFile() === true;
}

/** The validator would give a verdict on `type: int` or `minimum: "1"`, and it would mean nothing. */
function isWellFormed(node: Node): boolean {
  const [name, value] = [nameOf(node), node[2]];
  if (node[0].includes('#')) return true;
  if (name === 'type') return [value].flat().every((type) => TYPES.includes(type as string));
  if (name === 'required') return Array.isArray(value);
  if (name === 'multipleOf') return typeof value === 'number' && value > 0 && Number.isFinite(value);
  return !NUMERIC.test(name) || [value].flat().every((one) => typeof one !== 'string' && one !== null);
}

function applyOpenApi(ast: Ast, uri: string): void {
  const keywords = keywordsAt(ast, uri);
  const extension = (name: string): unknown =>
    (keywords.find(([id]) => id === `${KEYWORD}unknown#${name}`)?.[2] as unknown[] | undefined)?.[1];
  // A discriminator picks the branch, so several may match.
  if (extension('discriminator'))
    ast[uri] = keywords.map(([id, at, value]) => [id === `${KEYWORD}oneOf` ? `${KEYWORD}anyOf` : id, at, value]);
  if (extension('nullable') !== true && extension('x-nullable') !== true) return;
  const [some, none] = [`${uri} some`, `${uri} none`];
  Object.assign(ast, { [some]: ast[uri], [none]: [[`${KEYWORD}type`, uri, 'null']] });
  ast[uri] = [[`${KEYWORD}anyOf`, uri, [some, none]]];
}
