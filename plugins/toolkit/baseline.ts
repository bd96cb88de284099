import {
  type Diagnostic,
  defineAction,
  diagnosticsSchema,
  documents,
  FixbookError,
  inputOf,
  type Json,
  outputOf,
  protectedPathsField,
  type Shape,
  texts,
} from '../../sdk/index.js';
import { coverageOf, pathsSchema } from './coverage.js';

const BASELINE_FORMAT = 1;

export const baselineSchema = {
  type: 'object',
  description: 'The findings that `diagnostic-review --new-only` takes as known.',
  properties: {
    format: { const: BASELINE_FORMAT, description: 'A later format needs a newer fixbook.' },
    type_checkers: texts('Those that it was recorded with. Left out for ty alone.'),
    diagnostics: diagnosticsSchema,
  },
  required: ['format', 'diagnostics'],
} as const;

type Baseline = Shape<typeof baselineSchema>;

const path = { type: 'string', minLength: 1, description: 'The baseline file, relative to the project.' } as const;

function baselineIn(data: Json | undefined, name: string): Baseline {
  if (data === undefined) return { format: BASELINE_FORMAT, diagnostics: [] };
  const [violation] = documents.violationsOf(baselineSchema, data, 'it');
  if (!violation) return data as Baseline;
  throw new FixbookError('bad-baseline', `${name} is not a baseline that this fixbook can read. ${violation.message}`, {
    hint: 'Remove it and record a new one, or name another file.',
  });
}

export const readBaseline = defineAction({
  description: 'Reads a baseline, for the `baseline` input of `check.run`.',
  effect: 'read',
  input: inputOf({ path }, ['path']),
  output: outputOf({
    exists: { type: 'boolean', description: 'Whether the file is there.' },
    diagnostics: { ...diagnosticsSchema, description: 'What it holds.' },
    type_checkers: texts('Those that it was recorded with, or none where it does not say.'),
  }),
  standIn: { exists: true, diagnostics: [], type_checkers: [] },
  run({ path }, { files }) {
    const data = files.readJson(path);
    const { diagnostics, type_checkers = [] } = baselineIn(data, path);
    return { exists: data !== undefined, diagnostics, type_checkers };
  },
});

export const writeBaseline = defineAction({
  description: 'Records diagnostics as the baseline: sorted and one to a line, so that it diffs and merges well.',
  effect: 'write',
  claims: ({ path }) => ({ paths: [path] }),
  input: inputOf(
    {
      path,
      diagnostics: { ...diagnosticsSchema, description: 'A measurement.' },
      paths: pathsSchema,
      type_checkers: texts('Those that made the measurement.'),
      protected_paths: protectedPathsField,
    },
    ['path', 'diagnostics'],
  ),
  output: outputOf({ count: { type: 'integer', description: 'How many the baseline now holds.' } }),
  standIn: ({ diagnostics }) => ({ count: diagnostics.length }),
  describe: ({ path, diagnostics }) => `record ${diagnostics.length} findings in ${path}`,
  run({ path, diagnostics, paths, type_checkers: ran = [], protected_paths }, { root, files }) {
    files.writable(path, protected_paths);
    const { diagnostics: old, type_checkers: earlier = [], ...rest } = baselineIn(files.readJson(path), path);
    const checkers = [...new Set([...(paths.length > 0 ? earlier : []), ...ran])];
    const header = checkers.every((name) => name === 'ty') ? rest : { ...rest, type_checkers: checkers };
    const isCovered = coverageOf(root, paths);
    const all = [...old.filter((one) => !isCovered(one.file)), ...diagnostics.filter((one) => isCovered(one.file))];
    const lines = all.sort(byPlace).map((one) => `\n${JSON.stringify(one)}`);
    files.write(path, `${JSON.stringify(header).slice(0, -1)},"diagnostics":[${lines.join(',')}\n]}\n`);
    return { count: all.length };
  },
});

function byPlace(one: Diagnostic, other: Diagnostic): number {
  if (one.file !== other.file) return one.file < other.file ? -1 : 1;
  return (one.cell ?? 0) - (other.cell ?? 0) || one.line - other.line || one.column - other.column;
}
