import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { formatDuration } from '../../engine/data/duration.js';
import type { JsonMap } from '../../engine/data/json.js';
import { Secrets } from '../../engine/data/secrets.js';
import { asText } from '../../engine/expressions/text-functions.js';
import type { JournalRecord, RecordOf } from '../../engine/journal/records.js';
import type { Step } from '../../engine/machine/world.js';
import { writtenName } from '../../engine/playbook/made-up-names.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { type Activity, followActivity } from '../../runtime/batch/activity.js';
import { BATCH_PLAYBOOK } from '../../runtime/batch/stored-batch.js';
import { BatchTable } from './batch-table.js';
import { colorsFor, isLive, plain } from './terminal.js';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const CLEAR_LINE = '\r\u001b[2K';
const SLOW_MS = 2000;
const LINE_UP = '\u001b[A';

/**
 * Shows a run on stderr: one line that is redrawn on a terminal, and anywhere else a line for each step whose action
 * says what it is doing. Another step is named only once it proves slow. A batch shows its items in place of its steps.
 */
export class Progress {
  readonly #colors = colorsFor(process.stderr);
  readonly #isLive = isLive(process.stderr);
  readonly #secrets = new Secrets();
  #began = Date.now();
  #timer: NodeJS.Timeout | undefined;
  #slowTimer: NodeJS.Timeout | undefined;
  #step = 'Starting';
  #values: JsonMap = {};
  #usd = 0;
  #isDryRun = false;
  #hasSkippedWrite = false;
  #table: BatchTable | undefined;
  #rowsDrawn = 0;
  readonly #unfollow = followActivity((activity) => this.#onActivity(activity));
  #action = '';
  /** In a dry run: the measurements that were assumed since the last line. */
  readonly #assumed = new Set<string>();

  constructor(private readonly isQuiet: boolean) {}

