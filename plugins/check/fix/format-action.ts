import {
  defineAction,
  durationSchema,
  groupBy,
  inputOf,
  NOTHING,
  outputOf,
  protectedPathsField,
  text,
  texts,
  toMilliseconds,
} from '../../../sdk/index.js';
import { planSchema } from '../plan/job.js';
import type { Skipped } from './assignments.js';

export const formatAction = defineAction({
  description: "Tidies files with the project's own formatters. A file that none of them is for is left as it is.",
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    {
      files: texts('From the root.'),
      plan: planSchema,
      protected_paths: protectedPathsField,
      timeout: { ...durationSchema, default: '10m', description: 'How long each formatter may take.' },
    },
    ['files', 'plan'],
  ),
  output: outputOf({
    changed: texts('The files that were rewritten.'),
    skipped: {
      type: 'array',
      description: 'The formatters that could not run, and the protected files that were left alone.',
      items: outputOf({ tool: text('Its name.'), reason: text('One line for the user.') }),
    },
  }),
  standIn: { changed: [], skipped: [] },
  describe: () => 'format the changed files',
  async run({ files, plan, protected_paths = [], timeout }, context) {
    const { attempt, editInPlace, nearestJob } = await import('./assignments.js');
    const { Protection } = await import('./protection.js');
    const tools = new Map(context.provided.tools.map((tool) => [tool.name, tool]));
    const jobFor = (file: string): string =>
      nearestJob(
        plan.formatters.filter(({ tool }) => tools.get(tool)?.accepts(file)),
        file,
      )?.id ?? '';
    const byJob = groupBy(files, jobFor);
    const [changed, skipped]: [string[], Skipped[]] = [[], []];
    const protection = new Protection(protected_paths, context, skipped);
    for (const job of plan.formatters) {
      const [tool, own] = [tools.get(job.tool), protection.permitted(job.tool, byJob.get(job.id) ?? [])];
      if (!tool || own.length === 0) continue;
      const setting = { place: context, timeoutMs: toMilliseconds(timeout), skipped };
      const rewritten = await protection.around(tool.name, own, () =>
        attempt(job, tool, setting, (call) => editInPlace(call, own, (request) => tool.formatter?.format(request))),
      );
      changed.push(...(rewritten ?? []).map(({ file }) => file));
    }
    return { changed, skipped };
  },
});
