import {
  defineAction,
  disk,
  documents,
  FixbookError,
  hasRedaction,
  inputOf,
  outputOf,
  protectedPathsField,
  type Shape,
} from '../../sdk/index.js';

const inputSchema = inputOf(
  {
    path: { type: 'string', minLength: 1, description: 'The file, relative to the project.' },
    content: { type: 'string', description: 'The text to write. Give this or `data`.' },
    data: { description: 'A value to write in `format`.' },
    format: { enum: ['text', 'json', 'yaml'], default: 'text', description: '`json` or `yaml` goes with `data`.' },
    append: { type: 'boolean', default: false, description: 'Add `content` to the end of the file.' },
    protected_paths: protectedPathsField,
  },
  ['path'],
);

export const write = defineAction({
  description: 'Writes a file atomically and makes its folders. An existing file keeps its mode, BOM and line ends.',
  effect: 'write',
  claims: ({ path }) => ({ paths: [path] }),
  input: inputSchema,
  output: outputOf({
    path: { type: 'string', description: 'The file that was written, relative to the project.' },
    changed: { type: 'boolean', description: 'False when the file already held exactly this.' },
  }),
  standIn: ({ path }) => ({ path, changed: true }),
  describe: ({ path, append }) => `${append ? 'append to' : 'write'} ${path}`,
  run(input, context) {
    const render = rendererFor(input);
    // Nothing is awaited, so parallel appends to one file cannot lose each other's text.
    const target = context.files.writable(input.path, input.protected_paths);
    const path = context.files.relative(target);
    const old = context.files.read(path);
    const text = render(old?.text);
    if (hasRedaction(text) && !hasRedaction(old?.text ?? '')) throw redacted(path);

    const addition = old?.withLineEnds(text) ?? text;
    const raw = input.append ? (old?.raw ?? '') + addition : (old?.restyled(text) ?? text);
    // An earlier go at this step remembered how long the file was, just before it wrote.
    const { remembered } = context;
    const wasBegun = typeof remembered === 'number';
    if (wasBegun && input.append && old?.raw.startsWith(addition, remembered)) return { path, changed: true };
    if (raw === old?.raw) return { path, changed: wasBegun };
    context.remember(old?.raw.length ?? 0);
    disk.replaceFile(target, raw);
    return { path, changed: true };
  },
});

function rendererFor(input: Shape<typeof inputSchema>): (old: string | undefined) => string {
  const { path, content, data, format, append } = input;
  if (content !== undefined && data === undefined && format === 'text') return () => content;
  if (content !== undefined || data === undefined || format === 'text' || append) {
    throw new FixbookError('bad-input', `It is not clear what to write to ${path}.`, {
      hint: 'Give either `content`, or `data` with `format: json` or `yaml`. Only `content` can be appended.',
    });
  }
  const formatData = format === 'json' ? formatJson : documents.formatYaml;
  return (old) => formatData(data, old);
}

/** JSON laid out like the text that it replaces: the same indentation, or one line, and the same last line end. */
function formatJson(data: unknown, old = ''): string {
  const isOneLine = !old.trim().includes('\n') && /[^\s[\]{}]/.test(old);
  const indent = /^[ \t]+(?=\S)/m.exec(old)?.[0] ?? (isOneLine ? '' : '  ');
  return JSON.stringify(data, null, indent) + (old === '' || old.endsWith('\n') ? '\n' : '');
}

function redacted(path: string): FixbookError {
  const message = `The text for ${path} has a gap where a secret was kept out of the journal.`;
  return new FixbookError('redacted-content', message, {
    hint: 'The file is unchanged. Start a new run, so that the text is read afresh.',
  });
}
