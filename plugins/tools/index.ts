import type { Tool } from '../../sdk/index.js';
import { astralTools } from './astral/index.js';
import { biome } from './biome/index.js';
import { cargoTools } from './cargo/index.js';
import { eslint } from './eslint/index.js';
import { goTools } from './go/index.js';
import { mypy } from './mypy/index.js';
import { oxlint } from './oxlint/index.js';
import { prettier } from './prettier/index.js';
import { pyright } from './pyright/index.js';
import { testRunners } from './test-runners/index.js';
import { typescriptTools } from './typescript/index.js';

const ROLES: readonly Tool['role'][] = ['checker', 'formatter', 'test-runner'];

/** In the order in which they are listed, run and asked for fixes. Formatters come after what they tidy up after. */
export const BUILT_IN_TOOLS: readonly Tool[] = [
  ...typescriptTools,
  eslint,
  biome,
  oxlint,
  prettier,
  ...astralTools,
  pyright,
  mypy,
  ...testRunners,
  ...goTools,
  ...cargoTools,
].sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
