import { defineTracker } from '../../../sdk/index.js';

export const beads = defineTracker({
  name: 'beads',
  connect: async ({ exec }, { timeoutMs }) => new (await import('./beads-service.js')).BeadsService(exec, timeoutMs),
});
