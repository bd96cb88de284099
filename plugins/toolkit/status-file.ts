// Imports nothing heavy, so that a status line can read the cache without loading the engine.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf, parsing, type Shape, text } from '../../sdk/index.js';

export const STATUS_FORMAT = 1;

const count = { type: 'integer', minimum: 0 } as const;
const severities = { error: count, warning: count, info: count, hint: count } as const;

export const fileCountsSchema = outputOf({ tool: { type: 'string' }, file: { type: 'string' }, ...severities });

export const totalsSchema = outputOf(severities);

export const statusSchema = {
  type: 'object',
  description: "The latest counts of unsuppressed findings, kept as diagnostic-status.json in fixbook's folder.",
  properties: {
    format: { const: STATUS_FORMAT },
    updated: text('In ISO 8601.'),
    totals: totalsSchema,
    files: { type: 'array', items: fileCountsSchema, description: 'With paths from the top of the work tree.' },
  },
  required: ['format', 'updated', 'totals', 'files'],
} as const;

export type Status = Shape<typeof statusSchema>;

export function statusPath(storeDirectory: string): string {
  return join(storeDirectory, 'diagnostic-status.json');
}

/** Null when there is no cache that this version can read: the next review writes one. */
export function readStatus(storeDirectory: string): Status | null {
  const status = parsing.unlessItFails((): Status => JSON.parse(readFileSync(statusPath(storeDirectory), 'utf8')));
  return status?.format === STATUS_FORMAT && status.totals && Array.isArray(status.files) ? status : null;
}
