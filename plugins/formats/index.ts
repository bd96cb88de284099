import type { Format } from '../../sdk/index.js';
import { github } from './github/index.js';
import { rdjson } from './rdjson/index.js';
import { sarif } from './sarif/index.js';
import { xmlFormats } from './xml/index.js';

export const BUILT_IN_FORMATS: readonly Format[] = [sarif, ...xmlFormats, rdjson, github];
