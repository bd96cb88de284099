import type { Tracker } from '../../sdk/index.js';
import { beads } from './beads/index.js';
import { github } from './github/index.js';

export const BUILT_IN_TRACKERS: readonly Tracker[] = [beads, github];
