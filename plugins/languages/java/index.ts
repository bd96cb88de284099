import type { Syntax } from '../../../sdk/index.js';
import { shortcuts } from './shortcuts.js';
import { javaTests } from './tests.js';

export const java: Syntax = {
  grammars: ['java'],
  layoutOf: () => ({ grammar: 'java' }),
  comments: ['line_comment', 'block_comment'],
  strings: ['string_literal', 'character_literal'],
  shortcuts,
  tests: javaTests,
};
