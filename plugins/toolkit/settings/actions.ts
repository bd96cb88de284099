import { defineAction, flag, inputOf, outputOf, protectedPathsField, texts } from '../../../sdk/index.js';
import { editSettings } from './edit-settings.js';
import { editSchema, frontmatterSchema, SEVERITIES, suppressionOf, suppressionSchema } from './schema.js';
import { existingSettings, frontmatterOf, partsOf, readSettingsFile, SETTINGS_PATHS } from './settings-file.js';

const path = { type: 'string', description: 'The settings file, or where it would be made.' } as const;
const { tier, type_checker, ty_coverage_gap } = frontmatterSchema.properties;

export const settings = defineAction({
  description: "Reads the toolkit's settings file. What it leaves out is null or empty.",
  effect: 'read',
  input: inputOf({}),
  output: outputOf({
    path,
    exists: flag('Whether it is there.'),
    tier,
    type_checker,
    ty_coverage_gap,
    suppress: { type: 'array', items: suppressionSchema, description: 'Its suppressions.' },
    thresholds: {
      type: 'object',
      additionalProperties: { type: 'integer' },
      description: 'The counts under `watch`, by severity.',
    },
    dispatch: flag('Whether `watch.dispatch` is true.'),
  }),
  standIn: {
    path: SETTINGS_PATHS[0],
    exists: false,
    tier: null,
    type_checker: null,
    ty_coverage_gap: null,
    suppress: [],
    thresholds: {},
    dispatch: false,
  },
  run(_input, { files, notify }) {
    const { path, file } = readSettingsFile(files);
    const [, shadowed] = existingSettings(files);
    if (shadowed) notify(`${shadowed} is not read, since ${path} exists.`);
    const { tier, type_checker, ty_coverage_gap, suppress, watch } = frontmatterOf(
      partsOf(file?.text ?? '', path),
      path,
    );
    return {
      path,
      exists: file !== null,
      tier: tier ?? null,
      type_checker: type_checker ?? null,
      ty_coverage_gap: ty_coverage_gap ?? null,
      suppress: (suppress ?? []).map(suppressionOf),
      thresholds: Object.fromEntries(SEVERITIES.flatMap((name) => (watch?.[name] ? [[name, watch[name]]] : []))),
      dispatch: watch?.dispatch ?? false,
    };
  },
});

const editsInput = inputOf({ edits: { type: 'array', items: editSchema, description: 'The changes, in order.' } }, [
  'edits',
]);

export const previewSettings = defineAction({
  description: 'Shows what `toolkit.edit_settings` would change.',
  effect: 'read',
  input: editsInput,
  output: outputOf({
    path,
    diffs: texts('For each edit, its lines after `- ` and `+ `. Empty when it changes nothing.'),
  }),
  standIn: ({ edits }) => ({ path: SETTINGS_PATHS[0], diffs: edits.map((edit) => `+ ${JSON.stringify(edit)}`) }),
  run({ edits }, { files }) {
    const { path, file } = readSettingsFile(files);
    return { path, diffs: editSettings(file?.text ?? '', path, edits).diffs };
  },
});

export const editSettingsFile = defineAction({
  description: 'Changes or makes the settings file. Its notes, comments, layout and unknown keys are kept.',
  effect: 'write',
  claims: () => ({ paths: SETTINGS_PATHS }),
  input: { ...editsInput, properties: { ...editsInput.properties, protected_paths: protectedPathsField } },
  output: outputOf({ path }),
  standIn: { path: SETTINGS_PATHS[0] },
  describe: ({ edits }) => `make ${edits.length} change${edits.length === 1 ? '' : 's'} to the toolkit's settings`,
  run({ edits, protected_paths }, { files }) {
    const { path, file } = readSettingsFile(files);
    const { text, diffs } = editSettings(file?.text ?? '', path, edits);
    if (diffs.some(Boolean)) files.write(path, text, protected_paths);
    return { path };
  },
});
