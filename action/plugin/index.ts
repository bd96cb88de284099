import { definePlugin } from '../../sdk/index.js';
import { checkout } from './checkout.js';
import { credentials } from './credentials.js';
import { apply, push, tip } from './delivery.js';
import { event } from './event.js';
import { fixbook } from './fixbook.js';
import { pack, unpack } from './handover.js';

export const ciPlugin = definePlugin({
  name: 'ci',
  description: 'What the playbooks of the GitHub action need. It is no part of the public API.',
  actions: { event, credentials, checkout, fixbook, pack, unpack, apply, tip, push },
});
