// Tells what became of each attempt, and why, from the decisions that followed it. It reads runs and simulations alike.
import type { Recollection } from '../../engine/actions/past-step.js';
import { visitOf } from '../../engine/journal/timeline.js';
import type { Retried, Step, StepDecision } from '../../engine/machine/world.js';
import { writtenName } from '../../engine/playbook/made-up-names.js';
import { depthOf } from '../output/decisions.js';
import { describeChoice, isChoice, nameOfChoice } from './choices.js';

export type Fate = 'kept' | 'partly_kept' | 'restored' | 'restored_later' | 'unchanged' | 'unfinished' | 'elsewhere';

/** A step whose action says that it tried to fix something. */
export interface Try extends NonNullable<Recollection['attempt']> {
  readonly key: string;
  readonly action: string;
  readonly fate: Extract<Fate, 'kept' | 'unchanged' | 'unfinished' | 'elsewhere'>;
  /** The visit that took it back, or null if none did. Without snapshots to say so, it is the first restore after it. */
  readonly undoneBy?: string | null;
  /** The name of the recipe that made its change. */
  readonly recipe?: string;
}

/** A visit to a state. They are given in the order of their decisions. */
export interface Moment extends Step {
  readonly decision?: StepDecision;
  readonly tries: readonly Try[];
  readonly restores: boolean;
}

/** An entry of `attempts` in `explain --json`. */
export interface Account {
  readonly key: string;
  readonly action: string;
  readonly what: string;
  readonly by: string;
  readonly fate: Fate;
  readonly why: string;
}

interface Episode {
  readonly tried: Try;
  /** From its own visit up to the next attempt. */
  readonly moments: Moment[];
  /** Pieces of it that were tried again after it was undone. */
  readonly pieces: Episode[];
}

const MOST_RULES = 3;

export function accountsOf(moments: readonly Moment[]): Account[] {
  const episodes: Episode[] = [];
  /** By lane, the attempts that are being judged. */
  const open = new Map<string, readonly Episode[]>();
  const openIn = (lane: string): readonly Episode[] => open.get(lane) ?? (lane ? openIn(laneOf(visitOf(lane))) : []);
  /** By visit, the lanes of its items that made attempts. Those are judged further when it has ended. */
  const itemLanes = new Map<string, Set<string>>();
  for (const moment of moments) {
    const lane = laneOf(moment.key);
    const fresh = moment.tries.map((tried): Episode => ({ tried, moments: [], pieces: [] }));
    const fromItems = [...(itemLanes.get(moment.key) ?? [])].flatMap(openIn);
    const [last] = open.get(lane) ?? [];
    if (last && fresh[0] && isPieceOf(last, fresh[0])) {
      last.pieces.push(...fresh);
      open.set(lane, [last, ...fresh]);
    } else if (fresh.length + fromItems.length > 0) {
      for (const episode of fresh) episodes.push(episode);
      open.set(lane, [...fromItems, ...fresh]);
      if (lane) itemLanes.set(visitOf(lane), (itemLanes.get(visitOf(lane)) ?? new Set<string>()).add(lane));
    }
    for (const episode of openIn(lane)) episode.moments.push(moment);
  }
  const retried = moments.flatMap(({ decision }) => decision?.retried ?? []);
  return episodes.map((episode) => accountOf(episode, retried));
}

/** The item that a visit is in, or ''. Items may run side by side, and what follows in one says nothing of another. */
function laneOf(key: string): string {
  return key.slice(0, key.lastIndexOf(']') + 1);
}

function isPieceOf(whole: Episode, { tried }: Episode): boolean {
  const isBeside = laneOf(visitOf(whole.tried.key)) !== laneOf(visitOf(tried.key));
  const isOwnAttempt = tried.recipe !== undefined && tried.recipe !== whole.tried.recipe;
  return (
    tried.ready === true && !isOwnAttempt && !isBeside && restoreIn(whole) !== undefined && wordsOn(whole) === undefined
  );
}

