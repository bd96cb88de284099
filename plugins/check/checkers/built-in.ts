import type { Checker } from './checker.js';
import { eslint } from './eslint.js';
import { pyright, ruff, ty } from './python.js';
import { tsc } from './tsc.js';

export const CHECKERS: readonly Checker[] = [tsc, eslint, ruff, ty, pyright];
