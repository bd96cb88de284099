import { isDeepStrictEqual } from 'node:util';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  type Scalar,
  stringify,
  type Tags,
  visit,
} from 'yaml';
import { isMap as isJsonMap, type Json } from '../../engine/data/json.js';
import { brokenFile } from '../../engine/errors/broken-file.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';

const YAML_LAYOUT = { lineWidth: 0, flowCollectionPadding: false } as const;

/** A number such as `0123456` or `12345e7` may be a commit's hash, which another spelling would ruin. */
function withNumbersAsWritten(tags: Tags): Tags {
  return tags.map((tag) => {
    if (typeof tag === 'string' || tag.collection || !tag.stringify || !/:(int|float)$/.test(tag.tag)) return tag;
    const { stringify: respell } = tag;
    const isAsRead = ({ source, value }: Scalar): boolean => source !== undefined && Number(source) === value;
    const keep: typeof respell = (node, ...rest) => (isAsRead(node) ? String(node.source) : respell(node, ...rest));
    return { ...tag, stringify: keep };
  });
}

/** Anything that would not survive as JSON is an error with its place. `file` is what that calls the text. */
export function parseYaml(text: string, file: string): Json {
  return parse(text, file).data;
}

function parse(text: string, file: string): { document: Document; data: Json } {
  const refuse = (range: readonly number[] | null | undefined, message: string): Error => {
    const [start = 0, stop = start] = range ?? [];
    const hint = 'Mend the YAML. Text that holds ": " or starts with a symbol needs quotes.';
    return brokenFile({ file, text, start, end: stop }, 'bad-yaml', `${message}.`, hint);
  };
  // The parser's own search for repeated keys takes quadratic time.
  const options = { merge: true, prettyErrors: false, uniqueKeys: false, customTags: withNumbersAsWritten };
  const document = parseDocument(text, options);
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (fault) throw refuse(fault.pos, fault.code === 'MULTIPLE_DOCS' ? 'A second document starts here' : fault.message);

  const anchors = new Map<string, unknown>();
  visit(document, {
    Alias(_, alias, ancestors) {
      const target = anchors.get(alias.source);
      if (!target) throw refuse(alias.range, `No anchor "${alias.source}" comes before this alias`);
      if (ancestors.some((node) => node === target)) throw refuse(alias.range, 'This alias is inside its own anchor');
    },
    Value(_, node) {
      if (node.anchor) anchors.set(node.anchor, node);
      const seen = new Set<unknown>();
      for (const { key } of isMap(node) ? node.items : []) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) throw refuse(key.range, `The key "${key.source}" is repeated`);
        seen.add(key.value);
      }
    },
  });
  try {
    return { document, data: JSON.parse(JSON.stringify(document.toJS() ?? null)) };
  } catch (error) {
    throw refuse(null, (error as Error).message);
  }
}

/** YAML for `data` that keeps the comments and quoting of the text that it replaces, where that can be done. */
export function formatYaml(data: unknown, old = ''): string {
  return (old && inLayoutOf(old, data)) || stringify(data, { ...YAML_LAYOUT, aliasDuplicateObjects: false });
}

function inLayoutOf(old: string, data: unknown): string | undefined {
  // Where the old text is broken, or its aliases have lost their anchor, there is no layout to keep.
  return unlessItFails(() => {
    const { document, data: oldData } = parse(old, '');
    if (isDeepStrictEqual(oldData, data)) return old;
    document.contents = revise(document, document.contents, data) as Document['contents'];
    const revised = document.toString(YAML_LAYOUT);
    // A change to an anchored value reaches its aliases too.
    return isDeepStrictEqual(parseYaml(revised, ''), data) ? revised : undefined;
  });
}

function revise(document: Document, node: unknown, data: unknown): unknown {
  if (isNode(node) && isDeepStrictEqual(node.toJS(document), data)) return node;
  if (isMap(node) && isJsonMap(data)) {
    node.items = node.items.filter(({ key }) => Object.hasOwn(data, String(key)));
    // By its text, since a key such as `200` is a number in YAML.
    const pairs = new Map(node.items.map((pair) => [String(pair.key), pair]));
    for (const [key, value] of Object.entries(data)) {
      const pair = pairs.get(key);
      if (pair) pair.value = revise(document, pair.value, value);
      else node.items.push(document.createPair(key, value, { aliasDuplicateObjects: false }));
    }
    return node;
  }
  if (isSeq(node) && Array.isArray(data)) {
    node.items = data.map((value, index) => revise(document, node.items[index], value));
    return node;
  }
  const fresh = document.createNode(data, { aliasDuplicateObjects: false });
  return isNode(node) ? Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore }) : fresh;
}
