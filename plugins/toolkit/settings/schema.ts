import { outputOf, type Shape } from '../../../sdk/index.js';

export const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;

const globs = { type: 'array', items: { type: 'string', minLength: 1 } } as const;
const threshold = {
  type: ['integer', 'null'],
  minimum: 1,
  description: 'So many findings of this severity, or more, cross the threshold.',
} as const;

/** The frontmatter as people write it. Other tools may keep keys of their own there. */
export const frontmatterSchema = {
  type: ['object', 'null'],
  description: 'The frontmatter of .claude/python-toolkit.local.md or .toolkit.local.md.',
  properties: {
    tier: { enum: ['configured', 'partial', 'unconfigured', null], description: 'In place of the detected tier.' },
    type_checker: {
      enum: ['ty', 'mypy', 'pyright', null],
      description: 'Pins the type checker, so there is no fallback.',
    },
    ty_coverage_gap: { type: ['boolean', 'null'], description: 'In place of what the dependencies suggest.' },
    suppress: {
      type: ['array', 'null'],
      description: 'The findings to leave out: a list such as [{ code: F401, files: "**/__init__.py" }].',
      items: {
        type: ['object', 'string'],
        description: 'A code, or a map with `code` and optionally `files` and `reason`.',
        properties: {
          code: { type: 'string', minLength: 1, description: 'Such as F401 or unresolved-import, in any case.' },
          files: { ...globs, type: ['array', 'string', 'null'], description: 'Globs. Without any, every file.' },
          reason: { type: ['string', 'number', 'boolean', 'null'], description: 'Why, for the next reader.' },
        },
        required: ['code'],
      },
    },
    watch: {
      type: ['object', 'null'],
      description: 'When the fixer is due: a map such as { error: 5 }.',
      properties: {
        error: threshold,
        warning: threshold,
        info: threshold,
        hint: threshold,
        dispatch: { type: ['boolean', 'null'], description: 'True lets a crossed threshold call the fixer.' },
      },
    },
  },
} as const;

export type Frontmatter = NonNullable<Shape<typeof frontmatterSchema>>;

export const suppressionSchema = outputOf({
  code: { type: 'string', minLength: 1, description: 'As it is written.' },
  files: { ...globs, default: [], description: 'Globs. None means every file.' },
  reason: { type: 'string', default: '', description: 'Why, or empty.' },
});

export type Suppression = Shape<typeof suppressionSchema>;

export const editSchema = {
  type: 'object',
  properties: {
    set: { type: 'object', description: 'New values for top-level keys.' },
    suppress: { ...suppressionSchema, description: 'A suppression to add, unless it is there.' },
    unsuppress: { ...suppressionSchema, description: 'A suppression to remove, known by its code and files.' },
  },
  additionalProperties: false,
} as const;

export type Edit = Shape<typeof editSchema>;

/** An entry of `suppress`, whichever of its forms was written. */
export function suppressionOf(entry: NonNullable<Frontmatter['suppress']>[number]): Suppression {
  if (typeof entry === 'string') return { code: entry.trim(), files: [], reason: '' };
  return { code: entry.code.trim(), files: [entry.files ?? []].flat(), reason: String(entry.reason ?? '') };
}
