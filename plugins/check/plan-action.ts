import { defineAction } from '../../sdk/index.js';
import { planSchema, rulesSchema } from './plan/job.js';
import { knownTo } from './sources.js';

export const planAction = defineAction({
  description:
    "Works out what the project checks, from its tools' configs, scripts, workspaces, Makefile, pre-commit config and CI. It runs nothing.",
  effect: 'read',
  input: rulesSchema,
  output: { ...planSchema, description: 'The plan, for `check.run`, `check.fix` and `check.format`.' },
  standIn: ({ vocabulary }) => ({ sources: [], jobs: [], formatters: [], left_out: [], vocabulary }),
  async run(rules, context) {
    const { discover } = await import('./plan/discover/index.js');
    return discover(knownTo(context), rules);
  },
});
