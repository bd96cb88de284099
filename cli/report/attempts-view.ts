import { formatDuration } from '../../engine/data/duration.js';
import { textAt } from '../../engine/data/json-path.js';
import { nameOfRule } from '../../engine/playbook/made-up-names.js';
import type { RunStatus } from '../../runtime/runs/run-store.js';
import { isChoice } from '../attempts/choices.js';
import { plural } from '../output/terminal.js';
import { writtenNameOf } from '../output/written-names.js';
import type { Attempt, Fate } from './attempts.js';
import { factsView, type LinkTo, pairsView, storedBy } from './decisions-view.js';
import { diffView, lineCounts } from './diff-view.js';
import { clip, type Html, html } from './html.js';
import { titleOf } from './stages.js';
import type { Visit } from './visits.js';

const LONGEST_PROMPT = 20_000;
const MOST_SAID = 3;
const MOST_RULES = 12;

const BADGES: Readonly<Record<Fate, readonly [label: string, tone: string]>> = {
  kept: ['Kept', 'good'],
  restored: ['Undone', 'bad'],
  unchanged: ['No change', 'dim'],
  unfinished: ['Unfinished', 'wait'],
  elsewhere: ['In a copy', 'dim'],
};
const UNRESTORED: Readonly<Partial<Record<Fate, string>>> = {
  kept: 'No restore took it back.',
  unchanged: 'It changed no file.',
  elsewhere: "It was made in another work tree. Only what was brought back from there changed the project's files.",
};

interface Setting {
  readonly axis: string;
  readonly status: RunStatus;
  readonly linkTo: LinkTo;
}

export function attemptsView(attempts: readonly Attempt[], setting: Setting): Html {
  return html`<div class="list">${attempts.map((attempt, index) => attemptView(attempt, index + 1, setting))}</div>`;
}

function attemptView(attempt: Attempt, number: number, { axis, status, linkTo }: Setting): Html {
  const { action, recipe, step, visit, stage, diff, fate, aftermath, write } = attempt;
  const [label, tone] = BADGES[fate];
  const caveat = fate !== 'kept' || status === 'finished' ? '' : status === 'undone' ? ' until undo' : ' so far';
  const said = aftermath.flatMap(({ decision }) => decision?.said ?? []).slice(0, MOST_SAID);
  const prompt = textAt(step.intent?.input, 'prompt');
  const account = textAt(step.result?.result, 'summary');
  const failure = step.result?.error?.message ?? (prompt && textAt(step.result?.result, 'detail'));
  const costs = [step.result && formatDuration(visit.milliseconds), visit.usd > 0 && `$${visit.usd.toFixed(2)}`];
  const place = stage?.at ? `${titleOf(axis)} ${stage.at}` : writtenNameOf(visit);
  return html`<details class="attempt" id="attempt-${number}"><summary>
<span class="badge ${tone}">${label}${caveat}</span>
<span class="title"><b>${recipe ? `Recipe ${recipe}` : place}</b> <code class="dim">${action}</code></span>
<span class="meta">${diff.files.length > 0 && html`${plural(diff.files.length, 'file')} ${lineCounts(diff.files)} · `}${costs.filter(Boolean).join(' · ')}</span>
${said.map((line) => html`<span class="said">${clip(line, 400)}</span>`)}</summary>
<div class="body">
${whyView(attempt, linkTo)}
${failure && html`<h3>Failure</h3><p class="text bad">${clip(failure, 2000)}</p>`}
${account && html`<h3>The agent's own account</h3><p class="text">${clip(account, 4000)}</p>`}
${prompt && html`<h3>Prompt</h3><pre class="prompt" tabindex="0">\n${clip(prompt.trimEnd(), LONGEST_PROMPT)}</pre>`}
${fate !== 'unchanged' && html`<h3>Diff</h3>`}
${write.sharedWith > 0 && fate !== 'unchanged' && html`<p class="gap">This includes ${plural(write.sharedWith, 'quick write')} just before it.</p>`}
${diffView(diff)}</div></details>`;
}

function whyView({ fate, aftermath, verdict, restore }: Attempt, linkTo: LinkTo): Html {
  if (fate === 'unfinished')
    return html`<h3>Why</h3><p>The run stopped during this step, so no rule has judged it.</p>`;
  const ruleOf = (visit: Visit): Html =>
    linkTo(visit, html`<code>${nameOfRule(visit.state, visit.decision?.rule)}</code>`);
  const stored = storedBy(verdict?.decision);
  const choices = aftermath.filter(({ decision }) => isChoice(decision));
  const more = choices.length > MOST_RULES && ` and ${choices.length - MOST_RULES} more`;
  const ending = restore
    ? html`${linkTo(restore, html`<code>${writtenNameOf(restore)}</code>`)} put the files back${verdict && html`, after ${ruleOf(verdict)}`}.`
    : html`${UNRESTORED[fate]} ${verdict && html`See ${ruleOf(verdict)}.`}`;
  return html`<h3>Why</h3><p>${ending}</p>${verdict?.decision && factsView(verdict.decision)}${stored && pairsView([['set', stored]])}
${choices.length > 0 && html`<p class="trail dim">Rules that fired next: ${choices.slice(0, MOST_RULES).map((visit, index) => html`${index > 0 && ' → '}${ruleOf(visit)}`)}${more}</p>`}`;
}