  readonly onRecord = (record: JournalRecord): void => {
    const { yellow, cyan } = this.#colors;
    if (record.type === 'notice') this.#print(record.message, yellow);
    if (this.isQuiet) return;
    if (record.type === 'start') [this.#isDryRun, this.#began] = [record.dry_run, Date.now()];
    if ((record.type === 'start' || record.type === 'resume') && record.playbook === BATCH_PLAYBOOK)
      this.#table = new BatchTable();
    if (record.type === 'resume') {
      this.#began = Date.now() - record.spent.seconds * 1000;
      [this.#usd, this.#values] = [record.spent.usd, record.progress];
    }
    if (record.type === 'spend') this.#usd += record.usd ?? 0;
    if (record.type === 'question' && this.#isDryRun)
      this.#print(`Would ask, and assumes ${record.in_words ? 'no answer' : 'yes'}: ${record.question}`, cyan);
    if (record.type === 'result' && record.assumed && this.#action) this.#assumed.add(this.#action);
    if (record.type === 'end' || record.type === 'pause') this.#printAssumed();
    if (record.type === 'intent') {
      this.#action = record.would === undefined ? record.action : '';
      this.#hasSkippedWrite ||= record.would !== undefined;
      if (record.would !== undefined) this.#print(`Would ${record.would}.`, cyan);
      else this.#begin(record);
    }
    if (record.type === 'result') clearTimeout(this.#slowTimer);
    if (record.type === 'decision') {
      this.#values = { ...this.#values, ...record.progress };
      for (const line of record.said ?? []) this.#print(this.#hasSkippedWrite ? `${line} (assumed)` : line);
    }
  };

  /** Ending a step's programs and putting its files back can take some seconds. */
  stopping(): void {
    if (!this.isQuiet) this.#print('Stopping. Press Ctrl-C again to quit at once.', this.#colors.yellow);
  }

  stop(): void {
    process.stderr.write(this.#erasure());
    clearInterval(this.#timer);
    clearTimeout(this.#slowTimer);
    this.#timer = undefined;
  }

  close(): void {
    this.stop();
    this.#unfollow();
  }

  #begin({ key, playbook, state, doing }: RecordOf<'intent'>): void {
    clearTimeout(this.#slowTimer);
    if (this.#isLive) this.#timer ??= setInterval(() => this.#draw(), 100).unref();
    // The items of an `each` share the line of the first.
    const isItem = /\[[1-9]\d*\]$/.test(key);
    if (doing) this.#show(doing, isItem);
    else {
      this.#step = 'Working';
      this.#slowTimer = setTimeout(() => this.#show(slowStep({ key, playbook, state }), isItem), SLOW_MS).unref();
    }
  }

  #show(step: string, isItem: boolean): void {
    this.#step = step;
    if (this.#isLive || isItem || this.#isDryRun || this.#table) return;
    this.#print(`· ${step}${this.#figures()}`, this.#colors.dim);
  }

  #onActivity(activity: Activity): void {
    const line = this.#table?.note(activity);
    if (line && !this.#isLive) this.#print(`· ${line}${this.#figures()}`, this.#colors.dim);
  }

  /** What takes the redrawn lines off the screen. */
  #erasure(): string {
    const rows = this.#rowsDrawn;
    this.#rowsDrawn = 0;
    return this.#timer ? CLEAR_LINE + `${LINE_UP}${CLEAR_LINE}`.repeat(rows) : '';
  }

  #figures(): string {
    const values = Object.entries(this.#values).flatMap(([label, value]) =>
      value === null ? [] : `${label} ${asText(value)}`,
    );
    const cost = this.#usd > 0 ? [`$${this.#usd.toFixed(2)}`] : [];
    const elapsed = Date.now() - this.#began;
    const time = elapsed < 59_950 ? `${(elapsed / 1000).toFixed(1)}s` : formatDuration(elapsed);
    return [...values, time, ...cost].map((figure) => ` · ${figure}`).join('');
  }

  #printAssumed(): void {
    const actions = [...this.#assumed];
    this.#assumed.clear();
    if (actions.length > 0) this.#print(`  Results assumed: ${actions.join(', ')}.`, this.#colors.dim);
  }

  #print(text: string, tint: (text: string) => string = String): void {
    this.#printAssumed();
    process.stderr.write(`${this.#erasure()}${tint(this.#shown(text))}\n`);
  }

  #shown(text: string): string {
    return plain(this.#secrets.hide(text));
  }

  #draw(): void {
    // A line that wraps cannot be redrawn. The step's name gives way first, since the figures say more.
    const room = (process.stderr.columns || 80) - 3;
    const figures = fit(this.#shown(this.#figures()), room);
    const step = fit(this.#shown(this.#table?.heading ?? this.#step), room - stringWidth(figures));
    const spinner = SPINNER.charAt(Math.floor(Date.now() / 100) % SPINNER.length);
    const lines = this.#table?.lines(Math.max(2, (process.stderr.rows || 24) - 4)) ?? [];
    const rows = lines.map((line) => `\n  ${clip(this.#shown(line), room)}`).join('');
    process.stderr.write(`${this.#erasure()}${this.#colors.cyan(spinner)} ${step}${this.#colors.dim(figures)}${rows}`);
    this.#rowsDrawn = lines.length;
  }
}

/** The states of a built-in part mean nothing to someone who ran the whole. */
function slowStep({ key, playbook, state }: Step): string {
  const isInPart = key.includes('/') && builtInFolder.filesNamed(playbook).length > 0;
  return isInPart ? 'Still working' : `Working on ${writtenName(state)}`;
}

function clip(line: string, width: number): string {
  return wrapAnsi(line, width, { hard: true, wordWrap: false, trim: false }).split('\n')[0] ?? '';
}

/** The start of a text, on one line of so many columns. */
function fit(text: string, width: number): string {
  const line = text.replace(/\s/g, ' ');
  if (stringWidth(line) <= width) return line;
  if (width < 1) return '';
  return `${width > 1 ? clip(line, width - 1) : ''}…`;
}
