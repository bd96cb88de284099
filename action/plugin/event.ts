import { readFileSync } from 'node:fs';
import { defineAction, inputOf, type Json, numberAt, outputOf, text, textAt, valueAt } from '../../sdk/index.js';
import { variable } from './runner.js';

export const event = defineAction({
  description: 'Says which change the workflow was started for. What the event does not tell is empty.',
  effect: 'read',
  input: inputOf({}),
  output: outputOf({
    name: text('Such as `pull_request`.'),
    repository: text("The workflow's own, as owner/name."),
    default_branch: text('Its default branch.'),
    source: text('The repository that the change comes from. Empty when that was deleted.'),
    head: text("The change's last commit."),
    branch: text('The branch that it is on.'),
    base: text('The branch that it is to be merged into, or the commit that it was queued on.'),
    before: text('Where the branch stood before a push.'),
    pull: { type: 'integer', description: "The pull request's number, or 0." },
  }),
  standIn: {
    name: 'pull_request',
    repository: 'owner/name',
    default_branch: 'main',
    source: 'owner/name',
    head: 'head',
    branch: 'topic',
    base: 'main',
    before: '',
    pull: 1,
  },
  run() {
    const payload: Json = JSON.parse(readFileSync(variable('GITHUB_EVENT_PATH'), 'utf8'));
    const repository = variable('GITHUB_REPOSITORY');
    return {
      name: variable('GITHUB_EVENT_NAME'),
      repository,
      default_branch: textAt(payload, 'repository', 'default_branch'),
      before: textAt(payload, 'before').replace(/^0+$/, ''),
      ...changeIn(payload, repository),
    };
  },
});

function changeIn(payload: Json, repository: string) {
  const pull = valueAt(payload, 'pull_request');
  if (pull) {
    return {
      source: textAt(pull, 'head', 'repo', 'full_name'),
      head: textAt(pull, 'head', 'sha'),
      branch: textAt(pull, 'head', 'ref'),
      ...targetOf(pull),
    };
  }
  const run = valueAt(payload, 'workflow_run');
  if (run) {
    const pulls = valueAt(run, 'pull_requests');
    // The list also has pull requests from this branch into other repositories.
    const isHere = (one: Json) => numberAt(one, 'base', 'repo', 'id') === numberAt(payload, 'repository', 'id');
    return {
      source: textAt(run, 'head_repository', 'full_name'),
      head: textAt(run, 'head_sha'),
      branch: textAt(run, 'head_branch'),
      ...targetOf(Array.isArray(pulls) ? pulls.find(isHere) : undefined),
    };
  }
  const base = textAt(payload, 'merge_group', 'base_sha');
  const branch = /^refs\/heads\/(.+)/.exec(variable('GITHUB_REF'))?.[1] ?? '';
  return { source: repository, head: variable('GITHUB_SHA'), branch: base ? '' : branch, base, pull: 0 };
}

function targetOf(pull: Json | undefined) {
  return { base: textAt(pull, 'base', 'ref'), pull: numberAt(pull, 'number') };
}
