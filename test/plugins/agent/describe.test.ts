import { expect, test } from 'vitest';
import { agentPlugin } from '../../../plugins/agent/index.js';
import { act } from '../../support/act.js';
import { folder } from '../../support/project.js';

test.each([
  [{}, false, {}],
  [{ use: 'claude' }, true, { standard: 'sonnet', strong: 'opus' }],
  [{ use: 'claude', web_search: false, models: { strong: 'big' } }, false, { standard: 'sonnet', strong: 'big' }],
  [{ use: 'codex' }, true, {}],
  [{ use: 'pi', web_search: true }, false, {}],
  [{ use: 'acp' }, false, {}],
  [{ use: 'command', web_search: true, models: { strong: 'big' } }, true, { strong: 'big' }],
  [{ use: 'manual', web_search: true }, true, {}],
])('the config %j is described with web search %j and the models %j', async (agent, web_search, models) => {
  const described = await act(agentPlugin, 'describe', {}, { root: folder().root, config: { agent } });
  expect(described).toEqual({ name: agent.use ?? null, web_search, models });
});
