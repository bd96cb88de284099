import { posix } from 'node:path';
import {
  defineAction,
  documents,
  type Files,
  FixbookError,
  inputOf,
  isMap,
  type Json,
  matching,
  outputOf,
  type Shape,
  texts,
} from '../../sdk/index.js';
import { type IndexRow, readIndex } from './index-table.js';
import { asGlobs, asList } from './loose-values.js';

const entrySchema = outputOf({
  id: { type: 'string', description: 'As the index has it.' },
  description: { type: 'string', description: 'From the index.' },
  file: { type: 'string', description: 'Relative to the project.' },
  exists: { type: 'boolean', description: 'Whether that file is there.' },
  problem: { type: 'string', description: 'What is wrong with the file, and where. Otherwise empty.' },
  scope: texts("The globs of the index's Scope column, or else of the frontmatter."),
  supersedes: texts('The ids of the entries that it replaces.'),
  forbid: texts('Regular expressions that no added line may match.'),
  body: { type: 'string', description: 'Its text after the frontmatter.' },
});

type Entry = Shape<typeof entrySchema>;

export const antiPatterns = defineAction({
  description: 'Reads the anti-patterns that an INDEX.md lists. A folder without one has none.',
  effect: 'read',
  input: inputOf({ folders: texts('The folders to look in.') }, ['folders']),
  output: outputOf({ entries: { type: 'array', items: entrySchema, description: 'In the order of the index.' } }),
  standIn: { entries: [] },
  async run({ folders }, { files }) {
    const entries = new Map<string, Entry>();
    for (const folder of folders) {
      const index = posix.join(folder, 'INDEX.md');
      for (const row of await readIndex(files.read(index)?.text ?? '', index)) {
        // Some indexes give paths from the top of the project.
        const file = posix.normalize(row.path).startsWith(posix.join(folder, '/'))
          ? posix.normalize(row.path)
          : posix.join(folder, row.path);
        const entry = readEntry(row, file, files);
        entries.set(`${entry.id}\0${entry.scope}\0${entry.forbid}\0${entry.body}`, entry);
      }
    }
    return { entries: [...entries.values()] };
  },
});

function readEntry({ id, description, scope }: IndexRow, file: string, files: Files): Entry {
  const listed: Entry = {
    id,
    description,
    file,
    exists: true,
    problem: '',
    scope,
    supersedes: [],
    forbid: [],
    body: '',
  };
  try {
    const text = files.read(file)?.text;
    if (text === undefined) return { ...listed, exists: false };
    const { opening, yaml, closing, body } = documents.splitFrontmatter(text);
    if (opening && !closing) return { ...listed, problem: `${file}:1:1: No "---" ends this frontmatter.` };
    const data = documents.parseYaml(opening + yaml, file);
    const fields = isMap(data) ? data : {};
    const forbid = [fields.forbid ?? []].flat();
    return {
      ...listed,
      problem: forbid.map((pattern) => faultIn(pattern, file)).find(Boolean) ?? '',
      scope: scope.length > 0 ? scope : asGlobs(fields.scope),
      supersedes: asList(fields.supersedes).flatMap((ids) => ids.split(/\s*,\s*/)),
      forbid: forbid.filter((pattern) => typeof pattern === 'string'),
      body: body.trim(),
    };
  } catch (error) {
    if (!(error instanceof FixbookError)) throw error;
    return { ...listed, problem: error.message };
  }
}

function faultIn(pattern: Json, file: string): string {
  if (typeof pattern !== 'string' || pattern === '') {
    return `${file}: \`forbid\` holds ${JSON.stringify(pattern)}, which is no regular expression in quotes.`;
  }
  try {
    matching.first('', pattern);
    return '';
  } catch (error) {
    return `${file}: In \`forbid\`: ${(error as Error).message}.`;
  }
}
