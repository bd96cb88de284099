import type { Syntax } from '../../../sdk/index.js';
import { shortcuts } from './shortcuts.js';
import { rustTests } from './tests.js';

export const rust: Syntax = {
  grammars: ['rust'],
  layoutOf: () => ({ grammar: 'rust' }),
  comments: ['line_comment', 'block_comment'],
  strings: ['string_literal', 'raw_string_literal', 'char_literal'],
  shortcuts,
  tests: rustTests,
};
