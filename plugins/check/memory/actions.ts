import { defineAction, inputOf, outputOf, texts } from '../../../sdk/index.js';

const key = {
  description:
    "Any value that stands for the files and for how they are measured. The config's `checks`, what is installed and fixbook's version are added to it.",
} as const;

const files = texts('Files whose text is part of the key.');

const remembered = () => import('./remembered.js');

export const rememberAction = defineAction({
  description: 'Keeps a measurement for later runs, until `fixbook prune` or newer ones displace it.',
  effect: 'measure',
  input: inputOf(
    {
      key,
      files,
      measurement: { description: 'Any value.' },
      test_records: texts('The records of tests that it names, which are kept with it.'),
    },
    ['key', 'measurement'],
  ),
  output: outputOf({}),
  standIn: {},
  async run({ measurement, test_records = [], ...key }, context) {
    if (!context.dryRun) (await remembered()).remember(key, measurement, test_records, context);
    return {};
  },
});

export const recallAction = defineAction({
  description: 'Gives what check.remember kept under a key.',
  effect: 'read',
  input: inputOf({ key, files }, ['key']),
  output: outputOf({
    measurement: { description: 'The value, or null when there is none.' },
    test_records: texts('The ids that its records of tests have in this run, in their order.'),
  }),
  standIn: { measurement: null, test_records: [] },
  run: async (key, context) => (await remembered()).recall(key, context),
});
