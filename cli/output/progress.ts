import stringWidth from 'string-width';
import { formatDuration } from '../../engine/data/duration.js';
import type { JsonMap } from '../../engine/data/json.js';
import { Secrets } from '../../engine/data/secrets.js';
import { asText } from '../../engine/expressions/text-functions.js';
import type { RunEvent } from '../../runtime/index.js';
import { colorsFor, isLive, plain } from './terminal.js';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const CLEAR_LINE = '\r\u001b[2K';

/** Shows a run on stderr: one line that is redrawn on a terminal, and a line for each step anywhere else. */
export class Progress {
  readonly #colors = colorsFor(process.stderr);
  readonly #isLive = isLive(process.stderr);
  readonly #secrets = new Secrets();
  readonly #began = Date.now();
  #timer: NodeJS.Timeout | undefined;
  #step = '';
  #values: JsonMap = {};
  #usd = 0;
  #isDryRun = false;
  #lastAction: { name: string; wasAnnounced: boolean } | undefined;

  constructor(private readonly isQuiet: boolean) {}

  readonly onEvent = (event: RunEvent): void => {
    const { dim, yellow, cyan } = this.#colors;
    if (event.type === 'notice') this.#print(event.message, yellow);
    if (this.isQuiet) return;
    if (event.type === 'start') this.#isDryRun = event.dry_run;
    if (event.type === 'spend') this.#usd += event.usd ?? 0;
    if (event.type === 'question' && this.#isDryRun) this.#print(`Would ask, and assumes yes: ${event.question}`, cyan);
    if (event.type === 'result' && event.assumed && !this.#lastAction?.wasAnnounced) {
      this.#print(`Would run ${this.#lastAction?.name} on the changed files; its result is assumed.`, cyan);
    }
    if (event.type === 'intent') {
      this.#lastAction = { name: event.action, wasAnnounced: event.would !== undefined };
      const step = `${event.key.includes('/') ? `${event.playbook}/` : ''}${event.state}: ${event.action}`;
      const isRepeat = step === this.#step && /\[[1-9]\d*\]$/.test(event.key);
      this.#step = step;
      if (event.would !== undefined) this.#print(`Would ${event.would}.`, cyan);
      else if (this.#isLive) this.#timer ??= setInterval(() => this.#draw(), 100).unref();
      else if (!isRepeat && !this.#isDryRun) this.#print(`· ${this.#status()}`, dim);
    }
    if (event.type === 'decision') {
      this.#values = { ...this.#values, ...event.progress };
      for (const line of event.said ?? []) this.#print(line);
    }
  };

  stop(): void {
    if (this.#timer) process.stderr.write(CLEAR_LINE);
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #status(): string {
    const values = Object.entries(this.#values).flatMap(([label, value]) =>
      value === null ? [] : `${label} ${asText(value)}`,
    );
    const cost = this.#usd > 0 ? [`$${this.#usd.toFixed(2)}`] : [];
    const elapsed = Date.now() - this.#began;
    return [
      this.#step,
      ...values,
      elapsed < 1000 ? `${(elapsed / 1000).toFixed(1)}s` : formatDuration(elapsed),
      ...cost,
    ].join(' · ');
  }

  #print(text: string, tint: (text: string) => string = String): void {
    process.stderr.write(`${this.#timer ? CLEAR_LINE : ''}${tint(plain(this.#secrets.hide(text)))}\n`);
  }

  #draw(): void {
    const characters = [...plain(this.#status()).replace(/\s/g, ' ')];
    // A line that wraps cannot be redrawn. The step's name gives way, since the figures are at the end.
    while (characters.length > 0 && stringWidth(characters.join('')) > (process.stderr.columns || 80) - 3)
      characters.shift();
    const spinner = SPINNER.charAt(Math.floor(Date.now() / 100) % SPINNER.length);
    process.stderr.write(`${CLEAR_LINE}${this.#colors.cyan(spinner)} ${this.#colors.dim(characters.join(''))}`);
  }
}
