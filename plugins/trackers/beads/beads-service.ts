import {
  type Exec,
  FixbookError,
  formatDuration,
  type IssueDraft,
  type JsonMap,
  Setback,
  type TrackerIssue,
  type TrackerPost,
  type TrackerService,
  wording,
} from '../../../sdk/index.js';
import { complaintIn, recordsIn } from './bd-output.js';

const TITLE_BYTES = 500;
const REASON_BYTES = 60_000;
const LIST = ['list', '--flat', '--limit=0'];

/** Beads, through `bd`. Values go after `=` or `--`, so that none is taken for a flag. */
export class BeadsService implements TrackerService {
  readonly address = 'beads';
  readonly keepsReason = true;
  readonly #exec: Exec;
  readonly #timeoutMs: number;

  constructor(exec: Exec, timeoutMs: number) {
    this.#exec = exec;
    this.#timeoutMs = timeoutMs;
  }

  couldOwn(id: string): boolean {
    return /^\w[\w.-]*$/.test(id);
  }

  /** `bd` reads labels as CSV. */
  label(label: string): string {
    return label.replace(/[\s,"]+/g, ' ').trim();
  }

  async open(): Promise<TrackerIssue[]> {
    return (await this.#read(LIST)).map(issueOf).filter((issue) => issue.state !== 'closed');
  }

  async candidatesFor(step: string): Promise<TrackerIssue[]> {
    return (await this.#read([...LIST, '--all', `--desc-contains=${step}`])).map(issueOf);
  }

  async get(id: string): Promise<TrackerIssue> {
    const records = await this.#read(['show', `--id=${id}`]).catch((error: unknown) => {
      if (error instanceof Setback && /no issues? found|ambiguous id/i.test(error.message)) return [];
      throw error;
    });
    // `bd` completes a part of an id, which could name the wrong issue.
    const record = records.find((record) => record.id === id);
    if (record) return issueOf(record);
    const hint = '`bd list` shows the open ones.';
    throw new FixbookError('unknown-issue', `There is no issue ${wording.preview(id)} in beads.`, { hint });
  }

  async comments({ id }: TrackerIssue): Promise<TrackerPost[]> {
    return (await this.#read(['comments', '--', id])).map(({ text }) => ({
      body: String(text ?? ''),
      isTrusted: true,
    }));
  }

  async create({ title, body, type, priority, labels }: IssueDraft): Promise<{ id: string; location: string }> {
    const fields = [`--type=${type}`, `--priority=${priority}`, ...labels.map((label) => `--labels=${label}`)];
    const [record] = recordsIn(await this.#bd('refused', ['create', ...textFlags(title), ...fields], body)) ?? [];
    if (typeof record?.id !== 'string') throw new Setback('flaky', '`bd create` printed no id');
    const { id, location } = issueOf(record);
    return { id, location };
  }

  async update(issue: TrackerIssue, { title, body, labels }: IssueDraft): Promise<void> {
    const added = labels.filter((label) => !issue.labels.includes(label)).map((label) => `--add-label=${label}`);
    const removed = issue.labels.filter((label) => !labels.includes(label)).map((label) => `--remove-label=${label}`);
    await this.#bd('refused', ['update', ...textFlags(title), ...added, ...removed, '--', issue.id], body);
  }

  async claim({ id }: TrackerIssue): Promise<void> {
    await this.#bd('refused', ['update', '--claim', '--', id]).catch((error: unknown) => {
      // It is assigned to someone, and stays theirs.
      if (!(error instanceof Setback && /already claimed/i.test(error.message))) throw error;
    });
  }

  async comment({ id }: TrackerIssue, body: string): Promise<void> {
    await this.#bd('refused', ['comments add', '--', id, body]);
  }

  async close({ id }: TrackerIssue, reason: string): Promise<void> {
    const flags = reason === '' ? [] : [`--reason=${wording.fitText(reason, REASON_BYTES, Buffer.byteLength)}`];
    await this.#bd('refused', ['close', ...flags, '--', id]);
  }

  async #read(args: readonly string[]): Promise<JsonMap[]> {
    const records = recordsIn(await this.#bd('down', args));
    if (!records) throw new Setback('down', `\`bd ${args[0]}\` printed no JSON`);
    return records;
  }

  /** Every write follows a read that worked, so a failing write is a refusal of that write alone. */
  async #bd(failure: 'down' | 'refused', [command = '', ...args]: readonly string[], stdin?: string): Promise<string> {
    const argv = ['bd', ...command.split(' '), '--json', ...args.map((arg) => arg.replaceAll('\0', '\uFFFD'))];
    const options = { stdin, timeoutMs: this.#timeoutMs, maxOutput: Number.POSITIVE_INFINITY };
    const result = await this.#exec(argv, options).catch((error: unknown) => {
      throw error instanceof FixbookError ? new Setback('down', error.message) : error;
    });
    if (result.timedOut) throw new Setback('down', `no answer within ${formatDuration(this.#timeoutMs)}`);
    if (!result.ok) throw new Setback(failure, complaintIn(result));
    return result.stdout;
  }
}

function textFlags(title: string): string[] {
  return [`--title=${wording.fitText(title, TITLE_BYTES, Buffer.byteLength)}`, '--body-file=-'];
}

function issueOf({ id, title, description, labels, status }: JsonMap): TrackerIssue {
  return {
    id: String(id),
    title: String(title ?? ''),
    body: String(description ?? ''),
    labels: Array.isArray(labels) ? labels.map(String) : [],
    state: status === 'closed' ? 'closed' : status === 'in_progress' ? 'claimed' : 'open',
    location: `bd show ${id}`,
    isTrusted: true,
  };
}
