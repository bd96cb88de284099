import { defineSettings, type Shape } from '../../sdk/index.js';

export const entrySchema = {
  type: 'object',
  properties: {
    kind: {
      enum: ['fix', 'unsolved', 'lesson'],
      description: 'A fix that worked, an error that resisted, or one pattern of a patterns file.',
    },
    name: { type: 'string', description: "The skill's name, or the pattern's title." },
    path: { type: 'string', description: 'Its SKILL.md.' },
    text: { type: 'string', description: 'Its prose.' },
    score: { type: 'number', description: 'How like the nearest text its error pattern or signal is, from 0 to 1.' },
    matches: {
      type: 'array',
      description: 'The nearest texts that name something which it names too, the best first.',
      items: {
        type: 'object',
        properties: {
          text: { type: 'string', description: 'As it was given.' },
          score: { type: 'number', description: 'How like this text it is.' },
          names: {
            type: 'array',
            items: { type: 'string' },
            description: 'The terms of both that the text quotes, spells as code, or capitalises inside a sentence.',
          },
        },
        required: ['text', 'score', 'names'],
        additionalProperties: false,
      },
    },
    origin: {
      enum: ['this_project', 'other_project', 'unknown_project', 'person'],
      description: 'Where a run learned it, or `person` when no run wrote it.',
    },
    patch: { type: ['string', 'null'], description: 'The patch beside it, or null.' },
    stale: { type: 'boolean', description: 'Its patch has been marked stale in this project.' },
  },
  // Journals of earlier versions hold entries with no `matches` and no `origin`.
  required: ['kind', 'name', 'path', 'text', 'score', 'patch', 'stale'],
  additionalProperties: false,
} as const;

export const savedSkillSchema = {
  type: 'object',
  properties: {
    name: { type: 'string', description: 'Its name, such as `fix-` and the error. It is made into a slug.' },
    key: {
      type: 'string',
      description: 'What it is about. A skill with this name and key is replaced; any other is kept.',
    },
    description: { type: 'string', description: 'One line.' },
    body: { type: 'string', description: 'Markdown, with a section `## Error Pattern` for it to be found by.' },
    patch: { type: 'string', description: 'A patch to keep beside it, unless it holds a secret.' },
  },
  required: ['name', 'key', 'description', 'body'],
  additionalProperties: false,
} as const;

export type Entry = Shape<typeof entrySchema>;
export type SavedSkill = Shape<typeof savedSkillSchema>;

export const memorySettings = defineSettings('memory', {
  type: 'object',
  description: 'Learned fixes, which are kept under $XDG_DATA_HOME/fixbook and shared by all your projects.',
  properties: {
    folders: {
      type: 'array',
      items: { type: 'string' },
      default: [],
      description: "More folders to search for skills, such as a team's.",
    },
  },
  additionalProperties: false,
});
