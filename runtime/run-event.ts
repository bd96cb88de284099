import { Secrets } from '../engine/data/secrets.js';
import type { JournalRecord } from '../engine/journal/records.js';
import type { Supervisor } from './runs/drive.js';
import type { Waiting } from './runs/take-locks.js';

/** What a program can follow of a run. Later releases may add types. */
export type RunEvent =
  /** It begins, or is resumed. A dry run has no id. */
  | { readonly type: 'start'; readonly run: string | null; readonly playbook: string }
  /** An action begins, in the run's playbook or in one that it called. `doing` is for people, where the action has it. */
  | {
      readonly type: 'action';
      readonly playbook: string;
      readonly state: string;
      readonly action: string;
      readonly doing?: string;
    }
  /** `say` is a line of the playbook's progress, and `notice` one that the user must not miss. */
  | { readonly type: 'say' | 'notice'; readonly message: string }
  | { readonly type: 'spend'; readonly usd: number; readonly agent_calls: number };

export interface WatchOptions {
  /** Aborting it is Ctrl-C: the step's processes are ended and the run pauses. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: RunEvent) => void;
  /** @internal Each record as it is journalled. A `notice` may also come before the run has a journal. */
  readonly onRecord?: (record: JournalRecord) => void;
  /** @internal */
  readonly supervisor?: Supervisor;
}

/** @internal */
export function waitingFor(options: WatchOptions): Waiting {
  const listener = listenerOf(options);
  return {
    signal: options.signal,
    notify: (message) => listener({ type: 'notice', at: new Date().toISOString(), message }),
  };
}

/**
 * Passes each record on to whoever watches the run.
 * @internal
 */
export function listenerOf({ onRecord, onEvent }: WatchOptions): (record: JournalRecord) => void {
  const secrets = onEvent && new Secrets();
  return (record) => {
    onRecord?.(record);
    if (secrets) for (const event of eventsOf(record, secrets)) onEvent(event);
  };
}

function eventsOf(record: JournalRecord, secrets: Secrets): RunEvent[] {
  switch (record.type) {
    case 'start':
      return [{ type: 'start', run: record.dry_run ? null : record.run, playbook: record.playbook }];
    case 'resume':
      return [{ type: 'start', run: record.run, playbook: record.playbook }];
    case 'intent':
      return [
        {
          type: 'action',
          playbook: record.playbook,
          state: record.state,
          action: record.action,
          ...(record.doing && { doing: secrets.hide(record.doing) }),
        },
      ];
    case 'decision':
      return (record.said ?? []).map((line) => ({ type: 'say', message: secrets.hide(line) }));
    case 'notice':
      return [{ type: 'notice', message: secrets.hide(record.message) }];
    case 'spend':
      return [{ type: 'spend', usd: record.usd ?? 0, agent_calls: record.agent_calls ?? 0 }];
    default:
      return [];
  }
}
