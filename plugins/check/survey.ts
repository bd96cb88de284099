import { type ActionContext, own, type Survey } from '../../sdk/index.js';
import { ciJobs } from './plan/discover/ci-jobs.js';
import { NO_VOCABULARY } from './plan/job.js';
import { commandText } from './plan/jobs-for.js';
import { packagesOf } from './plan/packages.js';
import { dependenciesOf } from './plan/python-dependencies.js';
import { followerOf } from './plan/runners/index.js';
import { scopeAt } from './plan/scope.js';
import { isConfiguredFor, knownTo, sourceNames } from './sources.js';

/** What the planner knows, for any plugin to ask through its context. */
export function surveyOf(context: ActionContext): Survey {
  const known = knownTo(context);
  const { root, tools, config } = known;
  const follower = followerOf(tools, NO_VOCABULARY, false);
  return {
    declared: Object.keys(config),
    commandsOf: (entries) =>
      sourceNames(entries, known).map((name) => {
        const { run, cwd = '.' } = own(config, name) ?? { run: name };
        return { command: commandText(run), cwd };
      }),
    follow: (command, folder) => follower.known(command, scopeAt(folder)) ?? [],
    isConfigured: (tool) => isConfiguredFor(tool, root),
    ciJobs: () => ciJobs(root),
    packagesIn: packagesOf,
    pythonDependencies: () => dependenciesOf(root),
  };
}
