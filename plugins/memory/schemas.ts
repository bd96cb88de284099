import { defineSettings, flag, inputOf, outputOf, type Shape, text, texts } from '../../sdk/index.js';

export const entrySchema = inputOf(
  {
    kind: {
      enum: ['fix', 'unsolved', 'lesson'],
      description: 'A fix that worked, an error that resisted, or one pattern of a patterns file.',
    },
    name: text("The skill's name, or the pattern's title."),
    path: text('Its SKILL.md.'),
    text: text('Its prose.'),
    score: { type: 'number', description: 'How like the nearest text its error pattern or signal is, from 0 to 1.' },
    matches: {
      type: 'array',
      description: 'The nearest texts that name something which it names too, the best first.',
      items: outputOf({
        text: text('As it was given.'),
        score: { type: 'number', description: 'How like this text it is.' },
        names: texts('The terms of both that the text quotes, spells as code, or capitalises inside a sentence.'),
      }),
    },
    origin: {
      enum: ['this_project', 'other_project', 'unknown_project', 'person'],
      description: 'Where a run learned it, or `person` when no run wrote it.',
    },
    patch: { type: ['string', 'null'], description: 'The patch beside it, or null.' },
    stale: flag('Its patch has been marked stale in this project.'),
  },
  ['kind', 'name', 'path', 'text', 'score', 'patch', 'stale'],
);

export const savedSkillSchema = inputOf(
  {
    name: text('Its name, such as `fix-` and the error. It is made into a slug.'),
    key: text('What it is about. A skill with this name and key is replaced; any other is kept.'),
    description: text('One line.'),
    body: text('Markdown, with a section `## Error Pattern` for it to be found by.'),
    patch: text('A patch to keep beside it, unless it holds a secret.'),
  },
  ['name', 'key', 'description', 'body'],
);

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
