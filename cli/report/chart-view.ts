import type { JsonMap } from '../../engine/data/json.js';
import type { Attempt } from './attempts.js';
import { type Html, html } from './html.js';
import { type Stage, type Stages, titleOf } from './stages.js';

const MOST_BARS = 60;
const MOST_CHARTS = 6;

interface Bar {
  readonly label: string;
  readonly value: number;
  /** The stage that ended at this value. The very first reading has none. */
  readonly stage?: Stage;
}

/** One chart for each `progress` value after the first that is a number. Plain HTML, so it is legible at any width. */
export function chartsView({ axis, list }: Stages, attempts: readonly Attempt[], leftOut: string[]): Html[] {
  const names = Object.keys(list.find(({ readings }) => readings.length > 0)?.readings[0] ?? {}).slice(1);
  const series = names.map((name) => ({ name, bars: barsOf(list, name) })).filter(({ bars }) => bars.length > 1);
  for (const { name } of series.splice(MOST_CHARTS)) leftOut.push(`The chart of ${name}.`);

  return series.map(({ name, bars }) => {
    // Every nth bar keeps the shape of the whole run.
    const stride = Math.ceil((bars.length - 1) / (MOST_BARS - 1));
    const shown = bars.filter((_, index) => index % stride === 0 || index === bars.length - 1);
    if (stride > 1) leftOut.push(`The chart of ${name} shows ${shown.length} of ${bars.length} readings.`);
    const values = shown.map(({ value }) => value);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const undoneIn = (stage: Stage | undefined): number =>
      attempts.findIndex((attempt) => stage && attempt.stage === stage && attempt.fate === 'restored') + 1;
    const columns = shown.map(({ label, value, stage }) => {
      const undone = undoneIn(stage);
      return html`<li${undone > 0 && html` class="undone" title="An attempt was undone"`}><span class="plot"><b>${Number(value.toFixed(2))}</b><i style="--share:${((value - low) / (high - low || 1)).toFixed(3)}"></i></span><span class="tick">${label}</span></li>`;
    });
    const hasUndone = shown.some(({ stage }) => undoneIn(stage) > 0);
    return html`<section class="chart"><h2>${titleOf(name)} per ${titleOf(axis).toLowerCase()}</h2><div class="card">
<div class="scroll" tabindex="0"><ol class="bars" style="--bars:${Math.max(shown.length, 12)}">${columns}</ol></div>
<p class="legend dim">Each bar is the value when its ${titleOf(axis).toLowerCase()} ended.${hasUndone && ' In a striped one, an attempt was undone.'}</p></div></section>`;
  });
}

function barsOf(stages: readonly Stage[], name: string): Bar[] {
  const bars: Bar[] = [];
  const valuesOf = (readings: readonly JsonMap[]): number[] =>
    readings.map((reading) => reading[name]).filter((value) => typeof value === 'number');
  for (const [index, stage] of stages.entries()) {
    const values = valuesOf(stage.readings);
    const [first, last] = [values[0], values.at(-1)];
    if (first === undefined || last === undefined) continue;
    const opens = bars.length === 0 && (stage.at === null || first !== last);
    if (opens) bars.push({ label: 'start', value: first });
    const next = stages[index + 1]?.at;
    if (!opens || first !== last)
      bars.push({ label: stage.at ?? (next ? `before ${next}` : 'end'), value: last, stage });
  }
  return bars;
}
