import type { Syntax } from '../../sdk/index.js';
import { go } from './go/index.js';
import { java } from './java/index.js';
import { javascript } from './javascript/index.js';
import { python } from './python/index.js';
import { rust } from './rust/index.js';

/** The languages that are read as syntax trees, by their names in `policy.languages`. */
export const SYNTAXES: ReadonlyMap<string, Syntax> = new Map(Object.entries({ javascript, python, go, rust, java }));
