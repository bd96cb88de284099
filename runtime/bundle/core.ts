import { fileURLToPath } from 'node:url';
import { runCachedScript } from './cached-script.js';

/** The one bundle behind the library, the CLI and the hooks. This file is built to stand beside it. */
export const core = runCachedScript(fileURLToPath(new URL('core.cjs', import.meta.url)));
