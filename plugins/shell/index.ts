import { definePlugin } from '../../sdk/index.js';
import { run } from './run.js';

export const shellPlugin = definePlugin({
  name: 'shell',
  description: 'Runs programs and scripts. Data reaches them as arguments, variables or input, never as code.',
  actions: { run },
});
