import { defineFormat } from '../../../sdk/index.js';
import { readCheckstyle } from './checkstyle.js';
import { readJunit } from './junit.js';

export const xmlFormats = [
  defineFormat({ name: 'checkstyle', read: readCheckstyle }),
  defineFormat({ name: 'junit', read: readJunit }),
];
