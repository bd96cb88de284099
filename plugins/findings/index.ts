import { definePlugin } from '../../sdk/index.js';
import { antiPatterns } from './anti-patterns.js';
import { get } from './get.js';
import { slices } from './slices.js';

export const findingsPlugin = definePlugin({
  name: 'findings',
  description: "Reads a code review's findings, and the anti-patterns and slices that bear on them.",
  actions: { get, anti_patterns: antiPatterns, slices },
});
