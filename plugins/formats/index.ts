// The formats that a check in a user's config can declare. Each gives null when the output holds no whole report.
import { readCheckstyle } from './checkstyle.js';
import { readJunit } from './junit.js';
import { readRdjson } from './rdjson.js';
import type { FormatReading } from './reading.js';
import { readSarif } from './sarif.js';

export { readByPattern } from '../check/parsers/pattern.js';
export type { FormatReading } from './reading.js';

export const FORMATS: Readonly<
  Record<'sarif' | 'checkstyle' | 'junit' | 'rdjson', (output: string) => FormatReading | null>
> = { sarif: readSarif, checkstyle: readCheckstyle, junit: readJunit, rdjson: readRdjson };
