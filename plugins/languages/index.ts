import type { Language } from '../../sdk/index.js';
import { go } from './go/index.js';
import { java } from './java/index.js';
import { javascript } from './javascript/index.js';
import { python } from './python/index.js';
import { rust } from './rust/index.js';

export const BUILT_IN_LANGUAGES: readonly Language[] = [javascript, python, go, rust, java];
