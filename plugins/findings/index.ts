import { definePlugin } from '../../sdk/index.js';
import { antiPatterns } from './anti-patterns.js';
import { get } from './get.js';
import { merge } from './merge.js';
import { readReport } from './scanner/read-report.js';
import { recognise } from './scanner/recognise.js';
import { slices } from './slices.js';

export const findingsPlugin = definePlugin({
  name: 'findings',
  description: 'Reads the findings of a code review or a scanner, and the anti-patterns and slices that bear on them.',
  actions: { get, anti_patterns: antiPatterns, slices, read_report: readReport, merge, recognise },
});
