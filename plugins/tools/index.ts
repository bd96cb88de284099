import type { Tool } from '../../sdk/index.js';
import { biome } from './biome/index.js';
import { cargoCheck } from './cargo-check/index.js';
import { cargoClippy } from './cargo-clippy/index.js';
import { cargoFmt } from './cargo-fmt/index.js';
import { cargoTest } from './cargo-test/index.js';
import { eslint } from './eslint/index.js';
import { goBuild } from './go-build/index.js';
import { goTest } from './go-test/index.js';
import { goVet } from './go-vet/index.js';
import { gofmt } from './gofmt/index.js';
import { jest } from './jest/index.js';
import { mypy } from './mypy/index.js';
import { nodeTest } from './node-test/index.js';
import { oxlint } from './oxlint/index.js';
import { prettier } from './prettier/index.js';
import { pyright } from './pyright/index.js';
import { pytest } from './pytest/index.js';
import { ruff } from './ruff/index.js';
import { ruffFormat } from './ruff-format/index.js';
import { svelteCheck } from './svelte-check/index.js';
import { tsc } from './tsc/index.js';
import { ty } from './ty/index.js';
import { unittest } from './unittest/index.js';
import { vitest } from './vitest/index.js';
import { vueTsc } from './vue-tsc/index.js';

/** In the order in which they are listed, run and asked for fixes. Formatters come after what they tidy up after. */
export const BUILT_IN_TOOLS: readonly Tool[] = [
  tsc,
  vueTsc,
  svelteCheck,
  eslint,
  biome,
  oxlint,
  ruff,
  ty,
  pyright,
  mypy,
  goBuild,
  goVet,
  cargoCheck,
  cargoClippy,
  prettier,
  ruffFormat,
  gofmt,
  cargoFmt,
  vitest,
  jest,
  nodeTest,
  pytest,
  unittest,
  goTest,
  cargoTest,
];
