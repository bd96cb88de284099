import { definePlugin } from '../../sdk/index.js';
import { attach } from './attach.js';
import { exists } from './exists.js';
import { glob } from './glob.js';
import { read } from './read.js';
import { remove } from './remove.js';
import { write } from './write.js';

export const filePlugin = definePlugin({
  name: 'file',
  description: 'Reads and writes files. No path may lead outside the project.',
  actions: { read, write, exists, glob, remove, attach },
});
