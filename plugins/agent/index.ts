import { type Action, defineAction, definePlugin, NOTHING, textAt, valueAt, wording } from '../../sdk/index.js';
import { MANUAL } from './choice.js';
import { describeAgent } from './profile.js';
import { inputChecks, requireAgents } from './readiness.js';
import { resultOf } from './result.js';
import { inputSchema, type Mode, outputSchema } from './schemas.js';
import { agentSettings, namedAgents } from './settings.js';
import { standInReply } from './stand-in-reply.js';

export { agentSettings };

function agentAction(mode: Mode, description: string, wouldDo: string): Action {
  return defineAction({
    description,
    // Asking costs money too, so a dry run does neither.
    effect: 'write',
    claims: () => NOTHING,
    exclusive: mode === 'edit',
    spends: ['usd', 'agent_calls'],
    input: inputSchema,
    output: outputSchema,
    shapedBy: { reply: 'reply_schema' },
    standIn: ({ reply_schema }) => resultOf({ reply: standInReply(reply_schema) }),
    describe: ({ task, tier, agent, prompt }) =>
      `${wouldDo} (${agent || `${tier} tier`}): ${task || wording.preview(prompt.trim())}`,
    doing: ({ task }) => `${mode === 'edit' ? 'Waiting for the edit' : 'Waiting for an answer'}${task && ` (${task})`}`,
    recall({ input, result, agent }) {
      if (mode !== 'edit') return {};
      const files = valueAt(result, 'files_changed') as string[] | undefined;
      const named = textAt(result, 'agent') || textAt(input, 'agent');
      const isByHand = !named && (agent === MANUAL || agent === null);
      const by = isByHand ? 'a person' : `${named || textAt(input, 'tier') || 'standard'} agent`;
      return { attempt: { changedNothing: files?.length === 0, what: textAt(input, 'task'), by } };
    },
    requireReady: requireAgents,
    inputChecks,
    async run({ rules, ...input }, context) {
      const prompt = rules ? `${input.prompt.trimEnd()}\n\n${rules}` : input.prompt;
      return (await import('./attempt.js')).attempt(mode, { ...input, prompt }, context);
    },
  });
}

export const agentPlugin = definePlugin({
  name: 'agent',
  description: 'Calls the configured coding agent, or pauses for a person when there is none.',
  actions: {
    edit: agentAction(
      'edit',
      'Has the agent edit the project. After a failure its edits are still there, for the playbook to restore.',
      'have the agent edit',
    ),
    ask: agentAction('ask', 'Asks the agent a question. Any edit that it makes is undone.', 'ask the agent'),
    describe: describeAgent,
  },
  settings: [agentSettings, namedAgents],
});
