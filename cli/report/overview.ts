import { formatDuration } from '../../engine/data/duration.js';
import { groupBy } from '../../engine/data/group-by.js';
import type { Json } from '../../engine/data/json.js';
import { valueAt } from '../../engine/data/json-path.js';
import type { History } from '../../engine/journal/history.js';
import type { RunStatus } from '../../runtime/runs/run-store.js';
import { pairsView, shownJson } from './decisions-view.js';
import { clip, type Html, html } from './html.js';
import { actionOf, type Visit } from './visits.js';

const LONGEST_MESSAGE = 6000;
const MENDERS = { fixer: 'the fixer', recipes: 'recipes', memory: 'learned patches', agent: 'the agent' };

export interface Standing {
  readonly status: RunStatus;
  readonly outcome: string | null;
  readonly exit: number | null;
  readonly message: string;
}

export function standingOf({ records, stop, start }: History, status: RunStatus): Standing {
  const end = records.findLast((record) => record.type === 'end');
  if (status === 'paused') {
    return { status, outcome: 'paused', exit: 3, message: stop?.type === 'pause' ? stop.message : '' };
  }
  const remarks: Partial<Record<RunStatus, string>> = {
    running: 'The run was still going when this page was written.',
    interrupted: `The run was cut short. To go on: fixbook resume ${start.run}`,
    undone: '`fixbook undo` has since taken back what this run did.',
  };
  const message = [remarks[status], end?.message].filter(Boolean).join('\n\n');
  return { status, outcome: end?.outcome ?? null, exit: end?.exit ?? null, message };
}

export function overview({ start, spent, records }: History, standing: Standing, steps: number): Html {
  const { status, outcome, exit, message } = standing;
  const tone = status !== 'finished' ? 'wait' : exit === 0 ? 'good' : 'bad';
  const figures = {
    Time: formatDuration(spent.seconds * 1000),
    Cost: spent.usd === 0 && spent.agent_calls > 0 ? 'not reported' : `$${spent.usd.toFixed(2)}`,
    'Agent calls': spent.agent_calls,
    Steps: steps,
  };
  const outputs = records.findLast((record) => record.type === 'end')?.outputs;
  const data = Object.entries({ inputs: start.inputs, policy: start.policy, outputs })
    .map(([name, value]) => [name, shownJson(value)] as const)
    .filter(([, text]) => text);
  const details = [
    `Run ${start.run}`,
    `${start.at.slice(0, 16).replace('T', ' ')} UTC`,
    start.agent && `agent: ${start.agent}`,
    exit !== null && `exit ${exit}`,
  ];
  return html`<header><h1>${start.playbook} <span class="badge ${tone}">${status === 'finished' ? outcome : status}</span></h1>
<p class="dim">${details.filter(Boolean).join(' · ')}</p>
${message && html`<p class="message ${tone}">${clip(message, LONGEST_MESSAGE)}</p>`}
<dl class="figures">${Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
${sharesView(outputs)}
${data.length > 0 && html`<details class="data"><summary>${data.map(([name]) => name).join(', ')}</summary>${pairsView(data, LONGEST_MESSAGE)}</details>`}</header>`;
}

/** For a playbook whose outputs say who fixed how many errors. */
function sharesView(outputs: Json | undefined): Html | undefined {
  const shares = Object.entries(MENDERS).flatMap(([key, mender]) => {
    const count = valueAt(outputs, 'fixed_by', key);
    return typeof count === 'number' ? [{ key, mender, count }] : [];
  });
  if (!shares.some(({ count }) => count > 0)) return undefined;
  const shown = shares.filter(({ key, count }) => count > 0 || key !== 'memory');
  return html`<dl class="shares">${shown.map(({ mender, count }) => html`<div><dt>Fixed by ${mender}</dt><dd>${count}</dd></div>`)}</dl>`;
}

/** Where the time and the money went, by action. */
export function spendingView(visits: readonly Visit[]): Html | undefined {
  const rows = [...groupBy(visits.filter(actionOf), actionOf)].map(([action, own]) => {
    const total = (of: (visit: Visit) => number): number => own.reduce((sum, visit) => sum + of(visit), 0);
    const milliseconds = total((visit) => visit.milliseconds);
    return { action, calls: total(({ calls }) => calls.size), milliseconds, usd: total(({ usd }) => usd) };
  });
  rows.sort((one, other) => other.milliseconds - one.milliseconds);
  if (rows.length === 0) return undefined;
  return html`<div class="card scroll"><table><thead><tr><th>Action</th><th>Calls</th><th>Time</th><th>Cost</th></tr></thead><tbody>
${rows.map(({ action, calls, milliseconds, usd }) => html`<tr><td><code>${action}</code></td><td>${calls}</td><td>${formatDuration(milliseconds)}</td><td>${usd > 0 && `$${usd.toFixed(2)}`}</td></tr>`)}
</tbody></table></div>`;
}
