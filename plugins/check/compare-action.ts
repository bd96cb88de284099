import {
  type Diagnostic,
  defineAction,
  diagnosticsSchema,
  flag,
  inputOf,
  outputOf,
  text,
  texts,
} from '../../sdk/index.js';
import { type Change, pairAcross } from './identity/across-change.js';
import { type Comparison, compare } from './identity/compare.js';

export const compareAction = defineAction({
  description: 'Compares two measurements. A diagnostic whose line was moved or edited is still the same one.',
  effect: 'read',
  input: inputOf(
    {
      before: { ...diagnosticsSchema, description: 'The earlier measurement.' },
      after: { ...diagnosticsSchema, description: 'The later measurement.' },
      renames: {
        type: 'array',
        description: 'The files that were renamed in between. A message may quote either name.',
        items: outputOf({ from: text('The earlier path.'), to: text('The later one.') }),
      },
      lenient: flag(
        'For a whole branch: one whose line moved to another file, or whose message alone changed, is the same too. ' +
          'One on another line in another function is not, nor is a warning that became an error.',
      ),
      since: text(
        'A snapshot of the files of `before`, when `after` is of the present ones. It tells which look-alike was written since.',
      ),
    },
    ['before', 'after'],
  ),
  output: {
    ...outputOf({
      fixed: { ...diagnosticsSchema, description: 'Only in `before`.' },
      introduced: { ...diagnosticsSchema, description: 'Only in `after`.' },
      persisting: { ...diagnosticsSchema, description: 'In both: as in `after`, with the fingerprint from `before`.' },
      old: texts('With `lenient`: the fingerprints that those in both have in `after`.'),
    }),
    required: ['fixed', 'introduced', 'persisting'],
  },
  standIn: (input) => comparison(input),
  async run(input, context) {
    const { before, after, renames = [], since } = input;
    if (since === undefined) return comparison(input);
    const { trailsSince } = await import('./identity/trails-since.js');
    return comparison(input, await trailsSince(since, { before, after, renames }, context));
  },
});

interface Request {
  readonly before: Diagnostic[];
  readonly after: Diagnostic[];
  readonly renames?: Change['renames'];
  readonly lenient?: boolean;
}

function comparison(
  { before, after, renames = [], lenient = false }: Request,
  trails: Change['trails'] = new Map(),
): Omit<Comparison, 'diagnostics'> & { old?: string[] } {
  const earlier = pairAcross(before, after, { renames, isLenient: lenient, trails });
  const { fixed, introduced, persisting } = compare(before, after, earlier);
  const old = after.flatMap((one) => (earlier.has(one) ? one.fingerprint : []));
  return { fixed, introduced, persisting, ...(lenient ? { old } : {}) };
}
