import { agentPlugin } from '../../../plugins/agent/index.js';
import { act } from '../../support/act.js';
import { folder, repository } from '../../support/project.js';

export const verdictSchema = {
  type: 'object',
  properties: { verdict: { enum: ['yes', 'no'] } },
  required: ['verdict'],
  additionalProperties: false,
};

/**
 * One agent step in a repository with uncommitted work, which keeps what a journal would between its goes. The agent
 * is a shell script, with `$N` the number of the call and `$OUT` a folder outside the project. Null is no agent.
 */
export function scriptedStep(script, settings = {}) {
  const project = repository({ 'a.txt': 'a\n' });
  project.write({ 'a.txt': 'uncommitted\n', 'untracked.txt': 'mine\n' });
  const out = folder({ calls: '' });
  const prelude = `OUT='${out.root}'; echo >> "$OUT/calls"; N=$(($(wc -l < "$OUT/calls")))`;
  const agent = script === null ? {} : { use: 'command', command: ['sh', '-c', `${prelude}\n${script}`] };
  const step = {
    project,
    out,
    before: project.contents(),
    spent: { usd: 0, agent_calls: 0 },
    notices: [],
    remembered: undefined,
    go: (mode, input = {}, more = {}) =>
      act(
        agentPlugin,
        mode,
        { prompt: 'Fix it.', ...input },
        {
          root: project.root,
          config: { agent: { ...agent, ...settings } },
          remembered: step.remembered,
          remember(value) {
            step.remembered = value;
          },
          notify: (message) => step.notices.push(message),
          spend(amounts) {
            for (const [meter, amount] of Object.entries(amounts)) step.spent[meter] += amount;
          },
          ...more,
        },
      ),
  };
  return step;
}
