import { jest } from './jest/index.js';
import { nodeTest } from './node-test/index.js';
import { pytest } from './pytest/index.js';
import { unittest } from './unittest/index.js';
import { vitest } from './vitest/index.js';

/** The runners that load a reporter of ours, and so all report in one form. */
export const testRunners = [vitest, jest, nodeTest, pytest, unittest];
