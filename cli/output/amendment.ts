import { preview } from '../../engine/data/cut-text.js';
import type { AmendEntry } from '../../engine/journal/records.js';

export function describeAmendment({ set, finish }: AmendEntry): string {
  const flags = Object.entries(set).map(([key, value]) => `--set ${key}=${preview(value, 100)}`);
  return `From here on: ${[...flags, ...(finish ? ['--finish'] : [])].join(' ')}`;
}
