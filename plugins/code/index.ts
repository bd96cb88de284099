import { defineAction, definePlugin, inputOf } from '../../sdk/index.js';
import { listingLimitsSchema, listingSchema, placeSchema, reachProperties, scopeSchema } from './schemas.js';
import { listPlaces, NO_TEXT, scopePlaces } from './scope-places.js';

const scope = defineAction({
  description: 'Gives the code around a place: its module, its function (else class, else lines), or a few lines.',
  effect: 'read',
  input: { ...placeSchema, properties: { ...placeSchema.properties, ...reachProperties } },
  output: scopeSchema,
  standIn: { ...NO_TEXT, degraded: false },
  async run({ context_lines, classes, ...place }, context) {
    context.files.resolve(place.path);
    const [found = NO_TEXT] = await scopePlaces(context, [place], { context_lines, classes }, Infinity);
    return { ...found, source: found.source ?? '' };
  },
});

const scopes = defineAction({
  description: '`code.scope` for many places. Each file is read and parsed once.',
  effect: 'read',
  input: inputOf(
    {
      places: { type: 'array', items: placeSchema, description: 'One outside the project gets an empty scope.' },
      ...reachProperties,
      longest_repeat: {
        type: 'integer',
        minimum: 0,
        description: "The source of a scope with more lines is given only the first time, as a module's always is.",
      },
      listing: listingLimitsSchema,
    },
    ['places'],
  ),
  output: inputOf(
    {
      scopes: {
        type: 'array',
        description: 'One for each place, in order.',
        items: {
          ...scopeSchema,
          properties: {
            ...scopeSchema.properties,
            source: {
              type: ['string', 'null'],
              description: 'Its lines, or null when an earlier scope has them or with `listing`.',
            },
          },
        },
      },
      listings: {
        type: 'array',
        items: listingSchema,
        description: 'With `listing`: one for each file. Binary files, and lines that do not exist, are left out.',
      },
    },
    ['scopes'],
  ),
  standIn: ({ places }) => ({ scopes: places.map(() => ({ ...NO_TEXT, degraded: false })) }),
  async run({ places, longest_repeat = Infinity, listing, ...reach }, context) {
    if (listing) return listPlaces(context, places, reach, listing);
    return { scopes: await scopePlaces(context, places, reach, longest_repeat) };
  },
});

export const codePlugin = definePlugin({
  name: 'code',
  description: 'Reads the structure of Python, JavaScript, TypeScript, Go, Rust and Java with tree-sitter.',
  actions: { scope, scopes },
});
