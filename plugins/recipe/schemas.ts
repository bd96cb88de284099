import { diagnosticsSchema, outputOf, type Shape, text, texts } from '../../sdk/index.js';

export const count = (description: string) => ({ type: 'integer', description }) as const;

export const siteSchema = outputOf({
  fingerprint: text("Its diagnostic's."),
  places: {
    type: 'array',
    description: 'What is changed for it, by the lines from before the change.',
    items: outputOf({
      file: text("Relative to the project's root."),
      line: count('The first.'),
      end_line: count('The last.'),
      declares: texts('For a declaration, the names by which it was found.'),
    }),
  },
});

export type SiteFacts = Shape<typeof siteSchema>;

export const writtenFields = {
  id: text('The same for recipes that do the same.'),
  name: text('Its name.'),
  text: text('Its YAML.'),
} as const;

export const lessonFields = {
  since: text('A snapshot from before the change.'),
  until: text('One with the change.'),
  fixed: { ...diagnosticsSchema, description: 'What it fixed, with the places that they had at `since`.' },
} as const;
