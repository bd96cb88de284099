import { randomBytes } from 'node:crypto';
import { inputOf, text } from '../../engine/actions/fields.js';
import { fitText } from '../../engine/data/cut-text.js';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { bytesOf, type Cut, fit, NOTE_BYTES } from './fit.js';

/** Claude Code takes 25,000 tokens from a tool, and a token is never less than a byte. */
const MOST_BYTES = 24_000;
/** For the fields that a page has besides its value and its notes. */
const FRAME_BYTES = 600;
const PATH_BYTES = NOTE_BYTES / 2;
const RESULTS_KEPT = 20;

export const READ_MORE = {
  description: 'Gives the next page of a result that was too large. It runs nothing again.',
  inputSchema: inputOf({ cursor: text('From the `more` of a result or of a page.') }, ['cursor']),
  annotations: { readOnlyHint: true, openWorldHint: false },
};

/** Keeps what large results left out, since asking for one again could repeat a run. */
export class Pages {
  /** By cursor, for each of the latest large results. */
  readonly #kept: Map<string, Cut>[] = [];

  /** `tool` is the name under which `next` is offered. */
  constructor(private readonly tool: string) {}

  first(result: JsonMap): JsonMap {
    if (bytesOf(result) <= MOST_BYTES) return result;
    const [cuts, kept] = [[] as Cut[], new Map<string, Cut>()];
    if (this.#kept.push(kept) > RESULTS_KEPT) this.#kept.shift();
    const start = fit(result, '', MOST_BYTES - FRAME_BYTES, cuts) as JsonMap;
    const incomplete = `This result is cut where "more" says. Call ${this.tool} with a cursor for the rest of that part.`;
    return { ...start, incomplete, more: noted(cuts, kept) };
  }

  next(cursor: string): JsonMap {
    const kept = this.#kept.find((cuts) => cuts.has(cursor));
    const cut = kept?.get(cursor);
    if (!kept || !cut) {
      throw new FixbookError('bad-usage', 'That cursor is unknown, or its result is no longer kept.', {
        hint: `The server keeps its last ${RESULTS_KEPT} large results until it ends. Call the tool that gave it again.`,
      });
    }
    const cuts: Cut[] = [];
    const value = fit(cut.value, cut.path, MOST_BYTES - FRAME_BYTES, cuts, cut.end);
    return { path: shortened(cut.path), from: cut.end, value, more: noted(cuts, kept) };
  }
}

function noted(cuts: readonly Cut[], kept: Map<string, Cut>): JsonMap[] {
  return cuts.map((cut) => {
    const cursor = randomBytes(6).toString('hex');
    kept.set(cursor, cut);
    return { path: shortened(cut.path), given: cut.end, total: cut.total, cursor };
  });
}

const shortened = (path: string): string => fitText(path, PATH_BYTES, (part) => bytesOf(part) - 2);
