import { flag, inputOf, outputOf, type Shape, text } from '../../sdk/index.js';

export const placeSchema = inputOf(
  {
    path: text('The file, relative to the project.'),
    line: { type: 'integer', minimum: 0, description: 'From 1. In a notebook, within the cell.' },
    end_line: { type: 'integer', minimum: 0, description: 'The last line that the scope must hold.' },
    column: { type: 'integer', minimum: 0, description: 'From 1, in code points. It tells a lambda from its line.' },
    cell: { type: 'integer', minimum: 0, description: "A notebook's cell, from 1. Its module is that cell." },
    depth: { enum: ['module', 'function', 'line'], description: 'How much to take around the place.' },
    parses: {
      type: ['boolean', 'null'],
      description: "A compiler's word on the file's syntax, which spares parsing it.",
    },
  },
  ['path', 'line', 'depth'],
);

export const reachProperties = {
  context_lines: { type: 'integer', minimum: 0, default: 2, description: 'Lines either side, in a line scope.' },
  classes: {
    type: 'boolean',
    default: true,
    description: 'Outside any function, `function` takes the class. If false, it takes lines, named after the class.',
  },
} as const;

export const scopeSchema = outputOf({
  kind: { enum: ['module', 'class', 'function', 'line'], description: 'What was taken.' },
  name: { type: ['string', 'null'], description: 'That of the function or class, `<lambda>`, or null.' },
  start_line: { type: 'integer', description: 'Its first line, decorators included. 0 when there is no text.' },
  end_line: { type: 'integer', description: 'Its last line.' },
  source: text('Those lines, each ending in LF.'),
  degraded: flag('Only lines were taken, since the file cannot be read or parsed, or is in an unknown language.'),
});

export const listingLimitsSchema = {
  type: 'object',
  description: 'Gives `listings` to be read, within these limits, in place of the sources.',
  properties: {
    budget: {
      type: 'integer',
      minimum: 0,
      description: 'The most characters in all. Earlier places are served first.',
    },
    reach: { type: 'integer', minimum: 0, description: 'The most lines of a scope on either side of its place.' },
    longest_line: { type: 'integer', minimum: 1, description: 'A longer line is cut to the part around its column.' },
  },
  required: ['budget', 'reach', 'longest_line'],
  additionalProperties: false,
} as const;

export const listingSchema = outputOf({
  path: text('The file.'),
  cell: { type: ['integer', 'null'], description: "A notebook's cell, or null." },
  text: text('Numbered lines, each once, with `>` before those of the places.'),
});

export type Listing = Shape<typeof listingSchema>;
export type ListingLimits = Shape<typeof listingLimitsSchema>;
export type Place = Shape<typeof placeSchema>;
export type Scope = Shape<typeof scopeSchema>;

export interface Reach {
  readonly context_lines: number;
  readonly classes: boolean;
}
