import { ruff } from './ruff/index.js';
import { ruffFormat } from './ruff-format/index.js';
import { ty } from './ty/index.js';

/** Ruff and ty, which lay out what they print in one way. */
export const astralTools = [ruff, ruffFormat, ty];
