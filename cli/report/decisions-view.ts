import { formatDuration } from '../../engine/data/duration.js';
import type { Json } from '../../engine/data/json.js';
import type { StepHistory } from '../../engine/journal/history.js';
import type { StepDecision } from '../../engine/machine/world.js';
import { describeLeaf, leavesOf, showTraced, type Trace } from '../../engine/rules/trace.js';
import { depthOf, describeRetried, formatMove } from '../output/decisions.js';
import { plural } from '../output/terminal.js';
import { writtenNameOf } from '../output/written-names.js';
import { type Content, clip, type Html, html } from './html.js';
import { type Stage, type Stages, titleOf } from './stages.js';
import { actionOf, type Visit } from './visits.js';

const LONGEST_TEXT = 800;

/** A link to a visit, or the bare label when that visit is not on the page. */
export type LinkTo = (visit: Visit | undefined, label: Content) => Html;

export function anchorOf({ index }: Visit): string {
  return `step-${index + 1}`;
}

export function decisionsView({ axis, list }: Stages, shown: ReadonlySet<Visit>): Html {
  let previous = -1;
  const itemOf = (visit: Visit): Html => {
    const skipped = visit.index - previous - 1;
    previous = visit.index;
    return html`${skipped > 0 && html`<li class="gap">${plural(skipped, 'step')} left out.</li>`}${visitView(visit)}`;
  };
  const titleFor = ({ at }: Stage, index: number): string => {
    if (at !== null) return `${titleOf(axis)} ${at}`;
    return list.length === 1 ? 'All steps' : index === 0 ? 'Start' : 'Then';
  };
  const groups = list.map((stage, index) => {
    const visits = stage.visits.filter((visit) => shown.has(visit));
    if (visits.length === 0) return undefined;
    const time = formatDuration(stage.visits.reduce((sum, { milliseconds }) => sum + milliseconds, 0));
    return html`<details class="stage"${list.length === 1 && html` open`}><summary>
<span class="title"><b>${titleFor(stage, index)}</b></span><span class="meta">${plural(stage.visits.length, 'step')} · ${time}</span></summary>
<ol class="steps">${visits.map(itemOf)}</ol></details>`;
  });
  return html`<div class="list">${groups}</div>`;
}

/** Each rule that was tried, with the facts that it read. */
export function factsView({ tried, table, error }: StepDecision): Html {
  const factsOf = (when: Trace | undefined): string => clip(leavesOf(when).map(describeLeaf).join('\n'), LONGEST_TEXT);
  const row = (tone: string, name: string, facts: string): Html =>
    html`<div class="${tone}"><dt>${name}</dt><dd>${facts}</dd></div>`;
  const rows = [
    ...(table?.tallies ?? []).map(({ rule, count, tried }) =>
      row('tally', `${count} × ${rule}`, factsOf(tried.at(-1)?.when) || 'no earlier rule held'),
    ),
    ...tried
      .filter(({ when }) => when || tried.length > 1)
      .map(({ rule, holds, when }) =>
        row(holds ? 'held' : 'passed', `${holds ? '✓' : '✗'} ${rule}`, factsOf(when) || 'no earlier rule held'),
      ),
    ...(error ? [row('failed', error.code, clip(`${error.message}\n${error.hint}`.trim(), LONGEST_TEXT))] : []),
  ];
  return html`${rows.length > 0 && html`<dl class="facts">${rows}</dl>`}`;
}

function visitView(visit: Visit): Html {
  const { key, decision, calls, events, milliseconds } = visit;
  const action = actionOf(visit);
  const [first = {}]: Iterable<StepHistory> = calls;
  const verdict = first.approved === undefined ? 'Not answered.' : first.approved ? 'Approved.' : 'Rejected.';
  const answer = first.answer === undefined ? verdict : clip(`Answered: ${first.answer}`, LONGEST_TEXT);
  const data = Object.entries({
    [calls.size > 1 ? 'first input' : 'input']: shownJson(first.intent?.input),
    [calls.size > 1 ? 'first result' : 'result']: shownJson(first.result?.result),
    set: storedBy(decision),
    tries: (decision?.retried ?? []).map(describeRetried).join('\n'),
    notices: events.join('\n'),
  }).filter(([, text]) => text);
  return html`<li id="${anchorOf(visit)}" style="--depth:${Math.min(depthOf(key), 4)}">
<div class="step"><span class="key">${key}</span> <b>${writtenNameOf(visit)}</b> ${action && html`<code class="dim">${action}${calls.size > 1 && ` ×${calls.size}`}</code>`}
${decision ? html`<span class="move">${formatMove(decision)}</span>` : html`<span class="badge wait">Stopped here</span>`}
${first.result && html`<span class="meta">${formatDuration(milliseconds)}</span>`}</div>
${first.question && html`<p class="text">${clip(first.question.question, LONGEST_TEXT)} <b>${answer}</b></p>`}
${decision && factsView(decision)}${decision?.said?.map((line) => html`<p class="said">${clip(line, LONGEST_TEXT)}</p>`)}
${data.length > 0 && html`<details class="data"><summary>${data.map(([name]) => name).join(', ')}</summary>${pairsView(data)}</details>`}</li>`;
}

export function storedBy(decision: StepDecision | undefined): string {
  return Object.entries(decision?.set ?? {})
    .map(([name, value]) => `${name} = ${showTraced(value, 320)}`)
    .join('\n');
}

export function pairsView(pairs: readonly (readonly [string, string])[], longest = LONGEST_TEXT): Html {
  return html`<dl class="facts">${pairs.map(([name, text]) => html`<div><dt>${name}</dt><dd>${clip(text, longest)}</dd></div>`)}</dl>`;
}

/** Nothing for what is absent or empty. */
export function shownJson(value: Json | undefined): string {
  const text = JSON.stringify(value, null, 2) ?? '{}';
  return text === '{}' ? '' : text;
}
