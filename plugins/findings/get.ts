import { relative, resolve } from 'node:path';
import {
  defineAction,
  inputOf,
  isMap,
  type Json,
  type JsonMap,
  outputOf,
  type Shape,
  text,
  textAt,
} from '../../sdk/index.js';
import { idOf, LARGEST_FILE, listIn } from './findings-file.js';
import { asLine, asProse } from './loose-values.js';

const MOST_FIELDS = 50;

const findingFields = outputOf({
  id: text('Its id.'),
  priority: text('P1 to P3. This and every other text is empty when the finding has none.'),
  in_scope: text('The value as JSON, so that `true` differs from `"true"`.'),
  title: text('On one line.'),
  description: text('What is wrong.'),
  reproducer: text('How to see it.'),
  suggested_fix: text("The reviewer's advice."),
  path: text('`location.path`, relative to the project. It may lead outside.'),
  line_start: { type: 'integer', description: 'From 1, or 0 when there is none.' },
  line_end: { type: 'integer', description: 'Never before `line_start`.' },
});

// The runs of earlier releases recorded findings without these.
const findingSchema = {
  ...findingFields,
  properties: {
    ...findingFields.properties,
    scanner: text('The scanner that it was imported from. Left out when there is none.'),
    fingerprint: text('With `scanner`: what `findings.recognise` knows it by.'),
  },
} as const;

const NO_FINDING = findingOf({}, '');

export const get = defineAction({
  description: 'Looks up one finding by its id. The rest of the file stays out of the journal.',
  effect: 'read',
  input: inputOf(
    {
      file: { ...text('JSON that holds `{ "findings": [...] }`, or a bare list.'), minLength: 1 },
      id: text("The finding's id."),
      max_siblings: { type: 'integer', minimum: 0, default: 0, description: 'The most `siblings` to give.' },
    },
    ['file', 'id'],
  ),
  output: outputOf({
    exists: { type: 'boolean', description: 'Whether the file is there.' },
    total: { type: ['integer', 'null'], description: 'How many entries it has. Null when it holds no list of them.' },
    fields: { type: 'array', items: { type: 'string' }, description: 'The first 50 names that its entries use.' },
    matches: { type: 'integer', description: 'How many entries have this id.' },
    finding: { ...findingSchema, description: 'The first of them, or an empty one.' },
    siblings: {
      type: 'array',
      items: outputOf({ id: text('Its id.'), title: text('Its title.') }),
      description: 'Other findings with the same path.',
    },
  }),
  standIn: ({ id }) => ({
    exists: true,
    total: 1,
    fields: ['id', 'in_scope'],
    matches: 1,
    finding: { ...NO_FINDING, id, in_scope: 'true', path: 'src/example.ts' },
    siblings: [],
  }),
  run({ file, id, max_siblings }, { root, files }) {
    const data = files.readJson(file, LARGEST_FILE);
    const list = listIn(data);
    const entries = list?.filter((entry) => isMap(entry)) ?? [];
    const matches = entries.filter((entry) => idOf(entry) !== '' && idOf(entry) === id.normalize());
    const [match] = matches;
    const path = match && locationOf(match).path;
    const siblings = path ? entries.filter((entry) => entry !== match && locationOf(entry).path === path) : [];
    return {
      exists: data !== undefined,
      total: list?.length ?? null,
      fields: [...new Set(entries.flatMap(Object.keys))].slice(0, MOST_FIELDS),
      matches: matches.length,
      finding: match ? findingOf(match, root) : NO_FINDING,
      siblings: siblings.slice(0, max_siblings).map((entry) => ({ id: idOf(entry), title: asLine(entry.title) })),
    };
  },
});

function locationOf({ location }: JsonMap): JsonMap {
  return isMap(location) ? location : {};
}

function lineNumber(value: Json | undefined): number {
  const line = Number(asProse(value));
  return Number.isSafeInteger(line) && line > 0 ? line : 0;
}

function findingOf(entry: JsonMap, root: string): Shape<typeof findingSchema> {
  const { path, line_start, line_end } = locationOf(entry);
  const written = typeof path === 'string' ? path.trim().replaceAll('\\', '/') : '';
  const scanner = textAt(entry, 'imported', 'scanner');
  const start = lineNumber(line_start) || lineNumber(line_end);
  return {
    id: idOf(entry),
    priority: asLine(entry.priority),
    in_scope: entry.in_scope === undefined ? '' : JSON.stringify(entry.in_scope),
    title: asLine(entry.title),
    description: asProse(entry.description),
    reproducer: asProse(entry.reproducer),
    suggested_fix: asProse(entry.suggested_fix),
    path: written && (relative(root, resolve(root, written)) || '.'),
    line_start: start,
    line_end: Math.max(start, lineNumber(line_end)),
    ...(scanner && { scanner, fingerprint: textAt(entry, 'imported', 'fingerprint') }),
  };
}
