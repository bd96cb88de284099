// The words under a name, so that a state's kind does not rest on shape and colour alone.
import wrapAnsi from 'wrap-ansi';
import { truncate } from '../../engine/expressions/text-functions.js';
import { plural } from '../output/terminal.js';
import type { DiagramJob, DiagramPhase, DiagramState } from './diagram.js';

/** In parts, of which any may be a user's text. */
export type Line = readonly string[];

const WIDTH = 44;

const oneLine = (text: string, longest = WIDTH): string => truncate(text.replace(/\s+/g, ' ').trim(), longest);

/** All that a state does, in the order in which it does it. */
export function captionOf(state: DiagramState): Line[] {
  const { before = [], steps = [], branches = [], after = [] } = state;
  return [
    state.if === undefined ? [] : ['if', oneLine(state.if)],
    ...before.flatMap((step) => linesOf(step, ['before:'])),
    ...steps.flatMap((step, index) => linesOf(step, [`${index + 1}.`])),
    workOf(state, state.subject !== state.name),
    ...branches.flatMap((branch) => linesOf(branch, ['•'])),
    ...after.flatMap((step) => linesOf(step, step.rule ? ['after', `${step.rule}:`] : ['after:'])),
  ].filter((line) => line.length > 0);
}

export function captionOfPhase({ description }: DiagramPhase, states: readonly DiagramState[]): Line[] {
  const outcomes = [...new Set(states.flatMap(outcomesOf))];
  const lines = description ? wrapAnsi(oneLine(description, 3 * WIDTH), WIDTH).split('\n') : [];
  return [
    ...lines.map((line) => [line]),
    [
      plural(states.length, 'state'),
      ...(outcomes.length > 0 ? ['·', oneLine(`may end in ${outcomes.join(', ')}`)] : []),
    ],
  ];
}

function linesOf(job: DiagramJob, lead: Line): Line[] {
  const work = workOf(job, true);
  const name = job.name ? [work.length > 0 ? `${job.name}:` : job.name] : work.length > 0 ? [] : ['decide'];
  const condition = job.if === undefined ? [] : ['·', 'if', oneLine(job.if)];
  return [
    [...lead, ...name, ...work, ...condition],
    ...partsOf(job).flatMap((part) => linesOf(part, [...lead.filter((one) => one === '•'), '•'])),
  ];
}

function workOf({ kind, subject, each, exit, tries, goes_on }: DiagramJob, namesOutcome: boolean): Line {
  if (kind === 'outcome') return [...(namesOutcome ? [`${subject},`] : []), 'exit', String(exit)];
  const work = [...(['do', 'decide', 'steps'].includes(kind) ? [] : [kind]), ...(subject ? [subject] : [])];
  const notes = [
    each && 'each',
    tries !== undefined && (/^\d+$/.test(tries) ? `up to ${tries} tries` : 'retried'),
    goes_on && 'goes on after an error',
  ].flatMap((note) => (note ? ['·', ...note.split(' ')] : []));
  return work.length > 0 ? [...work, ...notes] : notes.slice(1);
}

function partsOf({ before = [], steps = [], branches = [], after = [] }: DiagramJob): DiagramJob[] {
  return [...before, ...steps, ...branches, ...after];
}

function outcomesOf(job: DiagramJob): string[] {
  return [...(job.kind === 'outcome' && job.subject ? [job.subject] : []), ...partsOf(job).flatMap(outcomesOf)];
}
