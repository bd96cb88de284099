import type { Checker } from '../check/checkers/checker.js';
import { pyright, ruff, ty } from '../check/checkers/python.js';
import { eslint } from './eslint/index.js';
import { tsc } from './tsc/index.js';

export const CHECKERS: readonly Checker[] = [tsc, eslint, ruff, ty, pyright];
