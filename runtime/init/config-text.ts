import { stringify } from 'yaml';
import { formatDuration } from '../../engine/data/duration.js';
import type { Json } from '../../engine/data/json.js';
import { CONFIG_FORMAT } from '../project/config-schema.js';
import { DEFAULT_BUDGET } from '../runs/budget-limits.js';
import { type AgentChoice, needsCommand } from './find-agents.js';
import type { Survey } from './survey-project.js';

/** A new config. Comments that are settings stand alone under their prose, so that removing `# ` turns them on. */
export function configText(
  schemaLine: string,
  survey: Survey,
  chosen: AgentChoice | undefined,
  plugins?: Json,
): string {
  const { usd, seconds, agent_calls } = DEFAULT_BUDGET;
  const sections = [
    [schemaLine, `format: ${CONFIG_FORMAT}`],
    checksSection(survey),
    agentSection(survey, chosen),
    [
      '# The most that one run may spend before it pauses.',
      `# budget: { usd: ${usd}, time: ${formatDuration(seconds * 1000)}, agent_calls: ${agent_calls} }`,
    ],
    [
      "# Changes to a playbook's policy. `fixbook run <playbook> --help` lists the keys.",
      ...commented(['policy:', '  health-fix: { commit: none }']),
    ],
    [
      '# Your own actions. Run `fixbook init` again after adding one.',
      plugins ? stringify({ plugins }).trimEnd() : '# plugins: [./tools/notify.mjs]',
    ],
  ];
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function commented(lines: readonly string[]): string[] {
  return lines.map((line) => `# ${line}`);
}

function checksSection({ checks }: Survey): string[] {
  return [
    '# Your own checks, by name. health-fix runs them with those that it finds: `fixbook checks` lists all.',
    ...(Object.keys(checks).length > 0
      ? [stringify({ checks }).trimEnd()]
      : commented(['checks:', '  test: make test'])),
  ];
}

function agentSection({ agents }: Survey, chosen: AgentChoice | undefined): string[] {
  const agent: AgentChoice = chosen ?? agents[0] ?? { name: 'claude', use: 'claude', program: 'claude' };
  const others = agents.filter((one) => one !== agent).map(({ name }) => name);
  const settings = [
    'agent:',
    `  use: ${agent.use}`,
    ...(agent.command ? [`  command: [${agent.command.join(', ')}]`] : []),
    ...(needsCommand(agent) ? ['  # command: [node, my-agent.mjs]'] : []),
  ];
  return [
    `# The coding agent for edits that need a model.${chosen ? '' : ' It can cost money, so it is off until you uncomment it.'}`,
    ...(!chosen && agents.length === 0 ? ['# None was found on PATH.'] : []),
    ...(others.length > 0 ? [`# Also found: ${others.join(', ')}.`] : []),
    ...(chosen ? settings : commented(settings)),
  ];
}
