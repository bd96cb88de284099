import { defineLanguage } from '../../../sdk/index.js';
import { rewriting } from './recipes.js';
import { shortcuts } from './shortcuts.js';
import { rustTests } from './tests.js';

export const rust = defineLanguage({
  name: 'rust',
  grammars: { rust: ['.rs'] },
  scopes: {
    functions: ['function_item'],
    lambdas: ['closure_expression'],
    classes: ['impl_item', 'trait_item', 'struct_item', 'enum_item'],
    prefixes: ['attribute_item'],
  },
  comments: ['line_comment', 'block_comment'],
  strings: ['string_literal', 'raw_string_literal', 'char_literal'],
  shortcuts,
  rewriting,
  tests: rustTests,
});
