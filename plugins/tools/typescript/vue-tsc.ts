import { defineTool, setup } from '../../../sdk/index.js';
import { measureTypes } from './measure.js';
import { tsc } from './tsc.js';

/** It is tsc with one more kind of file, so its diagnostics are tsc's, and get tsc's fixes. */
export const vueTsc = defineTool({
  name: 'vue-tsc',
  role: 'checker',
  programs: ['vue-tsc'],
  install: "Install the project's dependencies, or add it with `npm install --save-dev vue-tsc`.",
  replaces: ['tsc'],
  accepts: (file) => file.endsWith('.vue') || tsc.accepts(file),
  isConfigured: (folder) => tsc.isConfigured(folder) && setup.dependsOn(folder, 'vue-tsc'),
  usual: () => ['vue-tsc', '--noEmit'],
  understand: tsc.understand,
  // Build info does not record Vue's own options, so none is kept.
  measure: (request) => measureTypes(request, request.scratch),
});
