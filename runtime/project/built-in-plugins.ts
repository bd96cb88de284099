import type { Plugin } from '../../engine/actions/define.js';
import { agentPlugin } from '../../plugins/agent/index.js';
import { contractPlugin } from '../../plugins/brain/contract/index.js';
import { brainPlugin } from '../../plugins/brain/index.js';
import { changePlugin } from '../../plugins/change/index.js';
import { checkPlugin } from '../../plugins/check/index.js';
import { testPlugin } from '../../plugins/check/test/index.js';
import { codePlugin } from '../../plugins/code/index.js';
import { filePlugin } from '../../plugins/file/index.js';
import { findingsPlugin } from '../../plugins/findings/index.js';
import { gitPlugin } from '../../plugins/git/index.js';
import { harnessPlugin } from '../../plugins/harness/index.js';
import { installPlugin } from '../../plugins/install/index.js';
import { memoryPlugin } from '../../plugins/memory/index.js';
import { recipePlugin } from '../../plugins/recipe/index.js';
import { researchPlugin } from '../../plugins/research/index.js';
import { shellPlugin } from '../../plugins/shell/index.js';
import { storePlugin } from '../../plugins/store/index.js';
import { toolkitPlugin } from '../../plugins/toolkit/index.js';
import { trackerPlugin } from '../../plugins/tracker/index.js';
import { pullRequestPlugin } from '../../plugins/tracker/pull-request/index.js';
import { batchPlugin } from '../batch/plugin.js';

export const builtInPlugins: readonly Plugin[] = [
  agentPlugin,
  batchPlugin,
  brainPlugin,
  changePlugin,
  checkPlugin,
  codePlugin,
  contractPlugin,
  filePlugin,
  findingsPlugin,
  gitPlugin,
  harnessPlugin,
  installPlugin,
  memoryPlugin,
  pullRequestPlugin,
  recipePlugin,
  researchPlugin,
  shellPlugin,
  storePlugin,
  testPlugin,
  toolkitPlugin,
  trackerPlugin,
];
