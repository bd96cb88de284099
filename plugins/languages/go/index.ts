import type { Syntax } from '../../../sdk/index.js';
import { shortcuts } from './shortcuts.js';
import { goTests } from './tests.js';

export const go: Syntax = {
  grammars: ['go'],
  layoutOf: () => ({ grammar: 'go' }),
  comments: ['comment'],
  strings: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal'],
  shortcuts,
  tests: goTests,
};
