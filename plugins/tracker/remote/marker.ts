import { wording } from '../../../sdk/index.js';

/** Both trackers stop near 64 KB, and the marker needs some of that. */
const BODY_BYTES = 60_000;
const MARKER = /(?:\r?\n){0,2}<!-- fixbook v=1&(\S+) -->/g;

/** How fixbook knows its own issues and comments. It is an HTML comment, which readers do not see. */
export interface Marker {
  readonly step: string;
  readonly key: string | null;
  /** The labels that fixbook gave, as against those that people added. */
  readonly labels: readonly string[];
  /** Digests of a pull request's title and text as fixbook wrote them, which show whether someone has edited one. */
  readonly wrote?: readonly string[];
}

export function marked(text: string, { step, key, labels, wrote = [] }: Marker): string {
  const fields = new URLSearchParams({ step, ...(key === null ? {} : { key }) });
  for (const label of labels) fields.append('label', label);
  for (const digest of wrote) fields.append('wrote', digest);
  return `${wording.fitText(text, BODY_BYTES, Buffer.byteLength)}\n\n<!-- fixbook v=1&${fields} -->`;
}

/** Only the last marker counts, since the text above it may quote another. */
export function unmarked(body: string): { text: string; marker: Marker | null } {
  const match = [...body.matchAll(MARKER)].at(-1);
  if (!match) return { text: body, marker: null };
  const fields = new URLSearchParams(match[1]);
  return {
    text: body.slice(0, match.index) + body.slice(match.index + match[0].length),
    marker: {
      step: fields.get('step') ?? '',
      key: fields.get('key'),
      labels: fields.getAll('label'),
      wrote: fields.getAll('wrote'),
    },
  };
}
