import { defineFormat } from '../../../sdk/index.js';
import { readSarif } from './read.js';
import { writeSarif } from './write.js';

export const sarif = defineFormat({ name: 'sarif', read: readSarif, write: writeSarif });
