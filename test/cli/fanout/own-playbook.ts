import { repository } from '../../support/project.ts';

/** A repository whose playbook `job` runs a script with its input `name` in $NAME, and fails if the script does. */
export function withJob(script, files = {}, states = {}) {
  const job = {
    inputs: { name: { type: 'string', required: true } },
    start: Object.keys(states)[0] ?? 'act',
    states: {
      ...states,
      act: {
        do: 'shell.run',
        with: { script, env: { NAME: '${{ inputs.name }}' } },
        next: { worked: { when: 'result.ok', to: 'done' }, broke: { to: 'failed' } },
      },
      done: { outcome: 'done', say: '${{ steps.act.stdout }}' },
      failed: { outcome: 'failed', exit: 1, say: '${{ steps.?act.stderr.orValue("Not approved.") }}' },
    },
  };
  return repository({ '.fixbook/playbooks/job.yaml': JSON.stringify(job), ...files });
}
