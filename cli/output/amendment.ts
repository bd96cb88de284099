import { preview } from '../../engine/data/cut-text.js';
import type { AmendEntry } from '../../engine/journal/records.js';

export function flagsOf({ set, finish }: AmendEntry): string {
  const flags = Object.entries(set).map(([key, value]) => `--set ${key}=${preview(value, 100)}`);
  return [...flags, ...(finish ? ['--finish'] : [])].join(' ');
}

export function describeAmendment(amendment: AmendEntry): string {
  return `From here on: ${flagsOf(amendment)}`;
}