function accountOf(episode: Episode, retried: readonly Retried[]): Account {
  const { key, action, what, by = action, why } = episode.tried;
  const fate = fateOf(episode);
  const reason = fate === 'unfinished' ? '' : (why ?? feedbackOn(key, retried) ?? wordsOn(episode) ?? rulesOn(episode));
  return { key, action, what: what || writtenName(episode.moments[0]?.state ?? ''), by, fate, why: reason };
}

function fateOf(episode: Episode): Fate {
  const { fate, undoneBy } = episode.tried;
  if (fate === 'unfinished' || fate === 'unchanged') return fate;
  if (episode.pieces.some((piece) => ['kept', 'elsewhere'].includes(fateOf(piece)))) return 'partly_kept';
  if (restoreIn(episode)) return 'restored';
  return undoneBy ? 'restored_later' : fate;
}

function restoreIn({ tried: { undoneBy }, moments }: Episode): Moment | undefined {
  if (undoneBy === null) return undefined;
  return moments.find(({ key, restores }) => (undoneBy === undefined ? restores : key === undoneBy));
}

/** What a `retry` found wrong with the try that it is, or is in. */
function feedbackOn(key: string, retried: readonly Retried[]): string | undefined {
  return retried.find((one) => key === one.key || key.startsWith(`${one.key}/`))?.feedback || undefined;
}

/** The first thing that the outermost playbook said. A called one is heard only when it chooses, fails or restores. */
function wordsOn(episode: Episode): string | undefined {
  const { tried, moments } = episode;
  const speakers = moments.filter(({ key, state, decision, restores }, index) => {
    const isConditional = state.endsWith(':error') || moments[index - 1]?.state === `${state}:if`;
    return decision?.said && (depthOf(key) === 0 || restores || isConditional || decision.error || isChoice(decision));
  });
  // What the attempt's own state says comes before any judgement of it.
  const judges = speakers.filter((moment) => moment !== moments[0]);
  const ofItsItem = judges.filter(({ key }) => key.startsWith(laneOf(tried.key)));
  const heard = outermost([ofItsItem, judges].find((some) => some.length > 0) ?? speakers);
  // An attempt may be praised by one judge and then undone by the next.
  const verdict = verdictIn(episode);
  return (heard.find((moment) => moments.indexOf(moment) >= verdict) ?? heard.at(-1))?.decision?.said?.at(-1);
}

/** Where among its moments the choice or failure is that led to its restore, or else -1. */
function verdictIn(episode: Episode): number {
  const restore = restoreIn(episode);
  if (!restore) return -1;
  const decides = ({ key, state, decision }: Moment): boolean =>
    depthOf(key) <= depthOf(restore.key) && !state.endsWith(':if') && (Boolean(decision?.error) || isChoice(decision));
  return episode.moments.slice(0, episode.moments.indexOf(restore)).findLastIndex(decides);
}

/** For a playbook that said nothing: the failure or the rule that led to the restore, or else the rules that came next. */
function rulesOn(episode: Episode): string {
  const restore = restoreIn(episode);
  const before = restore ? episode.moments.slice(0, episode.moments.indexOf(restore)) : episode.moments;
  const turns = before.flatMap(({ decision }) => (decision && (decision.error || isChoice(decision)) ? decision : []));
  const telling = restore
    ? turns.slice(-1)
    : outermost(turns.filter(({ rule }) => rule !== 'default')).slice(0, MOST_RULES);
  const failure = telling.find(({ error }) => error)?.error;
  if (failure) return failure.message;
  return telling.map(telling.length === 1 ? describeChoice : nameOfChoice).join(' → ');
}

function outermost<One extends Step>(steps: readonly One[]): One[] {
  const least = steps.reduce((depth, { key }) => Math.min(depth, depthOf(key)), Number.POSITIVE_INFINITY);
  return steps.filter(({ key }) => depthOf(key) === least);
}
