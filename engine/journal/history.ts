import type { Json, JsonMap } from '../data/json.js';
import type { Clock, RunFacts } from '../machine/world.js';
import type { Budget, Spent } from '../run/budget.js';
import type { JournalRecord, RecordOf } from './records.js';

/** What the journal holds about one step. */
export interface StepHistory {
  intent?: RecordOf<'intent'>;
  result?: RecordOf<'result'>;
  note?: Json;
  waiting?: boolean;
  question?: RecordOf<'question'>;
  approved?: boolean;
  answer?: string;
  decision?: RecordOf<'decision'>;
}

/** Written by a later command, perhaps long after a crash. */
const AFTERWARDS: ReadonlySet<JournalRecord['type']> = new Set(['answer', 'amend', 'resume', 'undo']);

/** The reason of the pause in which a run waits for this to be answered. */
export const reasonToWait = ({ in_words }: RecordOf<'question'>): string => (in_words ? 'question' : 'approval');

/** A journal, arranged for answering "has this step been done?". */
export class History {
  readonly steps = new Map<string, StepHistory>();
  readonly snapshots: string[] = [];
  readonly spent: Spent;
  readonly start: RecordOf<'start'>;
  readonly progress: JsonMap = {};
  budget: Budget;
  /** How the run last stopped. Nothing, when it was killed or is still going. */
  stop: RecordOf<'pause' | 'end' | 'undo'> | undefined;
  /** The key of the step whose pause was shown last. */
  shownStep: string | undefined;

  /** `lacking`: the variables whose secrets could not be put back, with `null` for a secret that had none. */
  constructor(
    readonly records: readonly JournalRecord[],
    readonly lacking: readonly (string | null)[] = [],
  ) {
    this.start = records[0] as RecordOf<'start'>;
    this.budget = this.start.budget;
    const spent = { usd: 0, seconds: 0, agent_calls: 0 };
    let previous = this.start.at;
    let working = true;
    for (const record of records) {
      // Time counts only while the run works: not from a pause or a crash until the next resume.
      if (working && !AFTERWARDS.has(record.type))
        spent.seconds += Math.max(0, Date.parse(record.at) - Date.parse(previous)) / 1000;
      if (record.type === 'resume') Object.assign(spent, record.spent);
      previous = record.at;
      if (record.type === 'spend') {
        spent.usd += record.usd ?? 0;
        spent.agent_calls += record.agent_calls ?? 0;
      }
      this.#take(record);
      working = this.stop === undefined;
    }
    this.spent = { ...spent, usd: Number(spent.usd.toFixed(6)), seconds: Number(spent.seconds.toFixed(3)) };
  }

  get run(): RunFacts {
    const { run: id, dry_run, agent, attended = false, worktree } = this.start;
    return { id, dry_run, agent, attended, isolated: worktree };
  }

  /** The clock that the run's first step saw. */
  get firstClock(): Clock {
    return { now: this.start.at, spent: { usd: 0, seconds: 0, agent_calls: 0 } };
  }

  get openQuestions(): RecordOf<'question'>[] {
    return [...this.steps.values()].flatMap(
      ({ question, approved, answer }) => ((approved ?? answer) === undefined && question) || [],
    );
  }

  /** The question that the run waits on, if any. Parallel items may each have one, and the pause showed only one. */
  get openQuestion(): RecordOf<'question'> | undefined {
    const open = this.openQuestions;
    const pause = this.stop?.type === 'pause' ? this.stop : undefined;
    const shown = open.filter((one) => one.question === pause?.details.question && reasonToWait(one) === pause.reason);
    return shown[0] ?? open[0];
  }

  #take(record: JournalRecord): void {
    if (record.type === 'tree') this.snapshots.push(record.snapshot);
    if (record.type === 'pause' || record.type === 'end' || record.type === 'undo') this.stop = record;
    if (record.type === 'pause') this.shownStep = record.step ?? this.shownStep;
    if (record.type === 'resume') [this.stop, this.budget] = [undefined, record.budget];
    if (record.type === 'decision') Object.assign(this.progress, record.progress);
    if (!('key' in record)) return;

    const step = this.steps.get(record.key) ?? {};
    this.steps.set(record.key, step);
    if (record.type === 'intent') [step.intent, step.waiting] = [record, false];
    if (record.type === 'waiting') step.waiting = true;
    if (record.type === 'result') step.result = record;
    if (record.type === 'note') step.note = record.value;
    if (record.type === 'question') step.question = record;
    if (record.type === 'answer') [step.approved, step.answer] = [record.approved, record.answer];
    if (record.type === 'decision') step.decision = record;
  }
}
