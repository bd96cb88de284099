import { definePlugin } from '../../sdk/index.js';
import { compareAction } from './compare-action.js';
import { detectAction } from './detect-action.js';
import { environmentAction } from './environment-action.js';
import { fixAction } from './fix/fix-action.js';
import { formatAction } from './fix/format-action.js';
import { recallAction, rememberAction } from './memory/actions.js';
import { parseAction } from './parse-action.js';
import { planAction } from './plan-action.js';
import { runAction } from './run-action.js';
import { selectAction } from './select-action.js';
import { checksSettings } from './sources.js';
import { hashLinesAction, writeAction } from './write-action.js';

export const checkPlugin = definePlugin({
  name: 'check',
  description: "Measures a project's errors with its own checkers and commands.",
  settings: [checksSettings],
  actions: {
    detect: detectAction,
    plan: planAction,
    run: runAction,
    parse: parseAction,
    write: writeAction,
    hash_lines: hashLinesAction,
    compare: compareAction,
    recall: recallAction,
    remember: rememberAction,
    select: selectAction,
    environment: environmentAction,
    fix: fixAction,
    format: formatAction,
  },
});
