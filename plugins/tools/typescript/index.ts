import { svelteCheck } from './svelte-check/index.js';
import { tsc } from './tsc.js';
import { vueTsc } from './vue-tsc.js';

/** The compiler, and the checkers that are built on it. */
export const typescriptTools = [tsc, vueTsc, svelteCheck];
